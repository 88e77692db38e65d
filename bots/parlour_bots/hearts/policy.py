"""The policy: a small network, learned by self-play, that gives each card a score.

Each group of `features` picks one row of the weights. The rows are summed to give the hidden layer,
which goes through a ReLU, and row 0 holds the output weights. bots/training/hearts_policy.py makes
the weights.
"""

from functools import cache
from math import exp
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from parlour_bots.bits import lowest_bit, popcount
from parlour_bots.hearts.bitboards import Deal, Deals, distinct_legal
from parlour_bots.hearts.features import card_rows, seat_knowledge, situation_rows
from parlour_bots.jit import jit_entry_point, jit_internal

WEIGHTS_FILE = Path(__file__).with_name("policy.npz")
_CACHE_LINE = 64
# A row of weights is then four vector registers, and all those in use fit a processor's cache.
WIDTH = 32

# The cards that a seat is choosing among, with the policy's score and chance for each.
CHOICE = np.dtype(
    [("count", "i8"), ("cards", "i8", 13), ("scores", "f4", 13), ("chances", "f4", 13),
     ("situation", "f4", WIDTH)]
)  # fmt: skip

Choice: TypeAlias = Any
"""One record of CHOICE."""
Weights: TypeAlias = NDArray[np.float32]


@cache
def weights_for(jack: bool, file: Path = WEIGHTS_FILE) -> Weights:
    """The `jack` option changes the game so much that it has its own weights."""
    with np.load(file) as stored:
        name = "jack" if jack else "plain"
        return aligned(stored[name] * stored[name + "_scales"])


def save(plain: Weights, jack: Weights, file: Path) -> None:
    """Stores one byte for each weight, and a scale for each row."""
    arrays: dict[str, Any] = {}
    for name, weights in (("plain", plain), ("jack", jack)):
        scales = np.abs(weights).max(axis=1, keepdims=True).clip(min=1e-6) / 127
        arrays |= {name: np.rint(weights / scales).astype(np.int8), name + "_scales": scales}
    np.savez_compressed(file, **arrays)


def aligned(values: NDArray[Any]) -> Weights:
    """A copy in which no row straddles more cache lines than it must."""
    buffer = np.empty(values.size + _CACHE_LINE, np.float32)
    start = -buffer.ctypes.data % _CACHE_LINE // buffer.itemsize
    copy = buffer[start : start + values.size].reshape(values.shape)
    copy[:] = values
    return copy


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
        score_cards(weights, deal, cards, 1.0, choices[index])


@jit_internal
def score_cards(weights: Weights, deal: Deal, cards: int, sharpness: float, choice: Choice) -> None:
    """Fills in `choice` for the seat on play. `sharpness` is the softmax's inverse temperature."""
    knowledge = seat_knowledge(deal)
    rows = situation_rows(deal, knowledge)
    for unit in range(WIDTH):
        total = np.float32(0)
        for index in rows:
            total += weights[index, unit]
        choice.situation[unit] = total
    choice.count, best = popcount(cards), np.float32(-1e9)
    for place in range(choice.count):
        card, cards = lowest_bit(cards), cards & cards - 1
        own_rows, score = card_rows(deal, knowledge, card), np.float32(0)
        for unit in range(WIDTH):
            total = choice.situation[unit]
            for index in own_rows:
                total += weights[index, unit]
            score += max(total, np.float32(0)) * weights[0, unit]
        choice.cards[place], choice.scores[place], best = card, score, max(best, score)
    total = np.float32(0)
    for place in range(choice.count):
        # The floor keeps every card possible.
        choice.chances[place] = exp(np.float32(max(sharpness * (choice.scores[place] - best), -12)))
        total += choice.chances[place]
    for place in range(choice.count):
        choice.chances[place] /= total
