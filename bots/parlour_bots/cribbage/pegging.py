"""Weighing the cards that can be played: what the other may hold, and what each card leads to."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np
from attrs import frozen

from parlour_bots.cribbage import search
from parlour_bots.cribbage.discards import crib_spreads
from parlour_bots.cribbage.hands import (
    DISTINCT,
    FIRST,
    FOURS,
    HANDS,
    POINTS,
    RANKS,
    SHOW_SCORES,
    WITH,
    Floats,
    number_of,
    rank_of,
    share_possible,
)
from parlour_bots.cribbage.lore import LONGEST_GAME, NO_LEAD, Lore
from parlour_bots.cribbage.race import POINT, Race, before_i_show, before_other_shows
from parlour_bots.cribbage.search import MOST_PEGGED, Field, Node
from parlour_engine.games.cribbage.counting import THIRTY_ONE, VALUE, playable, show, worth
from parlour_engine.games.cribbage.hidden_cards import (
    cards_played,
    lowest_value_held,
    said_go,
    unseen_cards,
)
from parlour_protocol.cards import Card
from parlour_protocol.games.cribbage import GO, CribbageView, in_order

# The opening lead is by far the dearest search, so it is looked up until somebody is this near the
# game hole. From there on single points matter, and not just averages.
_HOME_STRAIGHT = 20
# What holds for a whole deal is worked out at its first card, for this many tables at once.
_DEALS_REMEMBERED = 256
_LOWEST_VALUE = np.minimum(DISTINCT[:, 0] + 1, 10)


@frozen
class Play:
    """`pegging` is what I and the other can expect from here on, this card included."""

    card: Card
    chance: float
    pegging: tuple[float, float]

    @property
    def net(self) -> float:
        return self.pegging[0] - self.pegging[1]


@frozen
class Choice:
    """A card that was played, and all that its player's habits would have gone by."""

    rank: int
    pile: int
    count: int
    answerable: bool


def weigh_plays(view: CribbageView, seat: int, race: Race) -> list[Play]:
    """One card of each rank that fits, best first."""
    assert view.starter
    cards = {rank_of(card): card for card in reversed(playable(view.hand, view.count))}
    chances = _after_pegging(view, seat, view.starter, race)
    if view.played or min(race.need, race.other_need) <= _HOME_STRAIGHT:
        field = new_field(race.lore, other_hands(view, seat, race.lore), chances)
        shows = POINTS[:, rank_of(view.starter)].copy()
        field = field._replace(other_shows=shows, need=race.need, other_need=race.other_need)
        plays = [_search(view, seat, card, field) for card in cards.values()]
    else:
        plays = _look_up_leads(view.hand, [cards[rank] for rank in sorted(cards)], chances, race)
    return sorted(plays, key=lambda play: -play.chance - POINT * play.net)


def other_hands(view: CribbageView, seat: int, lore: Lore) -> Floats:
    """The chance that each numbered hand is what the other player still holds."""
    other = 1 - seat
    played = cards_played(view, other)
    dealt = _possible_keeps(frozenset([*unseen_cards(view), *played]))
    weights = np.zeros(len(HANDS))
    weights[FOURS] = lore.keeps[int(view.dealer == other)] * dealt
    for holds, choice in zip((4, 3, 2, 1), choices_of(view, other), strict=False):
        rests = slice(FIRST[holds - 1], FIRST[holds])
        hands = WITH[rests, choice.rank]
        if holds == 4:
            lead = choice.pile - 1 if choice.pile else NO_LEAD
            chances = lore.openings[lead, hands - FOURS.start, choice.rank]
        else:
            odds = np.zeros(RANKS + 1)
            # What the other needed to win at the time is not in the view.
            situation = choice.pile, choice.count, choice.answerable, LONGEST_GAME
            search.fill_odds(odds, lore.habits, *situation)
            chances = odds[choice.rank] / odds[DISTINCT[hands]].sum(axis=1)
        weights[rests] = weights[hands] * chances
        weights[rests.stop :] = 0
    if len(played) < 4:
        weights *= lowest_value_held(view, other) <= _LOWEST_VALUE
    return weights / float(weights.sum())


def choices_of(view: CribbageView, seat: int) -> Iterator[Choice]:
    """The cards that a seat has played in this deal."""
    pile, count, answers_left, last_player = 0, 0, 4, None
    for player, card in view.played:
        if card == GO:
            continue
        if count + VALUE[card] > THIRTY_ONE:
            pile, count, last_player = 0, 0, None
        if player == seat:
            yield Choice(rank_of(card), pile, count, answers_left > 0 and last_player != seat)
        else:
            answers_left -= 1
        pile, count, last_player = pile << 4 | rank_of(card) + 1, count + VALUE[card], player


def new_field(lore: Lore, weights: Floats, chances: Floats) -> Field:
    """For a search that takes no notice of the shows, or of the game hole."""
    room, odds = np.empty((search.DEEPEST, len(HANDS))), np.zeros((search.DEEPEST, RANKS + 1))
    room[0] = weights
    no_shows, far = np.zeros(len(POINTS), np.int64), LONGEST_GAME
    return Field(chances, no_shows, far, far, lore.habits, lore.openings, room, odds)


def outlook(
    field: Field,
    card: int,
    rest: Iterable[int],
    pile: Sequence[int],
    other_played: Sequence[int],
    other_said_go: bool = False,
) -> search.Outlook:
    """What follows if I play a card of this rank, and keep the `rest`."""
    count = sum(map(search.value_of, pile))
    node = Node(
        pile=packed([*pile, card]),
        count_=count + search.value_of(card),
        hand=packed(sorted(rest)),
        other_played=number_of(other_played),
        other_holds=4 - len(other_played),
        my_turn=False,
        i_played_last=True,
        other_said_go=other_said_go,
        pegged=search.pegs(search.pegs_by_rank(packed(pile), count), card),
        other_pegged=0,
    )
    return search.explore(node, 0, 1.0, field)


def packed(ranks: Iterable[int]) -> int:
    number = 0
    for rank in ranks:
        number = number << 4 | rank + 1
    return number


def risk_of_reply(view: CribbageView, seat: int, card: Card, lore: Lore) -> float:
    """The chance that the other holds a card that would peg on this one."""
    pile = packed(map(rank_of, [*(played for _, played in view.pile), card]))
    count = view.count + VALUE[card]
    fitting = [rank for rank in range(RANKS) if count + search.value_of(rank) <= THIRTY_ONE]
    scoring = [rank for rank in fitting if search.pegs(search.pegs_by_rank(pile, count), rank)]
    return float(other_hands(view, seat, lore) @ np.isin(DISTINCT, scoring).any(axis=1))


def _after_pegging(view: CribbageView, seat: int, starter: Card, race: Race) -> Floats:
    """The chances by what I peg, and by what the other pegs and shows in hand."""
    kept = tuple(in_order([*view.hand, *cards_played(view, seat)]))
    banked, crib = _shows(kept, tuple(view.discarded), starter, race.dealing, race.lore)
    rows, columns, more = MOST_PEGGED, MOST_PEGGED + SHOW_SCORES, SHOW_SCORES - 1
    if race.dealing:
        return before_i_show(race.after_deal(rows + more, columns, banked), crib).copy()
    return before_other_shows(race.after_deal(rows, columns + more, banked), crib)


@lru_cache(maxsize=_DEALS_REMEMBERED)
def _shows(
    kept: tuple[Card, ...], thrown: tuple[Card, ...], starter: Card, dealing: bool, lore: Lore
) -> tuple[int, Floats]:
    """What my hand is worth, and how likely the crib is to be worth each score."""
    cribs = crib_spreads([thrown], [*kept, *thrown], [starter], lore.throws[int(not dealing)])
    return worth(show(kept, starter)), cribs[0, 0]


@lru_cache(maxsize=_DEALS_REMEMBERED)
def _possible_keeps(cards: frozenset[Card]) -> Floats:
    return share_possible(cards, FOURS)


def _search(view: CribbageView, seat: int, card: Card, field: Field) -> Play:
    rest = [rank_of(held) for held in view.hand if held != card]
    pile = [rank_of(played) for _, played in view.pile]
    others = [rank_of(played) for played in cards_played(view, 1 - seat)]
    stuck = 1 - seat in said_go(view)
    chance, pegged, other_pegged = outlook(field, rank_of(card), rest, pile, others, stuck)
    return Play(card, chance, (pegged, other_pegged))


def _look_up_leads(
    hand: Sequence[Card], leads: Sequence[Card], chances: Floats, race: Race
) -> list[Play]:
    pegging = race.lore.lead_pegging[number_of(map(rank_of, hand)) - FOURS.start, : len(leads)]
    wins = race.before_pegging(before_other_shows(chances, race.lore.shows[1]), pegging)
    return list(map(Play, leads, wins.tolist(), map(tuple, pegging.tolist())))
