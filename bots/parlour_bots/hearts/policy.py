"""The policy: a small network, learned by self-play, that gives each card a score.

`features` picks its rows. Its output weights are row 0, plus the last of the card's rows. In play
the weights stay as bytes, so that those in use fit a processor's cache.
bots/training/hearts_policy.py makes them.
"""

from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from parlour_bots.bits import lowest_bit, popcount
from parlour_bots.hearts.bitboards import Deal, Deals, distinct_legal
from parlour_bots.hearts.features import ROWS, card_rows, seat_knowledge, situation_rows
from parlour_bots.hearts.networks import STEP, FloatWeights, Weights, load, output
from parlour_bots.hearts.vectors import WIDTH, Rows, Vector, plus, sum_rows
from parlour_bots.jit import jit_entry_point, jit_internal

WEIGHTS_FILE = Path(__file__).with_name("policy.npz")

# The cards that a seat is choosing among, with the policy's score for each. Its chance of choosing
# a card is in proportion to the exponential of the score.
CHOICE = np.dtype([("count", "i8"), ("cards", "i8", 13), ("scores", "f4", 13)], align=True)

Choice: TypeAlias = Any
"""One record of CHOICE."""


@cache
def weights_for(jack: bool, file: Path = WEIGHTS_FILE) -> Weights:
    """The `jack` option changes the game so much that it has its own weights."""
    weights = load(file, "jack" if jack else "plain")
    if weights.shape != (ROWS, WIDTH):
        raise ValueError(f"{file} was made for other features. Train the policy again.")
    return weights


def policy_choices(samples: Deals, file: Path = WEIGHTS_FILE) -> Deals:
    """The policy's CHOICE for the seat to move in each sampled deal."""
    choices = np.zeros(len(samples), CHOICE)
    fill_choices(weights_for(bool(samples["jack"][0]), file), samples, choices)
    return choices


@jit_entry_point
def fill_choices(weights: Weights, deals: Deals, choices: Deals) -> None:
    """Fills in the policy's choice for the seat on play in each deal."""
    for index in range(len(deals)):
        deal = deals[index]
        cards = deal.hands[deal.turn] if deal.passing else distinct_legal(deal)
        score_cards(weights, deal, cards, choices[index])


@jit_internal
def score_cards(weights: Weights, deal: Deal, cards: int, choice: Choice) -> None:
    """Fills in `choice` for the seat on play."""
    knowledge = seat_knowledge(deal)
    situation = sum_rows(weights, situation_rows(deal, knowledge))
    choice.count = popcount(cards)
    for place in range(choice.count):
        card, cards = lowest_bit(cards), cards & cards - 1
        steps = card_score(weights, situation, card_rows(deal, knowledge, card))
        choice.cards[place], choice.scores[place] = card, np.float32(steps) * np.float32(STEP**3)


@jit_internal
def card_score(weights: Weights | FloatWeights, situation: Vector, rows: Rows) -> float:
    """`situation` is the sum of the situation's rows, and `rows` are the card's."""
    hidden = plus(situation, sum_rows(weights, rows[:-1]))
    return output(hidden, sum_rows(weights, (0, rows[-1])))
