"""The rules of gambler."""

from parlour_engine.games.gambler.game import Gambler

__all__ = ["Gambler"]
