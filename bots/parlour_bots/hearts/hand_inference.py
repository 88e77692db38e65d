"""Infers the other hands, by sharing out the unseen cards one at a time, from the highest down.

A network gives each seat's odds of holding the next card, from the `clues` in the pass and the play
and from who was given the cards before it. bots/training/hearts_inference.py makes its weights.
"""

from functools import cache
from math import exp
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from parlour_bots.batches import Records, random_bits
from parlour_bots.bits import leading_zeros, lowest_bit, popcount
from parlour_bots.hearts.bitboards import Deal, Deals, Integers
from parlour_bots.hearts.clues import (
    GUESS,
    MOST_ROWS,
    Guess,
    card_rows,
    fill_certainties,
    guess_rows,
    held_row,
    seat_rows,
)
from parlour_bots.hearts.networks import FloatWeights, aligned, load_floats, output
from parlour_bots.hearts.vectors import WIDTH, Vector, add_to_rows, plus, set_rows, sum_rows
from parlour_bots.jit import jit_entry_point, jit_internal

INFERENCE_FILE = Path(__file__).with_name("inference.npz")
# Scores are kept within this, so that no odds can round to zero or to infinity.
_LARGEST_SCORE = 30


class Evidence(NamedTuple):
    """The sums of the clues in one position, and room to work."""

    by_seat: FloatWeights
    by_card: FloatWeights
    """Row 64 * seat + card."""
    so_far: FloatWeights
    """`by_seat`, with the rows of the cards that each seat has been given."""
    guesses: Records
    """What is certain, and the guess in progress."""
    rows: Integers

    @classmethod
    def blank(cls) -> Self:
        by_seat, by_card, so_far = (
            aligned(np.empty((rows, WIDTH), np.float32)) for rows in (4, 4 * 64, 4)
        )
        return cls(by_seat, by_card, so_far, np.zeros(2, GUESS), np.zeros(MOST_ROWS, np.int64))


@cache
def inference_weights() -> FloatWeights:
    return load_floats(INFERENCE_FILE, "weights")


@jit_internal
def _sum_of_first(weights: FloatWeights, rows: Integers, count: int) -> Vector:
    total = sum_rows(weights, (rows[0],))
    for index in range(1, count):
        total = plus(total, sum_rows(weights, (rows[index],)))
    return total


@jit_internal
def gather_evidence(
    weights: FloatWeights, turns: Deals, plays: Integers, evidence: Evidence
) -> bool:
    """False if no deal could fit."""
    certain, rows = evidence.guesses[0], evidence.rows
    if not fill_certainties(turns, plays, certain):
        return False
    for seat in range(4):
        count = seat_rows(turns, plays, seat, rows)
        set_rows(evidence.by_seat, (seat,), _sum_of_first(weights, rows, count))
        cards = certain.possible[seat] & certain.left
        while cards:
            card, cards = lowest_bit(cards), cards & cards - 1
            count = card_rows(turns, plays, seat, card, rows)
            set_rows(evidence.by_card, (64 * seat + card,), _sum_of_first(weights, rows, count))
    return True


@jit_internal
def hidden_layer(
    weights: FloatWeights, now: Deal, evidence: Evidence, seat: int, card: int
) -> Vector:
    clues = plus(
        sum_rows(evidence.so_far, (seat,)), sum_rows(evidence.by_card, (64 * seat + card,))
    )
    return plus(clues, sum_rows(weights, guess_rows(now, evidence.guesses[1], seat, card)))


@jit_internal
def fill_odds(weights: FloatWeights, now: Deal, evidence: Evidence, card: int) -> float:
    """Sets the guess's odds for its highest card left, and returns their sum.

    A seat that needs every card that it could still have gets the card. So a guess never fails.
    """
    guess, total, needy = evidence.guesses[1], 0.0, -1
    for seat in range(4):
        possible, guess.odds[seat] = guess.possible[seat] & guess.left, 0
        if guess.room[seat] and possible >> card:
            needy = seat if guess.room[seat] == popcount(possible) else needy
            guess.odds[seat] = guess.room[seat] / popcount(possible)
    for seat in range(4):
        if needy >= 0:
            guess.odds[seat] = seat == needy
        elif guess.odds[seat]:
            score = output(
                hidden_layer(weights, now, evidence, seat, card), sum_rows(weights, (0,))
            )
            guess.odds[seat] *= exp(np.float32(min(max(score, -_LARGEST_SCORE), _LARGEST_SCORE)))
        total += guess.odds[seat]
    return total


@jit_internal
def give(guess: Guess, seat: int, card: int) -> None:
    guess.left &= ~(1 << card)
    guess.held[seat] |= 1 << card
    guess.room[seat] -= 1


@jit_entry_point
def guess_hands(
    weights: FloatWeights,
    turns: Deals,
    plays: Integers,
    evidence: Evidence,
    samples: Deals,
    seed: int,
) -> bool:
    """Fills `samples` with the present position, each with its own guess at the other hands.

    Returns False if no deal could fit.
    """
    if not gather_evidence(weights, turns, plays, evidence):
        return False
    now, guess = turns[-1], evidence.guesses[1]
    for index in range(len(samples)):
        evidence.guesses[1] = evidence.guesses[0]
        for seat in range(4):
            set_rows(evidence.so_far, (seat,), sum_rows(evidence.by_seat, (seat,)))
        while guess.left:
            card, holder = 63 - leading_zeros(guess.left), 0
            luck = float(random_bits(seed, 64 * index + card) >> np.uint64(11)) / 2.0**53
            luck *= fill_odds(weights, now, evidence, card)
            for seat in range(4):
                holder = seat if luck >= 0 and guess.odds[seat] else holder
                luck -= guess.odds[seat]
            give(guess, holder, card)
            add_to_rows(evidence.so_far, (holder,), sum_rows(weights, (held_row(card),)))
        samples[index] = now
        for seat in range(4):
            samples[index].hands[seat] = guess.held[seat]
    return True
