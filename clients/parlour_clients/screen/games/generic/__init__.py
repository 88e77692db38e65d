"""The screen for a game that has none of its own. It needs only the game's messages."""

from parlour_clients.screen.games.generic.screen import GenericScreen

__all__ = ["GenericScreen"]
