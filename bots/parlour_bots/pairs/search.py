"""The chance of winning a game of pairs: a short search over the draws, and a value network.

Suits do not matter, so a position is two integers of four-bit digits. `grid` has the rank at each
place, A lowest, and `stock` has how many cards of each rank are still to come. A position is
evaluated after a pair has been taken, and before the draw that fills the gap.

The value network has one hidden layer. Its inputs say which places hold the same rank, how many
more of that rank are to come, and what could be taken with no help from the stock. Few inputs are
on at once, so the layer is the sum of a few rows of the weights.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from parlour_bots.bits import lowest_bit
from parlour_bots.jit import jit_cached
from parlour_engine.games.pairs.grid import PLACES, TOUCHING
from parlour_protocol.cards import PACK, RANKS, SUITS

Floats: TypeAlias = NDArray[np.float32]
Rows: TypeAlias = NDArray[np.uint16]

RANK_COUNT = len(RANKS)
COPIES = len(SUITS)
CARDS_BEFORE_DRAW = PLACES - 2
FULL_STOCK = len(PACK) - PLACES

_ONES = sum(1 << 4 * place for place in range(PLACES))
_EACH_PLACE = sum(place << 4 * place for place in range(PLACES))
# Cards touch only at these distances. A set of pairs has one bit for each, in the digit of its
# first place.
_GAPS = (1, 4, 5, 6)
_TOUCHING = sum(1 << 4 * first + _GAPS.index(second - first) for first, second in TOUCHING)

_LONGEST_RUN = CARDS_BEFORE_DRAW // 2
# Runs of each length are counted in this many bits, and the network is told of up to so many.
_RUN_BITS, _MAX_RUNS = 10, 11

# Where each group of rows begins in the weights. Row 0 is always on.
_STAGES = FULL_STOCK // 2 + 1
_STAGE = 1
_WHOLE_RANKS = _STAGE + _STAGES
_RUNS = _WHOLE_RANKS + RANK_COUNT
_PLACE = _RUNS + _LONGEST_RUN * (_MAX_RUNS + 1)
_MATCH = _PLACE + CARDS_BEFORE_DRAW * COPIES * 2
OUTPUTS = _MATCH + CARDS_BEFORE_DRAW * (CARDS_BEFORE_DRAW - 1) // 2 * (COPIES - 1)
"""Each size of the stock has a row of output weights."""
ROWS = OUTPUTS + _STAGES
# At most 18 of them are matches, with three ranks of four cards each.
MAX_INPUTS = 3 + _LONGEST_RUN + CARDS_BEFORE_DRAW + 18


@jit_cached()
def _digit(digits: int, place: int) -> int:
    return digits >> 4 * place & 15


@jit_cached()
def _matches(grid: int, size: int, gap: int) -> int:
    """A one at each place whose rank comes again `gap` places later."""
    differ = grid ^ grid >> 4 * gap
    same = ~(differ | differ >> 1 | differ >> 2 | differ >> 3)
    return same & _ONES & (1 << 4 * max(size - gap, 0)) - 1


@jit_cached()
def pairs_in(grid: int, size: int) -> int:
    """The set of pairs that may be taken."""
    pairs = 0
    for which in range(len(_GAPS)):
        pairs |= _matches(grid, size, _GAPS[which]) << which
    return pairs & _TOUCHING


@jit_cached()
def first_pair(pairs: int) -> tuple[int, int]:
    """The places of the first pair in a set."""
    bit = lowest_bit(pairs)
    return bit >> 2, (bit >> 2) + _GAPS[bit & 3]


@jit_cached()
def without_pair(grid: int, first: int, second: int) -> int:
    grid = grid >> 4 * second + 4 << 4 * second | grid & (1 << 4 * second) - 1
    return grid >> 4 * first + 4 << 4 * first | grid & (1 << 4 * first) - 1


@jit_cached("UniTuple(int64, 2)(int64, int64, int64)")
def _runs(grid: int, size: int, places: int) -> tuple[int, int]:
    """The runs of moves that need no new card: how many of each length, and the places taken."""
    runs = taken = 0
    pairs = pairs_in(grid, size)
    while pairs:
        a, b = first_pair(pairs)
        longer, later = _runs(without_pair(grid, a, b), size - 2, without_pair(places, a, b))
        runs += 1 + (longer << _RUN_BITS)
        taken |= later | 1 << _digit(places, a) | 1 << _digit(places, b)
        pairs &= pairs - 1
    return runs, taken


@jit_cached("boolean(int64, int64)")
def can_be_cleared(grid: int, size: int) -> bool:
    """Whether the game can be won once the stock is empty."""
    pairs = pairs_in(grid, size)
    while pairs:
        first, second = first_pair(pairs)
        if can_be_cleared(without_pair(grid, first, second), size - 2):
            return True
        pairs &= pairs - 1
    return size == 0


@jit_cached()
def active_inputs(grid: int, stock: int, left: int, rows: Rows) -> int:
    """Fills `rows` with the inputs that are on, and returns how many there are."""
    runs, taken = _runs(grid, CARDS_BEFORE_DRAW, _EACH_PLACE)
    # Only a digit of four has its third bit set, and multiplying adds up the digits.
    whole_ranks = _digit((stock >> 2 & _ONES) * _ONES, RANK_COUNT)
    rows[0], rows[1], rows[2] = 0, _STAGE + left // 2, _WHOLE_RANKS + whole_ranks
    count = 3
    for length in range(_LONGEST_RUN):
        number = runs >> _RUN_BITS * length & (1 << _RUN_BITS) - 1
        rows[count] = _RUNS + length * (_MAX_RUNS + 1) + min(number, _MAX_RUNS)
        count += number > 0
    for place in range(CARDS_BEFORE_DRAW):
        to_come = _digit(stock, _digit(grid, place))
        rows[count] = _PLACE + (place * COPIES + to_come) * 2 + (taken >> place & 1)
        count += 1
    for gap in range(1, CARDS_BEFORE_DRAW):
        matches = _matches(grid, CARDS_BEFORE_DRAW, gap)
        while matches:
            first = lowest_bit(matches) >> 2
            both = (first + gap) * (first + gap - 1) // 2 + first
            rows[count] = _MATCH + both * (COPIES - 1) + _digit(stock, _digit(grid, first))
            count += 1
            matches &= matches - 1
    return count


@jit_cached(fastmath=True)
def evaluate(
    weights: Floats, grid: int, stock: int, left: int, rows: Rows, hidden: Floats
) -> float:
    """The chance of winning, with `left` cards in the stock. `rows` and `hidden` are scratch."""
    if left == 1:
        last_card = lowest_bit(stock) >> 2
        return (
            1.0
            if can_be_cleared(grid | last_card << 4 * CARDS_BEFORE_DRAW, CARDS_BEFORE_DRAW + 1)
            else 0.0
        )
    count = active_inputs(grid, stock, left, rows)
    for unit in range(len(hidden)):
        hidden[unit] = 0
    for which in range(count):
        row = rows[which]
        for unit in range(len(hidden)):
            hidden[unit] += weights[row, unit]
    log_odds, output = np.float32(0), np.uint16(OUTPUTS + left // 2)
    for unit in range(len(hidden)):
        log_odds += max(hidden[unit], np.float32(0)) * weights[output, unit]
    return float(1 / (1 + np.exp(-log_odds)))


@jit_cached("float64(float32[:, ::1], int64, int64, int64, int64)")
def winning_chance(weights: Floats, grid: int, stock: int, left: int, draws: int) -> float:
    """Looks at every way that the next `draws` draws can fall, and at every reply to each."""
    rows, hidden = np.empty(MAX_INPUTS, np.uint16), np.empty(weights.shape[1], np.float32)
    if draws == 0 or left == 1:
        return evaluate(weights, grid, stock, left, rows, hidden)
    total = 0.0
    for one in range(RANK_COUNT):
        for other in range(RANK_COUNT):
            ways = _digit(stock, one) * (_digit(stock, other) - (one == other))
            filled = grid | (one | other << 4) << 4 * CARDS_BEFORE_DRAW
            rest = stock - (1 << 4 * one) - (1 << 4 * other)
            best, pairs = 0.0, pairs_in(filled, PLACES) if ways else 0
            while pairs and best < 1:
                first, second = first_pair(pairs)
                after = without_pair(filled, first, second)
                if draws == 1:
                    best = max(best, evaluate(weights, after, rest, left - 2, rows, hidden))
                else:
                    best = max(best, winning_chance(weights, after, rest, left - 2, draws - 1))
                pairs &= pairs - 1
            total += ways * best
    return total / (left * (left - 1))
