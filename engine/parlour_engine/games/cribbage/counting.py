"""Scoring in cribbage: the points pegged in the play, and those counted in the show."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations
from operator import itemgetter
from typing import TypeAlias

from parlour_protocol.cards import PACK, RANKS, Card
from parlour_protocol.games.cribbage import Item, ItemName, in_order

RANK = {card: RANKS.index(card[0]) + 1 for card in PACK}
VALUE = {card: min(rank, 10) for card, rank in RANK.items()}
JACK = RANK["JC"]
THIRTY_ONE = 31

# Most piles have at most three cards. This holds all of those, and the commoner long ones.
_PILE_CACHE_SIZE = 8192

_Combination: TypeAlias = tuple[ItemName, tuple[int, ...], int]


def ranks_of(cards: Iterable[Card]) -> tuple[int, ...]:
    return tuple(map(RANK.__getitem__, cards))


def worth(items: Iterable[Item]) -> int:
    return sum([item.points for item in items])


def playable(hand: Iterable[Card], count: int) -> list[Card]:
    return [card for card in hand if count + VALUE[card] <= THIRTY_ONE]


def is_run(ranks: Sequence[int]) -> bool:
    return len(ranks) == max(ranks) - min(ranks) + 1 == len(set(ranks))


def his_heels(starter: Card) -> list[Item]:
    return [Item("heels", (starter,), 2)] if RANK[starter] == JACK else []


def pegs(pile: Sequence[Card]) -> list[Item]:
    """What the last card of a pile scores, apart from any point for ending the count."""
    scores = scores_in_play(ranks_of(pile))
    return [Item(name, tuple(pile[-length:]), points) for name, length, points in scores]


@lru_cache(maxsize=_PILE_CACHE_SIZE)
def scores_in_play(ranks: tuple[int, ...]) -> Sequence[tuple[ItemName, int, int]]:
    """What the last of these ranks pegs, as (name, number of cards, points)."""
    found: list[tuple[ItemName, int, int]] = []
    count = sum([min(rank, 10) for rank in ranks])
    if count in (15, THIRTY_ONE):
        found.append(("fifteen" if count == 15 else "thirty-one", len(ranks), 2))
    for length in range(len(ranks), 1, -1):
        last = ranks[-length:]
        if last.count(last[0]) == length:
            return [*found, ("pair", length, length * (length - 1))]
        if length >= 3 and is_run(last):
            return [*found, ("run", length, length)]
    return found


def show(hand: Sequence[Card], starter: Card, crib: bool = False) -> list[Item]:
    """What four cards and the starter score, in the order in which players call it."""
    cards = in_order([*hand, starter])
    items = [
        Item(name, itemgetter(*places)(cards), points)
        for name, places, points in combinations_in(ranks_of(cards))
    ]
    return items + flush(hand, starter, crib) + his_nobs(hand, starter)


@cache
def combinations_in(ranks: tuple[int, ...]) -> Sequence[_Combination]:
    """The fifteens, pairs and runs in sorted ranks, as (name, indexes of the cards, points).

    Suits do not affect these, so the cache holds at most 6,175 entries for five cards.
    """
    values = [min(rank, 10) for rank in ranks]
    found: list[_Combination] = []
    for size in range(2, len(ranks) + 1):
        found += [
            ("fifteen", places, 2) for places, subset in _subsets(values, size) if sum(subset) == 15
        ]
    found += [("pair", places, 2) for places, (low, high) in _subsets(ranks, 2) if low == high]
    for size in range(len(ranks), 2, -1):
        if runs := [places for places, subset in _subsets(ranks, size) if is_run(subset)]:
            return found + [("run", places, size) for places in runs]
    return found


def _subsets(
    numbers: Sequence[int], size: int
) -> Iterable[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Each way to choose `size` of the numbers, as (their indexes, their values)."""
    return zip(combinations(range(len(numbers)), size), combinations(numbers, size), strict=True)


def flush(hand: Sequence[Card], starter: Card, crib: bool) -> list[Item]:
    suits = {card[1] for card in hand}
    if suits == {starter[1]}:
        return [Item("flush", tuple(in_order([*hand, starter])), 5)]
    return [Item("flush", tuple(in_order(hand)), 4)] if len(suits) == 1 and not crib else []


def his_nobs(hand: Sequence[Card], starter: Card) -> list[Item]:
    jack = "J" + starter[1]
    return [Item("nobs", (jack,), 1)] if jack in hand else []


def likeliest_missed(items: Sequence[Item], points: int) -> Sequence[Item]:
    """The fewest items that are worth `points`, or else as little more as can be.

    Where there is a choice it takes those of most cards, which are the hardest to see.
    """
    by_worth: dict[int, list[Item]] = {0: []}
    for item in sorted(items, key=lambda item: -len(item.cards)):
        for total, chosen in list(by_worth.items()):
            rival = by_worth.get(total + item.points)
            if rival is None or len(chosen) + 1 < len(rival):
                by_worth[total + item.points] = [*chosen, item]
    missed = by_worth[min(total for total in by_worth if total >= points)]
    return tuple(item for item in items if item in missed)
