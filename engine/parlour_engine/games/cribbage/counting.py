"""What cards are worth: as they are played, and in the show."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import TypeAlias

from parlour_protocol.cards import PACK, RANKS, Card
from parlour_protocol.games.cribbage import Item, ItemName, in_order

RANK = {card: RANKS.index(card[0]) + 1 for card in PACK}
VALUE = {card: min(rank, 10) for card, rank in RANK.items()}
JACK = RANK["JC"]
THIRTY_ONE = 31

_Combination: TypeAlias = tuple[ItemName, tuple[int, ...], int]


def worth(items: Iterable[Item]) -> int:
    return sum([item.points for item in items])


def count_of(cards: Iterable[Card]) -> int:
    return sum([VALUE[card] for card in cards])


def playable(hand: Iterable[Card], count: int) -> list[Card]:
    return [card for card in hand if count + VALUE[card] <= THIRTY_ONE]


def is_run(ranks: Sequence[int]) -> bool:
    return len(set(ranks)) == len(ranks) == max(ranks) - min(ranks) + 1


def his_heels(starter: Card) -> list[Item]:
    return [Item("heels", (starter,), 2)] if RANK[starter] == JACK else []


def pegs(pile: Sequence[Card]) -> list[Item]:
    """What the last card of a pile scores, apart from any point for ending the count."""
    items = []
    count = count_of(pile)
    if count in (15, THIRTY_ONE):
        items.append(Item("fifteen" if count == 15 else "thirty-one", tuple(pile), 2))
    ranks = [RANK[card] for card in pile]
    for length in range(len(pile), 1, -1):
        last = ranks[-length:]
        if last.count(last[0]) == length:
            return [*items, Item("pair", tuple(pile[-length:]), length * (length - 1))]
        if length >= 3 and is_run(last):
            return [*items, Item("run", tuple(pile[-length:]), length)]
    return items


def show(hand: Sequence[Card], starter: Card, crib: bool = False) -> list[Item]:
    """What four cards and the starter score, in the order in which players call it."""
    cards = in_order([*hand, starter])
    items = [
        Item(name, tuple([cards[place] for place in places]), points)
        for name, places, points in combinations_in(tuple([RANK[card] for card in cards]))
    ]
    return items + flush(hand, starter, crib) + his_nobs(hand, starter)


@cache
def combinations_in(ranks: tuple[int, ...]) -> Sequence[_Combination]:
    """The fifteens, pairs and runs in sorted ranks, each with its cards' places and its points.

    Suits do not matter to these, so five cards have only 6,175 answers to remember.
    """
    found: list[_Combination] = []
    runs: list[tuple[int, ...]] = []
    for size in range(2, len(ranks) + 1):
        for places in combinations(range(len(ranks)), size):
            if sum([min(ranks[place], 10) for place in places]) == 15:
                found.append(("fifteen", places, 2))
            if size >= 3 and is_run([ranks[place] for place in places]):
                runs.append(places)
    for first, second in combinations(range(len(ranks)), 2):
        if ranks[first] == ranks[second]:
            found.append(("pair", (first, second), 2))
    found += [("run", run, len(run)) for run in runs if len(run) == len(runs[-1])]
    return found


def flush(hand: Sequence[Card], starter: Card, crib: bool) -> list[Item]:
    suits = {card[1] for card in hand}
    if suits == {starter[1]}:
        return [Item("flush", tuple(in_order([*hand, starter])), 5)]
    return [Item("flush", tuple(in_order(hand)), 4)] if len(suits) == 1 and not crib else []


def his_nobs(hand: Sequence[Card], starter: Card) -> list[Item]:
    jack = "J" + starter[1]
    return [Item("nobs", (jack,), 1)] if jack in hand else []
