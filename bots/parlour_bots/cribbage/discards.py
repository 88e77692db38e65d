"""Weighing the fifteen discards, over every starter and everything that the other may throw."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from attrs import frozen
from numpy.lib.stride_tricks import sliding_window_view

from parlour_bots.cribbage.hands import (
    FOURS,
    HANDS,
    PAIRS,
    POINTS,
    RANKS,
    SHOW_SCORES,
    WITH,
    Floats,
    Ints,
    number_of,
    rank_of,
    share_possible,
)
from parlour_bots.cribbage.lore import PEGGING_SCORES
from parlour_bots.cribbage.race import POINT, Race, before_other_shows
from parlour_protocol.cards import PACK, SUITS, Card

_JACK = rank_of("JC")
_HEELS = 2
# The most that the dealer can gain from a hand, a crib, heels and pegging.
_REACH = 2 * SHOW_SCORES + _HEELS + PEGGING_SCORES
_LOW, _HIGH = np.array(HANDS[PAIRS]).T
# By rank, how many such cards are in each throw.
_IN_THROW = np.eye(RANKS)[:, _LOW] + np.eye(RANKS)[:, _HIGH]

CRIB_POINTS = POINTS[WITH[WITH[PAIRS][:, _LOW], _HIGH] - FOURS.start].transpose(0, 2, 1).copy()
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


def weigh_discards(six: Sequence[Card], race: Race) -> list[Discard]:
    """Every discard, best first."""
    throws, keeps = list(combinations(six, 2)), list(combinations(six, 4))[::-1]
    starters = [card for card in PACK if card not in six]
    hands, heels = hand_points(keeps, starters), np.array([card[0] == "J" for card in starters])
    cribs = crib_spreads(throws, six, starters, race.lore.throws[int(not race.dealing)])
    pegging = race.lore.keep_pegging[int(race.dealing), _numbers(keeps)]
    wins = race.before_pegging(_before_shows(hands, cribs, heels, race), pegging)

    hand, crib = hands.mean(axis=1), cribs.mean(axis=1) @ np.arange(SHOW_SCORES)
    net = hand + (crib if race.dealing else -crib) + pegging[:, 0] - pegging[:, 1]
    figures = wins.tolist(), hand.tolist(), crib.tolist(), map(tuple, pegging.tolist())
    discards = map(Discard, throws, keeps, *figures, net.tolist())
    return sorted(discards, key=lambda discard: -discard.chance - POINT * discard.net)


def hand_points(keeps: Sequence[Sequence[Card]], starters: Sequence[Card]) -> Ints:
    """By the four cards kept and the starter."""
    ranks, suits = _ranks_and_suits(starters)
    in_suits = np.array([_suit_points(kept) for kept in keeps])
    points: Ints = POINTS[_numbers(keeps)][:, ranks] + in_suits[:, suits]
    return points


def crib_spreads(
    throws: Sequence[Sequence[Card]], six: Sequence[Card], starters: Sequence[Card], habits: Floats
) -> Floats:
    """By throw and starter, how likely the crib is to be worth each score.

    `habits` is how often the other throws each two ranks.
    """
    unseen = [card for card in PACK if card not in six]
    free = np.array([card not in six for card in PACK]).reshape(len(SUITS), RANKS)
    left = np.maximum(free.sum(axis=0), 1)
    # By the starter's rank, the chance of each throw of the other's.
    others = habits * share_possible(unseen, PAIRS)
    others = others * np.maximum(1 - _IN_THROW / left[:, None], 0)
    others /= others.sum(axis=1, keepdims=True)

    points = CRIB_POINTS[[number_of(map(rank_of, thrown)) - PAIRS.start for thrown in throws]]
    cells = points + SHOW_SCORES * np.arange(len(throws) * RANKS).reshape(-1, RANKS, 1)
    weights = np.broadcast_to(others, cells.shape).ravel()
    by_rank = np.bincount(cells.ravel(), weights, len(throws) * RANKS * SHOW_SCORES)
    ranks, suits = _ranks_and_suits(starters)
    spreads = by_rank.reshape(-1, RANKS, SHOW_SCORES).take(ranks, axis=1).astype(float, copy=False)

    # By starter, the chance that a card of each rank thrown by the other is of the starter's suit.
    follows = free[suits] / left * (np.arange(RANKS) != ranks[:, None])
    other_nobs = others[ranks] @ _IN_THROW[_JACK] * follows[:, _JACK]
    other_flush = (others[ranks] * follows[:, _LOW] * follows[:, _HIGH]) @ (_LOW != _HIGH)
    my_nobs = np.array([["J" + suit in thrown for suit in SUITS] for thrown in throws])
    my_flush = np.array([[low[1] == high[1] == suit for suit in SUITS] for low, high in throws])
    _add_perhaps(spreads, 1, my_nobs[:, suits] + other_nobs)
    _add_perhaps(spreads, 5, my_flush[:, suits] * other_flush)
    return spreads


def _add_perhaps(spreads: Floats, points: int, chances: Floats) -> None:
    """Changes each spread of scores for its chance of some more points."""
    moved = spreads * chances[..., None]
    moved[..., -points:] = 0
    spreads -= moved
    # The end of each row of `moved` is empty, so all can be shifted as one, which is quicker.
    spreads.ravel()[points:] += moved.ravel()[:-points]


def _numbers(keeps: Sequence[Sequence[Card]]) -> list[int]:
    return [number_of(map(rank_of, kept)) - FOURS.start for kept in keeps]


def _ranks_and_suits(cards: Sequence[Card]) -> tuple[Ints, Ints]:
    return np.array([rank_of(card) for card in cards]), np.array([SUITS.index(c[1]) for c in cards])


def _suit_points(kept: Sequence[Card]) -> list[int]:
    """A hand's flush and nobs, by the starter's suit."""
    flush = len({card[1] for card in kept}) == 1
    return [("J" + suit in kept) + flush * (4 + (suit == kept[0][1])) for suit in SUITS]


def _before_shows(hands: Ints, cribs: Floats, heels: Ints, race: Race) -> Floats:
    """For each discard, the chances by what we peg. Heels are reckoned in with the crib."""
    scores = np.unique(hands)[:, None]
    starters = (hands[:, None, :] == scores) / hands.shape[1]
    likelihoods = np.zeros((len(hands), len(scores), SHOW_SCORES + _HEELS))
    likelihoods[..., :-_HEELS] = (starters * ~heels) @ cribs
    likelihoods[..., _HEELS:] += starters[..., heels] @ cribs[:, heels]

    chances = race.after_deal(_REACH, _REACH + SHOW_SCORES - 1)
    chances = before_other_shows(chances, race.lore.shows[int(not race.dealing)])
    windows = sliding_window_view(chances, (PEGGING_SCORES, PEGGING_SCORES))
    extra = np.arange(SHOW_SCORES + _HEELS)
    outcomes = windows[scores + extra, 0] if race.dealing else windows[scores, extra]
    before: Floats = np.tensordot(likelihoods, outcomes, axes=2)
    return before
