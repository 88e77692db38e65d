"""Computes the squares that chess pieces attack, using boards packed into integers.

A Board holds a small number for each square, in four bits of one integer. A set of squares is a
Board of ones and zeros. So `&` and `|` work on sets, and adding the sets that the pieces attack
gives all 64 counts at once.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import TypeAlias

from parlour_protocol.games.chessguess import FILES, RANKS, SQUARES, Layout, Piece, Square

Board: TypeAlias = int

# Four bits hold the highest count, which is eight, with room to compare two counts by subtracting.
_BITS = 4
_SHIFT = {square: _BITS * place for place, square in enumerate(SQUARES)}
_COUNT_MASK = (1 << _BITS) - 1

BOARD_BITS = _BITS * len(SQUARES)
SQUARE_BIT: Mapping[Square, Board] = {square: 1 << shift for square, shift in _SHIFT.items()}
ALL_SQUARES: Board = sum(SQUARE_BIT.values())

_STRAIGHT = ((0, 1), (1, 0), (0, -1), (-1, 0))
_DIAGONAL = ((1, 1), (1, -1), (-1, -1), (-1, 1))
_STEPS = {
    "K": _STRAIGHT + _DIAGONAL,
    "Q": _STRAIGHT + _DIAGONAL,
    "R": _STRAIGHT,
    "B": _DIAGONAL,
    "N": ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)),
}
SLIDERS = "QRB"


def board_of(squares: Iterable[Square]) -> Board:
    """The set of these squares, which must all be different."""
    return sum(SQUARE_BIT[square] for square in squares)


def squares_in(board: Board) -> Iterator[Square]:
    """The squares of a set, sorted."""
    while board:
        lowest = board & -board
        yield SQUARES[lowest.bit_length() // _BITS]
        board ^= lowest


def count_at(board: Board, square: Square) -> int:
    return board >> _SHIFT[square] & _COUNT_MASK


def counts_of(counts: Mapping[Square, int]) -> Board:
    """Packs a count for each square into a Board."""
    return sum(count * SQUARE_BIT[square] for square, count in counts.items())


def count_mask(squares: Board) -> Board:
    """A mask for `&` that keeps the counts on a set of squares, and clears the others."""
    return squares * _COUNT_MASK


def at_least(counts: Board, others: Board) -> Board:
    """The squares where `counts` is at least `others`. No count in either may be above seven."""
    top_bit = _BITS - 1
    return ((counts | ALL_SQUARES << top_bit) - others) >> top_bit & ALL_SQUARES


def _ray(square: Square, step: tuple[int, int]) -> list[Square]:
    """The squares from this one to the edge, nearest first."""
    file, rank = FILES.index(square[0]), RANKS.index(square[1])
    ray = []
    while 0 <= (file := file + step[0]) < len(FILES) and 0 <= (rank := rank + step[1]) < len(RANKS):
        ray.append(FILES[file] + RANKS[rank])
    return ray


def _reach(piece: Piece, square: Square) -> Board:
    rays = (_ray(square, step) for step in _STEPS[piece])
    return sum(board_of(ray if piece in SLIDERS else ray[:1]) for ray in rays)


def _behind(square: Square) -> dict[Square, Board]:
    """For each square in line with this one, the squares that a piece on it would block."""
    rays = (_ray(square, step) for step in _STEPS["Q"])
    return {other: board_of(ray[far:]) for ray in rays for far, other in enumerate(ray, 1)}


REACH: Mapping[Piece, Mapping[Square, Board]] = {
    piece: {square: _reach(piece, square) for square in SQUARES} for piece in _STEPS
}
"""What a piece attacks from a square, on an empty board."""
_BEHIND = {square: _behind(square) for square in SQUARES}


@cache
def between(first: Square, second: Square) -> Board:
    """The squares on which a piece would block the line between two others."""
    return board_of(
        other for other, behind in _BEHIND[first].items() if behind & SQUARE_BIT[second]
    )


def attacks(piece: Piece, square: Square, occupied: Iterable[Square]) -> Board:
    """The squares that a piece attacks. A line includes the first piece on it, and stops there."""
    attacked = REACH[piece][square]
    if piece in SLIDERS:
        behind = _BEHIND[square]
        for other in occupied:
            if other in behind:
                attacked &= ~behind[other]
    return attacked


def attack_counts(layout: Layout) -> Board:
    """How many pieces attack each square."""
    return sum(attacks(piece, square, layout) for square, piece in layout.items())
