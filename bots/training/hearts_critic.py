"""The critic of hearts_policy.py: a network that sees all four hands between tricks.

It estimates each seat's cost, which is its points for the deal less the table's mean. A choice is
judged by how much worse the deal went than the critic expected, which takes out much of the luck.
"""

import numpy as np
from numba import njit
from numba.np.unsafe.ndarray import to_fixed_tuple

from parlour_bots.batches import Numbers
from parlour_bots.bits import leading_zeros, lowest_bit, popcount
from parlour_bots.hearts.bitboards import (
    ALL_HEARTS,
    OVER_JACK,
    OVER_QUEEN,
    QUEEN,
    SUIT_MASK,
    Deal,
    Deals,
    Integers,
    count_above,
    count_below,
    points_remain,
)
from parlour_bots.hearts.networks import FloatWeights
from parlour_bots.hearts.vectors import (
    WIDTH,
    add_to_rows,
    dot,
    plus,
    scaled,
    sum_rows,
    where_positive,
)
from parlour_bots.jit import jit_internal

STAGES = 14
"""The pass, and then each trick."""
_GROUP_ROWS = (128,) * 36 + (625,) * 12
_GROUPS = len(_GROUP_ROWS)
_FIRST_ROWS = 4 + np.cumsum((0, *_GROUP_ROWS))
SHAPE = (int(_FIRST_ROWS[-1]), WIDTH)
"""Rows 0 to 3 weigh the hidden units for each seat, going round from the leader."""
# How far a return rests on later tricks rather than on the critic's next estimate.
_TD_LAMBDA = 0.75
# The critic counts in tens of points, to keep its weights near 1.
_SCALE = 10.0


@jit_internal
def _holder(deal: Deal, card: int) -> int:
    """Its place, counted from 1 at the leader. It is 0 for no card."""
    place = 0
    for each in range(4):
        place += (each + 1) * (deal.hands[deal.turn + each & 3] & card != 0)
    return place


@jit_internal
def _layout(deal: Deal, suit: int) -> tuple[int, int, int]:
    """Who has the suit's four lowest cards, who has its four highest, and how many each has."""
    cards = SUIT_MASK << 16 * suit
    from_low = from_high = cards & ~deal.gone
    lows = highs = lengths = 0
    for place in range(4):
        low, high = from_low & -from_low, from_high & 1 << 63 - leading_zeros(from_high | 1)
        from_low, from_high = from_low - low, from_high - high
        lows, highs = 5 * lows + _holder(deal, low), 5 * highs + _holder(deal, high)
        lengths = 5 * lengths + min(popcount(deal.hands[deal.turn + place & 3] & cards), 4)
    return lows, highs, lengths


@jit_internal
def _describe(deal: Deal, rows: Integers) -> None:
    queen = jack = 0
    for place in range(4):
        hand = deal.hands[(deal.turn + place) % 4]
        for suit in range(4):
            mine = hand >> 16 * suit & SUIT_MASK
            theirs = ~(hand | deal.gone) >> 16 * suit & SUIT_MASK
            floor, ceiling = min(count_below(theirs, mine), 3), min(count_above(theirs, mine), 3)
            second = min(count_below(theirs, mine & mine - 1), 7)
            winners, others = min(count_above(mine, theirs), 3), min(popcount(theirs) // 3, 3)
            rows[4 * place + suit] = 16 * min(popcount(mine), 7) + 4 * floor + ceiling
            rows[20 + 4 * place + suit] = 16 * second + 4 * winners + others
        spades, diamonds = min(popcount(hand >> 48), 6), min(popcount(hand >> 16 & SUIT_MASK), 6)
        queen += (7 * place + spades) * 4 + popcount(hand & OVER_QUEEN) if hand & QUEEN else 0
        jack += (7 * place + diamonds) * 4 + popcount(hand & OVER_JACK) if hand & deal.jack else 0
    for suit in range(4):
        rows[36 + suit], rows[40 + suit], rows[44 + suit] = _layout(deal, suit)
    moon = (lowest_bit(deal.takers) - deal.turn) % 4 if popcount(deal.takers) == 1 else 4
    moon = moon if deal.takers else 5
    rows[16], rows[17] = queen, jack
    rows[18] = 14 * moon + (13 if deal.passing else deal.tricks)
    rows[19] = 14 * moon + popcount(deal.gone & ALL_HEARTS)
    for group in range(_GROUPS):
        rows[group] += _FIRST_ROWS[group]


@njit(fastmath=True, error_model="numpy")
def excess_costs(
    critic: FloatWeights, gradient: FloatWeights, starts: Deals, costs: Numbers
) -> Numbers:
    """How much more than expected each seat paid, by game, stage and seat. Adds to `gradient`.

    `starts` has the position as each stage began, and `costs` what each seat paid in the end.
    """
    excess, rows = np.zeros((len(starts), STAGES, 4), np.float32), np.empty(_GROUPS, np.int64)
    for game in range(len(starts)):
        returns = costs[game].copy()
        for stage in range(STAGES - 1, -1, -1):
            deal = starts[game, stage]
            if not (points_remain(deal) if stage else deal.passing):
                continue
            _describe(deal, rows)
            inputs = to_fixed_tuple(rows, _GROUPS)
            hidden = sum_rows(critic, inputs)
            hidden, hidden_gradient = where_positive(hidden, hidden), scaled(hidden, 0)
            mean = (deal.points[0] + deal.points[1] + deal.points[2] + deal.points[3]) / 4
            for place in range(4):
                seat, output = (deal.turn + place) % 4, sum_rows(critic, (place,))
                error = returns[seat] - (deal.points[seat] - mean + _SCALE * dot(hidden, output))
                excess[game, stage, seat] = error
                returns[seat] -= (1 - _TD_LAMBDA) * error
                add_to_rows(gradient, (place,), scaled(hidden, -error))
                hidden_gradient = plus(hidden_gradient, scaled(output, -error))
            add_to_rows(gradient, inputs, where_positive(hidden, hidden_gradient))
    return excess
