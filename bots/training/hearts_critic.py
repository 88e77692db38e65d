"""The critic of hearts_policy.py: a network that sees all four hands between tricks.

It estimates each seat's cost, which is its points for the deal less the table's mean. A choice is
judged by how much worse the deal went than the critic expected, which takes out much of the luck.
"""

import numpy as np
from hearts_layers import add_to_rows, sum_rows
from numba import njit
from numba.np.unsafe.ndarray import to_fixed_tuple

from parlour_bots.batches import Numbers
from parlour_bots.bits import lowest_bit, popcount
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
from parlour_bots.hearts.policy import WIDTH, Weights
from parlour_bots.jit import jit_internal

STAGES = 14
"""The pass, and then each trick."""
_GROUPS, _GROUP_ROWS = 36, 128
SHAPE = (4 + _GROUPS * _GROUP_ROWS, WIDTH)
"""Rows 0 to 3 weigh the hidden units for each seat, going round from the leader."""
# How far a return rests on later tricks rather than on the critic's next estimate.
_TD_LAMBDA = 0.75
# The critic counts in tens of points, to keep its weights near 1.
_SCALE = 10.0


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
    moon = (lowest_bit(deal.takers) - deal.turn) % 4 if popcount(deal.takers) == 1 else 4
    moon = moon if deal.takers else 5
    rows[16], rows[17] = queen, jack
    rows[18] = 14 * moon + (13 if deal.passing else deal.tricks)
    rows[19] = 14 * moon + popcount(deal.gone & ALL_HEARTS)
    for group in range(_GROUPS):
        rows[group] += 4 + group * _GROUP_ROWS


@jit_internal
def _estimate(critic: Weights, hidden: Weights, deal: Deal, place: int) -> float:
    to_come = np.float32(0)
    for unit in range(len(hidden)):
        to_come += hidden[unit] * critic[place, unit]
    mean = (deal.points[0] + deal.points[1] + deal.points[2] + deal.points[3]) / 4
    return float(deal.points[(deal.turn + place) % 4] - mean + _SCALE * to_come)


@jit_internal
def _add_scaled(to: Weights, more: Weights, scale: np.float32) -> None:
    for unit in range(len(more)):
        to[unit] += scale * more[unit]


@njit(fastmath=True, error_model="numpy")
def excess_costs(critic: Weights, gradient: Weights, starts: Deals, costs: Numbers) -> Numbers:
    """How much more than expected each seat paid, by game, stage and seat. Adds to `gradient`.

    `starts` has the position as each stage began, and `costs` what each seat paid in the end.
    """
    excess = np.zeros((len(starts), STAGES, 4), np.float32)
    rows = np.empty(_GROUPS, np.int64)
    hidden, hidden_gradient = np.empty(WIDTH, np.float32), np.empty(WIDTH, np.float32)
    for game in range(len(starts)):
        returns = costs[game].copy()
        for stage in range(STAGES - 1, -1, -1):
            deal = starts[game, stage]
            if not (points_remain(deal) if stage else deal.passing):
                continue
            _describe(deal, rows)
            sum_rows(critic, to_fixed_tuple(rows, _GROUPS), hidden)
            for unit in range(len(hidden)):
                hidden[unit], hidden_gradient[unit] = max(hidden[unit], np.float32(0)), 0
            for place in range(4):
                seat = (deal.turn + place) % 4
                error = np.float32(returns[seat] - _estimate(critic, hidden, deal, place))
                excess[game, stage, seat] = error
                returns[seat] -= (1 - _TD_LAMBDA) * error
                _add_scaled(gradient[place], hidden, -error)
                _add_scaled(hidden_gradient, critic[place], -error)
            for unit in range(len(hidden)):
                hidden_gradient[unit] *= np.float32(hidden[unit] > 0)
            add_to_rows(gradient, to_fixed_tuple(rows, _GROUPS), hidden_gradient)
    return excess
