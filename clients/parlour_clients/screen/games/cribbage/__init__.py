"""Cribbage on the full screen."""
