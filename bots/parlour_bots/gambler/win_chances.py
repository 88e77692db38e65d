"""The chance of being the first past the goal.

One seat's cash is a random walk whose steps are known exactly, so the chance that it is still short
of the goal after each number of turns can be tabulated: by the turns until it spins, the tickets
that it holds, and how far it has to go. The race is then run between such walks as if they were
independent. They are not quite, since money passes between seats.
"""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from parlour_bots.gambler import odds
from parlour_engine.games.gambler.accounts import LOAN, MOST_TICKETS, REPAYMENT
from parlour_protocol.games.gambler_wheel import TICKET_PRICE

Floats: TypeAlias = NDArray[np.floating]
Integers: TypeAlias = NDArray[np.integer]

# Every payment is a multiple of this, so distances are counted in it.
STEP_DOLLARS = 10
# A leader who is further from the goal than this has the race scaled down to it.
MAX_LEADER_DISTANCE = 110
# A seat that has this far to go has almost no chance, so greater distances are clipped to this.
MAX_DISTANCE = 250
# Fewer than one in a hundred of the longest runs take more turns than this.
TURNS = 128


def _transition_matrix(changes: odds.Odds, seat: int) -> Floats:
    """The chance of going from one distance to another in a turn. Distance 0 is past the goal."""
    moves = np.zeros((MAX_DISTANCE + 1, MAX_DISTANCE + 1))
    before = np.arange(1, MAX_DISTANCE + 1)
    for change, chance in changes.items():
        moves[before, np.clip(before - change[seat] // STEP_DOLLARS, 0, MAX_DISTANCE)] += chance
    return moves


@cache
def not_finished_table(seats: int) -> Floats:
    """The chance that a seat has not yet passed the goal.

    It is indexed by the turns until the seat spins, tickets held, distance to go and turns played.
    """
    holdings = range(MOST_TICKETS + 1)
    lotteries = [
        odds.SHARES["lottery"] * _transition_matrix(odds.lottery([()], held), 0)
        for held in holdings
    ]
    distances = np.arange(MAX_DISTANCE + 1)
    short = np.zeros((TURNS + 1, seats, len(holdings), MAX_DISTANCE + 1))
    short[0, :, :, 1:] = 1
    spins = [_transition_matrix(odds.spin_without_lottery(seats), wait) for wait in range(seats)]
    for turn in range(TURNS):
        for wait, spin in enumerate(spins):
            later, now = short[turn, wait - 1], short[turn + 1, wait]
            now[:] = later @ spin.T + [lottery @ later[0] for lottery in lotteries]
        spinner = short[turn + 1, 0]
        for held in holdings:
            cost = (MOST_TICKETS - held) * TICKET_PRICE // STEP_DOLLARS
            after_buying = np.minimum(distances[1:] + cost, MAX_DISTANCE)
            spinner[held, 1:] = spinner[MOST_TICKETS, after_buying]
    # A game goes on with seats past the goal only while they are tied, and one turn settles that.
    short[0, :, :, 0] = 1
    return np.ascontiguousarray(np.moveaxis(short, 0, -1), dtype=np.float32)


def _distances(cash: Integers, ious: Integers, goal: int) -> Floats:
    """How many steps each seat has to go, scaled down to fit `not_finished_table`."""
    if goal < REPAYMENT:
        # The game ends before an IOU can fall due, so a loan is a gift.
        worth = np.where(cash > 0, cash, (cash - 1) % LOAN + 1)
    else:
        worth = cash - REPAYMENT * ious
    steps = np.maximum((goal - worth) // STEP_DOLLARS + 1, 0)
    leader = np.maximum(steps.min(axis=1, keepdims=True), 1)
    run = np.minimum(leader, MAX_LEADER_DISTANCE)
    # A walk's spread grows as the square root of its length, so gaps are scaled by that root.
    scaled: Floats = run + (steps - leader) * np.sqrt(run / leader)
    return np.minimum(scaled, MAX_DISTANCE - 1)


def winning_chances(
    seat: int, cash: Integers, ious: Integers, tickets: Integers, goal: int
) -> Floats:
    """The seat's chance in each row of `cash`, as seat 0's turn ends. `tickets` are counts."""
    seats = cash.shape[1]
    table, waits = not_finished_table(seats), (np.arange(seats) - 1) % seats
    part, whole = np.modf(_distances(cash, ious, goal))
    short = table[waits, tickets, whole.astype(int)]
    if part.any():
        short += part[..., None] * (table[waits, tickets, whole.astype(int) + 1] - short)
    arrives = short[:, seat, :-1] - short[:, seat, 1:]
    rivals = np.delete(short, seat, axis=1)
    # A rival who arrives in the same turn is as likely to be the poorer as the richer.
    behind = (rivals[..., :-1] + rivals[..., 1:]) / 2
    chances: Floats = (arrives * behind.prod(axis=1)).sum(axis=1)

    richest = cash == cash.max(axis=1, keepdims=True)
    over = (cash.max(axis=1) > goal) & (richest.sum(axis=1) == 1)
    chances[over] = richest[over, seat]
    return chances
