"""The layouts that fit a view when the pieces might be anywhere: all, or a fair sample.

Pieces are put down one at a time, in all the ways that the counts still allow. When there are too
many partial layouts, each is kept with the same chance, so every whole layout is as likely to come
out as any other. A set of squares here is 64 bits, in the order of SQUARES.
"""

import math
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from parlour_bots.bits import lowest_bit, popcount
from parlour_bots.jit import jit_cached
from parlour_engine.games.chessguess.attacks import REACH, attacks, between, squares_in
from parlour_engine.games.chessguess.layout_search import open_squares
from parlour_protocol.games.chessguess import SQUARES, ChessGuessView, Square

Bitboards: TypeAlias = NDArray[np.int64]
Placed: TypeAlias = NDArray[np.uint8]
"""A row for each layout or partial layout, with the square of each piece in turn."""

# The king and knight cannot be blocked, so the counts rule them out soonest.
_ORDER = "KNQRB"
_PIECES = len(_ORDER)
# A sample this large ranks the queries about as well as the whole would.
_SAMPLE_SIZE = 1500
# Each attempt is how many partial layouts to keep, and how many whole ones must result, or else the
# next attempt is made. A wide search is slow, so it accepts fewer results. The last keeps them all.
_ATTEMPTS = ((6000, 100), (40_000, 50), (300_000, 1), (1_500_000, 1), (math.inf, 1))
# With less effort, all of these shrink, but no further than leaves a sample worth ranking by.
_LEAST_EFFORT = 0.2
_BIT = {square: 1 << place for place, square in enumerate(SQUARES)}


def _bitboard_of(squares: Iterable[Square]) -> np.int64:
    return np.uint64(sum(_BIT[square] for square in squares)).astype(np.int64)


def _table(boards: Iterable[Iterable[int]]) -> Bitboards:
    return np.array([[_bitboard_of(squares_in(board)) for board in row] for row in boards])


_REACH = dict(zip(REACH, _table(each.values() for each in REACH.values()), strict=True))
_LINES = np.array(
    [
        _table([REACH["Q"][a] & ~attacks("Q", a, [b]) for b in SQUARES] for a in SQUARES),
        _table([between(a, b) for b in SQUARES] for a in SQUARES),
    ]
)
_BEHIND, _BETWEEN = 0, 1


def fitting_placements(
    view: ChessGuessView, seed: int, effort: float = 1
) -> tuple[str, Placed, Placed, float]:
    """The pieces in order, their layouts, the 64 counts of each, and the share that was kept."""
    allowed = {piece: _bitboard_of([square]) for square, piece in view.found.items()}
    unfound = open_squares(view)
    allowed |= {
        piece: _bitboard_of(squares_in(unfound[piece])) for piece in _ORDER if piece in unfound
    }
    reach = np.array([_REACH[piece] for piece in allowed])
    wanted = np.array(
        [
            _bitboard_of(s for s, count in view.queries.items() if count >= n)
            for n in range(_PIECES + 2)
        ]
    )
    rng = np.random.default_rng(seed)
    effort = max(effort, _LEAST_EFFORT)
    for full_width, enough in _ATTEMPTS:
        width = effort * full_width
        placed, share = np.zeros((1, 0), np.uint8), 1.0
        for squares in allowed.values():
            nexts = _next_squares(placed, reach, _LINES, wanted, int(squares))
            ways = int(np.bitwise_count(nexts.view(np.uint64)).sum())
            chance = min(1, width / max(ways, 1))
            placed = _extended(placed, nexts, _random_subset(ways, chance, rng))
            share = share * chance
        placed = placed[_next_squares(placed, reach, _LINES, wanted, -1) != 0]
        if share == 1 or len(placed) >= effort * enough:
            break
    if len(placed) > (size := int(effort * _SAMPLE_SIZE)):
        placed, share = rng.choice(placed, size, False), share * size / len(placed)
    return "".join(allowed), placed, _counts(placed, reach, _LINES), share


def _random_subset(ways: int, chance: float, rng: np.random.Generator) -> NDArray[np.int64]:
    """Some of the numbers below `ways`, in order, each kept with the same chance."""
    if chance == 1:
        return np.arange(ways)
    # The gaps between those kept. A tenth more than expected is ample to reach the end.
    kept: NDArray[np.int64] = rng.geometric(chance, int(1.1 * ways * chance)).cumsum() - 1
    return kept[: kept.searchsorted(ways)]


@jit_cached(inline="always")
def _attacks(placed: Placed, row: int, piece: int, reach: Bitboards, lines: Bitboards) -> int:
    """No square that a king or knight attacks is behind another, so all are treated alike."""
    square = placed[row, piece]
    attacked: int = reach[piece, square]
    for other in range(placed.shape[1]):
        attacked &= ~lines[_BEHIND, square, placed[row, other]]
    return attacked


@jit_cached(inline="always")
def _squares_with_enough_attacks(piece: int, too_low: int, missing: int, reach: Bitboards) -> int:
    """Where a piece supplies as many of the `missing` attacks as the later ones never could."""
    for later in range(piece + 1, _PIECES):
        most = 0
        for square in range(reach.shape[1]):
            most = max(most, popcount(reach[later, square] & too_low))
        missing -= most
    squares = 0
    for square in range(reach.shape[1]):
        squares |= (popcount(reach[piece, square] & too_low) >= missing) << square
    return squares


@jit_cached()
def _next_squares(
    placed: Placed, reach: Bitboards, lines: Bitboards, wanted: Bitboards, allowed: int
) -> Bitboards:
    """Where the next piece may go in each partial layout. A whole one gets none unless it fits.

    `wanted[n]` is the set of squares known to have a count of n or more.
    """
    down = placed.shape[1]
    left = _PIECES - down
    nexts, attacked = np.zeros(len(placed), np.int64), np.zeros(_PIECES, np.int64)
    for row in range(len(placed)):
        # The squares that need at least one more attacker, two more and so on, and one fewer.
        short = wanted[1], wanted[2], wanted[3], wanted[4], wanted[5], wanted[6]
        over, squares = 0, allowed
        for piece in range(down):
            hit = attacked[piece] = _attacks(placed, row, piece, reach, lines)
            over |= hit & wanted[0] & ~short[0]
            one, two, three, four, five, six = short
            rest = ~hit
            short = (
                two | one & rest,
                three | two & rest,
                four | three & rest,
                five | four & rest,
                five & rest,
                six,
            )
            squares &= ~(1 << placed[row, piece])
        if short[left]:
            continue
        if left > 1:
            squares &= _squares_with_enough_attacks(
                down, short[0], popcount(short[0]) + popcount(short[1]), reach
            )
        needing_all = short[left - 1] if left else 0
        while needing_all:
            squares &= reach[down, lowest_bit(needing_all)]
            needing_all &= needing_all - 1
        # Lines that must be blocked, and that share no square, each need a piece of their own.
        blockers = must_block = 0
        while over and squares and blockers <= left:
            target, line = lowest_bit(over), 0
            for piece in range(down):
                line |= lines[_BETWEEN, placed[row, piece], target] * (
                    attacked[piece] >> target & 1
                )
            if not line & must_block:
                blockers, must_block = blockers + (1 if line else _PIECES + 1), must_block | line
            over &= over - 1
        if blockers <= left:
            nexts[row] = squares & must_block if 0 < blockers == left else squares
    return nexts


@jit_cached()
def _extended(placed: Placed, nexts: Bitboards, kept: NDArray[np.int64]) -> Placed:
    """Numbers all the ways to put down the next piece, and makes those whose numbers are `kept`."""
    down = placed.shape[1]
    longer = np.empty((len(kept), down + 1), np.uint8)
    way = made = 0
    for row in range(len(placed)):
        squares = nexts[row]
        while squares and made < len(kept):
            if way == kept[made]:
                for piece in range(down):
                    longer[made, piece] = placed[row, piece]
                longer[made, down] = lowest_bit(squares)
                made += 1
            way += 1
            squares &= squares - 1
    return longer


@jit_cached()
def _counts(placed: Placed, reach: Bitboards, lines: Bitboards) -> Placed:
    counts = np.zeros((len(placed), reach.shape[1]), np.uint8)
    for row in range(len(placed)):
        for piece in range(_PIECES):
            attacked = _attacks(placed, row, piece, reach, lines)
            for square in range(counts.shape[1]):
                counts[row, square] += attacked >> square & 1
    return counts
