"""Hands of up to four cards as numbers, for tables and compiled code.

Suits are left out, and ranks count from 0. Hands are numbered by size, and then in sorted order.
"""

from collections.abc import Iterable
from itertools import combinations_with_replacement
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from parlour_engine.games.cribbage.counting import RANK
from parlour_protocol.cards import Card

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]

RANKS = 13
SHOW_SCORES = 30
"""A show is worth from 0 to 29."""

HANDS = [hand for size in range(5) for hand in combinations_with_replacement(range(RANKS), size)]
HAND_NUMBER = {hand: number for number, hand in enumerate(HANDS)}
FIRST_OF_SIZE = np.searchsorted([len(hand) for hand in HANDS], range(6))
"""The number of the first hand of each size."""
TWO_CARDS = slice(int(FIRST_OF_SIZE[2]), int(FIRST_OF_SIZE[3]))
FOUR_CARDS = slice(int(FIRST_OF_SIZE[4]), int(FIRST_OF_SIZE[5]))


def rank_of(card: Card) -> int:
    return RANK[card] - 1


def number_of(ranks: Iterable[int]) -> int:
    return HAND_NUMBER[tuple(sorted(ranks))]


def _padded(rows: Iterable[Iterable[int]], filler: int) -> Ints:
    return np.array([[*row, *[filler] * 4][:4] for row in rows])


def _points_by_starter(fours: Ints) -> Ints:
    """The rules' own count would take a second over these 23,660, at every start of the house."""
    starters = np.tile(np.arange(RANKS), len(fours))
    fives = np.column_stack([fours.repeat(RANKS, axis=0), starters])
    subsets = np.indices([2] * 5).reshape(5, -1)
    fifteens = 2 * (np.minimum(fives + 1, 10) @ subsets == 15).sum(axis=1)
    held = np.eye(RANKS, dtype=np.int64)[fives].sum(axis=1)
    pairs = (held * (held - 1)).sum(axis=1)
    runs, ways = np.zeros_like(pairs), held[:, :-1] * held[:, 1:]
    for length in 3, 4, 5:
        ways = ways[:, :-1] * held[:, length - 1 :]
        runs = np.where(ways.any(axis=1), length * ways.sum(axis=1), runs)
    points: Ints = (fifteens + pairs + runs).reshape(-1, RANKS)
    return points


DISTINCT_RANKS = _padded((sorted(set(hand)) for hand in HANDS), RANKS).astype(np.int8)
"""Each hand's different ranks, and then 13s."""
WITH_RANK = np.array(
    [[number_of([*hand, r]) for r in range(RANKS)] for hand in HANDS[: FOUR_CARDS.start]]
)
"""The hand that results when a card of some rank is added."""
RANK_POINTS = _points_by_starter(np.array(HANDS[FOUR_CARDS]))
"""The fifteens, pairs and runs of each four-card hand, by the starter's rank."""

_CARDS = _padded(HANDS, RANKS)
_SAME_RANK_BEFORE = _padded(
    ([hand[:at].count(r) for at, r in enumerate(hand)] for hand in HANDS), 0
)


def share_possible(unseen: Iterable[Card], hands: slice) -> Floats:
    """For each hand, the share of its ways of being dealt that use only these cards."""
    left = np.bincount([rank_of(card) for card in unseen], minlength=RANKS + 1)
    left[RANKS] = 4
    duplicates = _SAME_RANK_BEFORE[hands]
    first, second, third, fourth = (
        np.maximum(left[_CARDS[hands]] - duplicates, 0) / (4 - duplicates)
    ).T
    shares: Floats = first * second * third * fourth
    return shares
