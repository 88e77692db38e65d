"""The house at cribbage."""
