"""Gambler in text."""

from parlour_protocol.text.games.gambler.renderer import GamblerRenderer

__all__ = ["GamblerRenderer"]
