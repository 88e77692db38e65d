"""Lists the ways to arrange the pieces on known squares, for `classic` and `full`.

The occupied squares are known, so the same lines are blocked whichever piece is which. Each piece's
attacks are therefore independent of the others, and an arrangement is a sum with one term for each
piece. That lets the thousands in `full` be listed in two or three milliseconds.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import combinations
from typing import TypeAlias

from parlour_engine.games.chessguess.attacks import (
    ALL_SQUARES,
    BOARD_BITS,
    REACH,
    SQUARE_BIT,
    Board,
    attacks,
    board_of,
    count_at,
    count_mask,
    counts_of,
)
from parlour_protocol.games.chessguess import (
    PIECE_NAMES,
    PIECES,
    ChessGuessView,
    Layout,
    Piece,
    Square,
    is_dark,
)

Arrangement: TypeAlias = Board
"""Two boards in one integer: the attack counts below, and each square's kind of piece above."""
_PartialArrangements: TypeAlias = Mapping[int, Sequence[Arrangement]]
"""Arrangements of some of the pieces, keyed by a bit mask of the squares that they use."""

_KINDS = tuple(PIECE_NAMES)


def bishops_allowed(squares: Sequence[Square]) -> bool:
    """Whether the bishops may stand on these squares: two must be on opposite colours."""
    return len(squares) < 2 or is_dark(squares[0]) != is_dark(squares[1])


def piece_on(arrangement: Arrangement, square: Square) -> Piece:
    return _KINDS[count_at(arrangement >> BOARD_BITS, square)]


def _piece_bits(layout: Layout) -> Arrangement:
    """The upper half of an Arrangement: which piece stands on each square of the layout."""
    return sum(_KINDS.index(piece) * SQUARE_BIT[s] for s, piece in layout.items()) << BOARD_BITS


def _arrangements_of_kind(
    piece: Piece, number: int, squares: Sequence[Square]
) -> _PartialArrangements:
    """Every way to put `number` pieces of one kind on the squares."""
    bit = {square: 1 << place for place, square in enumerate(squares)}
    term = {s: attacks(piece, s, squares) + _piece_bits({s: piece}) for s in squares}
    return {
        sum(map(bit.__getitem__, chosen)): [sum(map(term.__getitem__, chosen))]
        for chosen in combinations(squares, number)
        if piece != "B" or bishops_allowed(chosen)
    }


def _combine(some: _PartialArrangements, others: _PartialArrangements) -> _PartialArrangements:
    """Joins every two partial arrangements that use no square in common."""
    parts = defaultdict[int, list[Arrangement]](list)
    for used, firsts in some.items():
        for also_used, seconds in others.items():
            if not used & also_used:
                parts[used | also_used] += [a + b for a in firsts for b in seconds]
    return parts


def arrangements(pieces: str, squares: Sequence[Square]) -> list[Arrangement]:
    """Every allowed arrangement of the pieces on the squares."""
    kinds = [
        _arrangements_of_kind(piece, number, squares) for piece, number in Counter(pieces).items()
    ]
    # Two halves are built and then joined. In `full`, each has only a few hundred arrangements.
    first_half, second_half = reduce(_combine, kinds[:3]), reduce(_combine, kinds[3:])
    every_square = (1 << len(squares)) - 1
    return [
        first + second
        for used, firsts in first_half.items()
        for second in second_half.get(every_square - used, ())
        for first in firsts
    ]


def can_be_told_apart(pieces: str, squares: Sequence[Square]) -> bool:
    """Whether queries alone can tell every arrangement on these squares from every other."""
    empty = count_mask(ALL_SQUARES - board_of(squares))
    if _changes_never_cancel(squares, empty):
        return True
    every = arrangements(pieces, squares)
    return len({arrangement & empty for arrangement in every}) == len(every)


def _changes_never_cancel(squares: Sequence[Square], empty: Board) -> bool:
    """A quick proof, which works on most squares, that no two arrangements have the same counts.

    Start from a king on every square. Making one of them another piece flips the parity of some
    counts, and of the number of that piece. Two arrangements differ by some of these changes, so
    they look alike only if those flips cancel. Gaussian elimination shows whether any can.
    """
    pivots: dict[int, int] = {}
    for square in squares:
        for piece in _KINDS[1:]:
            flips = (attacks(piece, square, squares) ^ REACH["K"][square]) & empty
            flips = flips << len(_KINDS) | 1 << _KINDS.index(piece)
            while flips.bit_length() in pivots:
                flips ^= pivots[flips.bit_length()]
            if not flips:
                return False
            pivots[flips.bit_length()] = flips
    return True


def fitting_arrangements(view: ChessGuessView) -> list[Arrangement]:
    """The arrangements on the view's `squares` that agree with every query and guess so far."""
    known = count_mask(board_of(view.queries) + (board_of(view.found) << BOARD_BITS))
    answers = counts_of(view.queries) + _piece_bits(view.found)
    every = arrangements(PIECES[view.options.variant], view.squares)
    fitting = [arrangement for arrangement in every if arrangement & known == answers]
    for piece, square in view.misses:
        fitting = [arrangement for arrangement in fitting if piece_on(arrangement, square) != piece]
    return fitting
