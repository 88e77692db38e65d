"""The instinct: a small network, learned by self-play, that gives each card a score.

Each group of `facts` picks one row of the weights. The rows are added, the negative sums dropped,
and the rest weighed by row 0. benchmarks/train_hearts_instinct.py makes the weights.
"""

from functools import cache
from math import exp
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from parlour_bots.bits import lowest_bit, size
from parlour_bots.compiled import entry, inner
from parlour_bots.hearts.deals import Deal, Deals, distinct
from parlour_bots.hearts.facts import card_rows, look, situation_rows

FILE = Path(__file__).with_name("instinct.npz")
_CACHE_LINE = 64
# A row of weights is then four vector registers, and all those in use fit a processor's cache.
WIDTH = 32

# The cards that a seat is choosing among, with the instinct's score and chance for each.
CHOICE = np.dtype(
    [("count", "i8"), ("cards", "i8", 13), ("scores", "f4", 13), ("chances", "f4", 13),
     ("situation", "f4", WIDTH)]
)  # fmt: skip

Choice: TypeAlias = Any
"""One record of CHOICE."""
Weights: TypeAlias = NDArray[np.float32]


@cache
def weights_for(jack: bool) -> Weights:
    """The jack changes the game enough to have an instinct of its own."""
    with np.load(FILE) as stored:
        name = "jack" if jack else "plain"
        return aligned(stored[name] * stored[name + "_scales"])


def save(plain: Weights, jack: Weights) -> None:
    """Keeps a byte for each weight, and a scale for each row."""
    arrays: dict[str, Any] = {}
    for name, weights in (("plain", plain), ("jack", jack)):
        scales = np.abs(weights).max(axis=1, keepdims=True).clip(min=1e-6) / 127
        arrays |= {name: np.rint(weights / scales).astype(np.int8), name + "_scales": scales}
    np.savez_compressed(FILE, **arrays)


def aligned(values: NDArray[Any]) -> Weights:
    """A copy in which no row straddles more cache lines than it must."""
    room = np.empty(values.size + _CACHE_LINE, np.float32)
    start = -room.ctypes.data % _CACHE_LINE // room.itemsize
    copy = room[start : start + values.size].reshape(values.shape)
    copy[:] = values
    return copy


def instinct_in(worlds: Deals) -> Deals:
    """The instinct's CHOICE for the seat to move in each world."""
    choices = np.zeros(len(worlds), CHOICE)
    consider(weights_for(bool(worlds["jack"][0])), worlds, choices)
    return choices


@entry
def consider(weights: Weights, deals: Deals, choices: Deals) -> None:
    """Fills in the instinct's choice for the seat on play in each deal."""
    for index in range(len(deals)):
        deal = deals[index]
        cards = deal.hands[deal.turn] if deal.passing else distinct(deal)
        weigh(weights, deal, cards, 1.0, choices[index])


@inner
def weigh(weights: Weights, deal: Deal, cards: int, boldness: float, choice: Choice) -> None:
    """Fills in `choice` for the seat on play. The bolder it is, the more it keeps to the best."""
    outlook = look(deal)
    rows = situation_rows(deal, outlook)
    for unit in range(WIDTH):
        total = np.float32(0)
        for index in rows:
            total += weights[index, unit]
        choice.situation[unit] = total
    choice.count, best = size(cards), np.float32(-1e9)
    for place in range(choice.count):
        card, cards = lowest_bit(cards), cards & cards - 1
        own_rows, score = card_rows(deal, outlook, card), np.float32(0)
        for unit in range(WIDTH):
            total = choice.situation[unit]
            for index in own_rows:
                total += weights[index, unit]
            score += max(total, np.float32(0)) * weights[0, unit]
        choice.cards[place], choice.scores[place], best = card, score, max(best, score)
    total = np.float32(0)
    for place in range(choice.count):
        # The floor keeps every card possible.
        choice.chances[place] = exp(np.float32(max(boldness * (choice.scores[place] - best), -12)))
        total += choice.chances[place]
    for place in range(choice.count):
        choice.chances[place] /= total
