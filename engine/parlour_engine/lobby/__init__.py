"""The lobby: every request's meaning, with no waiting in it.

Each method takes the time, and returns the mail to send. The server must hold that mail back until
the store has committed.
"""

from parlour_engine.lobby.lobby import Lobby
from parlour_engine.lobby.visitor import Mail, Visitor

__all__ = ["Lobby", "Mail", "Visitor"]
