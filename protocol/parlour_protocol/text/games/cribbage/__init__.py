"""Cribbage in text."""

from parlour_protocol.text.games.cribbage.renderer import CribbageRenderer

__all__ = ["CribbageRenderer"]
