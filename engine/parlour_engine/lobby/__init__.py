"""The lobby decides what every request does. It has no sockets, and never waits.

Each of its methods takes the time, and returns the messages to send. The server must hold those
messages back until the store has committed.
"""

from parlour_engine.lobby.fault_handler import INTERNAL
from parlour_engine.lobby.lobby import Lobby
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.transaction import Outgoing, outgoing

__all__ = ["INTERNAL", "Lobby", "Outgoing", "Session", "outgoing"]
