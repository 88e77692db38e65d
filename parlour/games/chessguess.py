"""The public names for authors of chess guess bots."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeAlias

from parlour.games.prompt_classes import prompt_class
from parlour_engine.games.chessguess import attacks
from parlour_protocol.games.chessguess import (
    PIECES,
    SQUARES,
    ChessGuessDetail,
    ChessGuessOptions,
    ChessGuessView,
    Disguised,
    Guessed,
    Queried,
)
from parlour_protocol.pushes import Prompt

__all__ = [
    "PIECES",
    "SQUARES",
    "ChessGuessDetail",
    "ChessGuessOptions",
    "ChessGuessPrompt",
    "ChessGuessView",
    "Disguised",
    "Guessed",
    "Queried",
    "attack_counts",
]

if TYPE_CHECKING:
    ChessGuessPrompt: TypeAlias = Prompt[ChessGuessView]
else:
    ChessGuessPrompt = prompt_class(ChessGuessView, __name__)


def attack_counts(layout: Mapping[str, str]) -> dict[str, int]:
    """How many pieces attack each of the 64 squares, in a layout such as {"e4": "Q"}."""
    counts = attacks.attack_counts(layout)
    return {square: attacks.count_at(counts, square) for square in SQUARES}
