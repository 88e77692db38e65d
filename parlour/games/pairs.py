"""The public names for authors of pairs bots."""

from typing import TYPE_CHECKING, TypeAlias

from parlour.games.prompt_classes import prompt_class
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

if TYPE_CHECKING:
    PairsPrompt: TypeAlias = Prompt[PairsView]
else:
    PairsPrompt = prompt_class(PairsView, __name__)
