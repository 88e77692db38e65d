"""The public names for authors of pairs bots."""

from typing import TypeAlias

from parlour_engine.games.pairs.grid import closed_up, pair_in, touching_pairs
from parlour_protocol.games.pairs import (
    LETTERS,
    LaidOut,
    Paired,
    PairsDetail,
    PairsOptions,
    PairsView,
)
from parlour_protocol.pushes import Prompt

__all__ = [
    "LETTERS",
    "LaidOut",
    "Paired",
    "PairsDetail",
    "PairsOptions",
    "PairsPrompt",
    "PairsView",
    "closed_up",
    "pair_in",
    "touching_pairs",
]

PairsPrompt: TypeAlias = Prompt[PairsView]
