"""Decks and chess layouts for the `setup` of a fixed table."""

import random

from parlour_clients.conformance.referees.referee import PACK

BY_RANK = sorted(PACK, key=lambda card: card[0])
"""A deck for pairs in which `pair A B` is legal to the end."""

FIVE_PIECES = {"b2": "K", "d4": "Q", "d7": "R", "f6": "B", "g4": "N"}
"""The queen is in line with all the others, so each of them blocks one of its lines."""
EIGHT_PIECES = {**FIVE_PIECES, "a7": "R", "c4": "B", "e3": "N"}


def shuffled(seed: str, decks: int = 1) -> list[list[str]]:
    """Shuffled decks, which are the same on every run for the same seed."""
    rng = random.Random(seed)
    return [rng.sample(PACK, len(PACK)) for _ in range(decks)]
