"""How the pieces attack.

A Board is a whole board of small numbers in one integer, four bits to a square. A set of squares
is a board of ones and zeros, so `&` and `|` work on sets, and adding the sets that the pieces
attack gives all 64 counts at once.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import TypeAlias

from parlour_protocol.games.chessguess import FILES, RANKS, SQUARES, Layout, Piece, Square

Board: TypeAlias = int

# Four bits hold the highest count, which is eight, with room to compare two counts by subtracting.
_BITS = 4
_SHIFT = {square: _BITS * place for place, square in enumerate(SQUARES)}
_FULL_SQUARE = (1 << _BITS) - 1

BOARD_BITS = _BITS * len(SQUARES)
ONLY: Mapping[Square, Board] = {square: 1 << shift for square, shift in _SHIFT.items()}
EVERYWHERE: Board = sum(ONLY.values())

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
    """The set of some different squares."""
    return sum(ONLY[square] for square in squares)


def squares_in(board: Board) -> Iterator[Square]:
    """The squares of a set, sorted."""
    while board:
        lowest = board & -board
        yield SQUARES[lowest.bit_length() // _BITS]
        board ^= lowest


def count_at(board: Board, square: Square) -> int:
    return board >> _SHIFT[square] & _FULL_SQUARE


def counts_of(counts: Mapping[Square, int]) -> Board:
    return sum(count * ONLY[square] for square, count in counts.items())


def covering(squares: Board) -> Board:
    """A mask that keeps the counts on a set of squares."""
    return squares * _FULL_SQUARE


def at_least(counts: Board, others: Board) -> Board:
    """The squares where `counts` has as much as `others`, or more. Neither may have over seven."""
    top_bit = _BITS - 1
    return ((counts | EVERYWHERE << top_bit) - others) >> top_bit & EVERYWHERE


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
    return board_of(other for other, behind in _BEHIND[first].items() if behind & ONLY[second])


def attacks(piece: Piece, square: Square, occupied: Iterable[Square]) -> Board:
    """The squares that a piece attacks. A line takes in the first piece on it, and stops."""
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
