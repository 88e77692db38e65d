"""The rules of pairs."""

from parlour_engine.games.pairs.game import Pairs

__all__ = ["Pairs"]
