"""The three levels of the house for any game. They use only the engine's `Game` interface."""

from parlour_bots.general.levels import bots_for

__all__ = ["bots_for"]
