"""Ranks the fifteen discards, over every starter and everything that the opponent may throw."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from attrs import frozen
from numpy.lib.stride_tricks import sliding_window_view

from parlour_bots.cribbage.hand_numbering import (
    FOUR_CARDS,
    HANDS,
    RANK_POINTS,
    RANKS,
    SHOW_SCORES,
    TWO_CARDS,
    WITH_RANK,
    Floats,
    Ints,
    number_of,
    rank_of,
    share_possible,
)
from parlour_bots.cribbage.learned_tables import PEGGING_SCORES
from parlour_bots.cribbage.win_chances import POINT_WEIGHT, Standing, before_other_shows
from parlour_bots.ties import best_first
from parlour_protocol.cards import PACK, SUITS, Card

_JACK = rank_of("JC")
_HEELS = 2
# The most that the dealer can gain from a hand, a crib, heels and pegging.
_MAX_GAIN = 2 * SHOW_SCORES + _HEELS + PEGGING_SCORES
_LOW, _HIGH = np.array(HANDS[TWO_CARDS]).T
# By rank, how many such cards are in each throw.
_IN_THROW = np.eye(RANKS)[:, _LOW] + np.eye(RANKS)[:, _HIGH]

CRIB_POINTS = (
    RANK_POINTS[WITH_RANK[WITH_RANK[TWO_CARDS][:, _LOW], _HIGH] - FOUR_CARDS.start]
    .transpose(0, 2, 1)
    .copy()
)
"""By one throw, the starter's rank and the other throw."""


@frozen
class Discard:
    """`hand`, `crib` and `pegging` (mine, and the other's) are the points expected."""

    thrown: Sequence[Card]
    kept: Sequence[Card]
    chance: float
    hand: float
    crib: float
    pegging: tuple[float, float]
    net: float
    """All of those points that are mine, less those that are the other's."""


def rank_discards(six: Sequence[Card], standing: Standing) -> list[Discard]:
    """Every discard, best first."""
    throws, keeps = list(combinations(six, 2)), list(combinations(six, 4))[::-1]
    starters = [card for card in PACK if card not in six]
    hands, heels = hand_points(keeps, starters), np.array([card[0] == "J" for card in starters])
    cribs = crib_distributions(
        throws, six, starters, standing.learned.throws[int(not standing.dealing)]
    )
    pegging = standing.learned.keep_pegging[int(standing.dealing), _numbers(keeps)]
    wins = standing.before_pegging(_before_shows(hands, cribs, heels, standing), pegging)

    hand, crib = hands.mean(axis=1), cribs.mean(axis=1) @ np.arange(SHOW_SCORES)
    net = hand + (crib if standing.dealing else -crib) + pegging[:, 0] - pegging[:, 1]
    figures = wins.tolist(), hand.tolist(), crib.tolist(), map(tuple, pegging.tolist())
    discards = map(Discard, throws, keeps, *figures, net.tolist())
    return best_first(discards, lambda discard: discard.chance + POINT_WEIGHT * discard.net)


def hand_points(keeps: Sequence[Sequence[Card]], starters: Sequence[Card]) -> Ints:
    """By the four cards kept and the starter."""
    ranks, suits = _ranks_and_suits(starters)
    in_suits = np.array([_suit_points(kept) for kept in keeps])
    points: Ints = RANK_POINTS[_numbers(keeps)][:, ranks] + in_suits[:, suits]
    return points


def crib_distributions(
    throws: Sequence[Sequence[Card]],
    six: Sequence[Card],
    starters: Sequence[Card],
    other_throws: Floats,
) -> Floats:
    """By throw and starter, how likely the crib is to be worth each score.

    `other_throws` is how often the other throws each two ranks.
    """
    unseen = [card for card in PACK if card not in six]
    free = np.array([card not in six for card in PACK]).reshape(len(SUITS), RANKS)
    left = np.maximum(free.sum(axis=0), 1)
    # By the starter's rank, the chance of each throw of the other's.
    others = other_throws * share_possible(unseen, TWO_CARDS)
    others = others * np.maximum(1 - _IN_THROW / left[:, None], 0)
    others /= others.sum(axis=1, keepdims=True)

    points = CRIB_POINTS[[number_of(map(rank_of, thrown)) - TWO_CARDS.start for thrown in throws]]
    cells = points + SHOW_SCORES * np.arange(len(throws) * RANKS).reshape(-1, RANKS, 1)
    weights = np.broadcast_to(others, cells.shape).ravel()
    by_rank = np.bincount(cells.ravel(), weights, len(throws) * RANKS * SHOW_SCORES)
    ranks, suits = _ranks_and_suits(starters)
    distributions = (
        by_rank.reshape(-1, RANKS, SHOW_SCORES).take(ranks, axis=1).astype(float, copy=False)
    )

    # By starter, the chance that a card of each rank thrown by the other is of the starter's suit.
    follows = free[suits] / left * (np.arange(RANKS) != ranks[:, None])
    other_nobs = others[ranks] @ _IN_THROW[_JACK] * follows[:, _JACK]
    other_flush = (others[ranks] * follows[:, _LOW] * follows[:, _HIGH]) @ (_LOW != _HIGH)
    my_nobs = np.array([["J" + suit in thrown for suit in SUITS] for thrown in throws])
    my_flush = np.array([[low[1] == high[1] == suit for suit in SUITS] for low, high in throws])
    _add_possible_points(distributions, 1, my_nobs[:, suits] + other_nobs)
    _add_possible_points(distributions, 5, my_flush[:, suits] * other_flush)
    return distributions


def _add_possible_points(distributions: Floats, points: int, chances: Floats) -> None:
    """Updates each distribution of scores for its chance of gaining `points` more."""
    moved = distributions * chances[..., None]
    moved[..., -points:] = 0
    distributions -= moved
    # The end of each row of `moved` is empty, so all can be shifted as one, which is quicker.
    distributions.ravel()[points:] += moved.ravel()[:-points]


def _numbers(keeps: Sequence[Sequence[Card]]) -> list[int]:
    return [number_of(map(rank_of, kept)) - FOUR_CARDS.start for kept in keeps]


def _ranks_and_suits(cards: Sequence[Card]) -> tuple[Ints, Ints]:
    return np.array([rank_of(card) for card in cards]), np.array([SUITS.index(c[1]) for c in cards])


def _suit_points(kept: Sequence[Card]) -> list[int]:
    """A hand's flush and nobs, by the starter's suit."""
    flush = len({card[1] for card in kept}) == 1
    return [("J" + suit in kept) + flush * (4 + (suit == kept[0][1])) for suit in SUITS]


def _before_shows(hands: Ints, cribs: Floats, heels: Ints, standing: Standing) -> Floats:
    """For each discard, the chance of winning by what each player pegs. Heels count as crib."""
    scores = np.unique(hands)[:, None]
    starters = (hands[:, None, :] == scores) / hands.shape[1]
    likelihoods = np.zeros((len(hands), len(scores), SHOW_SCORES + _HEELS))
    likelihoods[..., :-_HEELS] = (starters * ~heels) @ cribs
    likelihoods[..., _HEELS:] += starters[..., heels] @ cribs[:, heels]

    chances = standing.after_deal(_MAX_GAIN, _MAX_GAIN + SHOW_SCORES - 1)
    chances = before_other_shows(chances, standing.learned.shows[int(not standing.dealing)])
    windows = sliding_window_view(chances, (PEGGING_SCORES, PEGGING_SCORES))
    extra = np.arange(SHOW_SCORES + _HEELS)
    outcomes = windows[scores + extra, 0] if standing.dealing else windows[scores, extra]
    before: Floats = np.tensordot(likelihoods, outcomes, axes=2)
    return before
