"""The rules of hearts."""

from parlour_engine.games.hearts.game import Hearts

__all__ = ["Hearts"]
