"""The wire types of chess guess (options, setup, view, events), and the spelling of actions."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, TypeAlias

from attrs import frozen

from parlour_protocol.events import Event
from parlour_protocol.fields import Help, Read
from parlour_protocol.games.spec import GameOptions, GameSetup, GameSpec, GameStats, words_of
from parlour_protocol.wording import quoted

Square: TypeAlias = str
"""A file and a rank, such as `e4`."""
Piece: TypeAlias = str
"""A kind of piece: `K`, `Q`, `R`, `B` or `N`."""
Layout: TypeAlias = Mapping[Square, Piece]
Variant: TypeAlias = Literal["classic", "full", "hidden", "attacks"]

FILES = "abcdefgh"
RANKS = "12345678"
SQUARES: tuple[Square, ...] = tuple(file + rank for file in FILES for rank in RANKS)
PIECE_NAMES = {"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight"}
PIECES: dict[Variant, str] = {
    "classic": "KQRBN", "full": "KQRRBBNN", "hidden": "KQRBN", "attacks": "KQRBN",
}  # fmt: skip

_LETTER_OF = {name.upper(): letter for letter, name in PIECE_NAMES.items()}
_PIECE_AND_SQUARE = re.compile(r"([a-z]+)([a-z][0-9])", re.IGNORECASE)


def is_dark(square: Square) -> bool:
    return FILES.index(square[0]) % 2 == RANKS.index(square[1]) % 2


def read_square(word: str) -> Square:
    square = word.strip().lower()
    if square not in SQUARES:
        raise ValueError(f"{quoted(word)} is not a square: they run from a1 to h8.")
    return square


def read_piece(word: str) -> Piece:
    """The piece with this letter or name."""
    piece = word.strip().upper()
    piece = _LETTER_OF.get(piece, piece)
    if piece not in PIECE_NAMES:
        raise ValueError(f"{quoted(word)} is not a piece: write K, Q, R, B or N (the knight).")
    return piece


@frozen
class ChessGuessOptions(GameOptions):
    variant: Annotated[
        Variant,
        Help(
            "How many pieces there are, and how much is shown.",
            (
                "five pieces, in disguise",
                "eight pieces, in disguise",
                "five pieces, not shown at all",
                "not shown, but the counts are free",
            ),
        ),
    ] = "classic"


@frozen
class ChessGuessSetup(GameSetup):
    layout: (
        Mapping[Annotated[Square, Read(read_square)], Annotated[Piece, Read(read_piece)]] | None
    ) = None


@frozen
class ChessGuessView:
    options: ChessGuessOptions
    phase: Literal["play", "over"]
    squares: Sequence[Square]
    """Where the pieces stand, sorted. It is empty in `hidden` and `attacks`."""
    queries: Mapping[Square, int]
    """How many pieces attack each square that is known."""
    found: Layout
    """The pieces that have been unmasked."""
    misses: Sequence[tuple[Piece, Square]]
    """The wrong guesses, earliest first."""


@frozen
class Disguised(Event):
    """The pieces are in place. `squares` and `queries` are what the variant gives away."""

    kind = "disguised"
    variant: Variant
    squares: Sequence[Square]
    queries: Mapping[Square, int]


@frozen
class Queried(Event):
    """The square is attacked by `count` pieces."""

    kind = "queried"
    seat: int
    square: Square
    count: int


@frozen
class Guessed(Event):
    """A guess: if `right`, it unmasked the piece, and if not it was a miss."""

    kind = "guessed"
    seat: int
    piece: Piece
    square: Square
    right: bool


@frozen
class ChessGuessDetail:
    """How many queries and misses were spent, and where everything stood."""

    queries: int
    misses: int
    layout: Layout
    """The piece on each occupied square."""


@frozen
class VariantStats:
    """The means and the best score are of the puzzles that were solved."""

    solved: int
    mean_queries: float | None
    mean_misses: float | None
    best: int | None
    """The fewest queries + misses."""


@frozen
class ChessGuessStats(GameStats):
    variants: Mapping[str, VariantStats]
    """All four variants, by name."""


def spell(action: str) -> str:
    verb, words = words_of(action)
    if verb == "query" and len(words) == 1:
        return f"query {read_square(words[0])}"
    if len(words) == 1 and (joined := _PIECE_AND_SQUARE.fullmatch(words[0])):
        words = list(joined.groups())
    if verb == "guess" and len(words) == 2:
        piece, square = sorted(words, key=lambda word: word[-1].isdigit())
        return f"guess {read_piece(piece)} {read_square(square)}"
    raise ValueError("A move in chess guess looks like 'query e4' or 'guess Q e4'.")


SPEC = GameSpec(
    name="chessguess",
    title="Chess guess",
    summary="Unmask five chess pieces by the squares that they attack.",
    rules="""\
A king, a queen, a rook, a bishop and a knight stand on a chessboard in
disguise. You see where they are, but not which is which.

Query an empty square to learn how many of the pieces attack it. They move as
in chess, and block each other's lines.

Guess what stands on a square. A right guess unmasks the piece and costs
nothing; a wrong one is a miss. Your score is your queries plus your misses, so
unmask them all with as few as you can.

There are three more variants:

  full     Eight pieces: a king, a queen, two rooks, two knights, and two
           bishops on opposite colours.
  hidden   The five pieces are not shown. Query or guess any square; a query
           under a piece tells how many of the others attack it.
  attacks  As hidden, but all 64 counts are shown free. Only misses count.""",
    seats=(1, 1),
    options=ChessGuessOptions,
    setup=ChessGuessSetup,
    view=ChessGuessView,
    events=(Disguised, Queried, Guessed),
    detail=ChessGuessDetail,
    stats=ChessGuessStats,
    spell=spell,
)
