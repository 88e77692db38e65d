"""Gambler on the full screen."""
