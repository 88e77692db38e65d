"""Hearts."""

from parlour_engine.games.hearts.game import Hearts

__all__ = ["Hearts"]
