"""The rules of cribbage."""

from parlour_engine.games.cribbage.game import Cribbage

__all__ = ["Cribbage"]
