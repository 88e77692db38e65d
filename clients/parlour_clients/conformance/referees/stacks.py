"""Stacked decks and layouts."""

import random

from parlour_clients.conformance.referees.referee import PACK

BY_RANK = sorted(PACK, key=lambda card: card[0])
"""A deck for pairs in which `pair A B` is legal to the end."""

FIVE_PIECES = {"b2": "K", "d4": "Q", "d7": "R", "f6": "B", "g4": "N"}
"""The queen is in line with all the others, so every one of them blocks something."""
EIGHT_PIECES = {**FIVE_PIECES, "a7": "R", "c4": "B", "e3": "N"}


def shuffled(seed: str, decks: int = 1) -> list[list[str]]:
    """The same decks on every run."""
    chance = random.Random(seed)
    return [chance.sample(PACK, len(PACK)) for _ in range(decks)]
