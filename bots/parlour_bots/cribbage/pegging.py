"""Ranks the cards that can be played, from what the opponent may hold and what each leads to."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np
from attrs import frozen

from parlour_bots.cribbage import pegging_search, pile_points
from parlour_bots.cribbage.discards import crib_distributions
from parlour_bots.cribbage.hand_numbering import (
    DISTINCT_RANKS,
    FIRST_OF_SIZE,
    FOUR_CARDS,
    HANDS,
    RANK_POINTS,
    RANKS,
    SHOW_SCORES,
    WITH_RANK,
    Floats,
    number_of,
    rank_of,
    share_possible,
)
from parlour_bots.cribbage.learned_tables import LONGEST_GAME, NO_LEAD, LearnedTables
from parlour_bots.cribbage.pegging_search import MAX_PEGGED, Node, SearchContext
from parlour_bots.cribbage.win_chances import (
    POINT_WEIGHT,
    Standing,
    before_i_show,
    before_other_shows,
)
from parlour_bots.ties import best_first
from parlour_engine.games.cribbage.counting import THIRTY_ONE, VALUE, playable, show, worth
from parlour_engine.games.cribbage.hidden_cards import (
    cards_played,
    lowest_value_held,
    said_go,
    unseen_cards,
)
from parlour_protocol.cards import Card
from parlour_protocol.games.cribbage import GO, CribbageView, in_order

# The opening lead is by far the slowest search, so it is looked up until somebody needs this many
# points or fewer. From there on single points matter, and not just averages.
_ENDGAME_POINTS = 20
# What holds for a whole deal is worked out at its first card, and cached for this many deals.
_DEALS_REMEMBERED = 256
_LOWEST_VALUE = np.minimum(DISTINCT_RANKS[:, 0] + 1, 10)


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
    """A card that was played, and the situation in which its player chose it."""

    rank: int
    pile: int
    count: int
    answerable: bool


def rank_plays(
    view: CribbageView, seat: int, standing: Standing, hurried: bool = False
) -> list[Play]:
    """One card of each rank that fits, best first. In a hurry, a lead is always looked up."""
    assert view.starter
    cards = {rank_of(card): card for card in reversed(playable(view.hand, view.count))}
    chances = _after_pegging(view, seat, view.starter, standing)
    is_endgame = min(standing.need, standing.other_need) <= _ENDGAME_POINTS
    if view.played or (is_endgame and not hurried):
        context = _context(view, seat, view.starter, standing, chances)
        plays = [_search(view, seat, card, context) for card in cards.values()]
    else:
        plays = _look_up_leads(
            view.hand, [cards[rank] for rank in sorted(cards)], chances, standing
        )
    return best_first(plays, lambda play: play.chance + POINT_WEIGHT * play.net)


def chance_after_go(view: CribbageView, seat: int, standing: Standing) -> float:
    assert view.starter
    chances = _after_pegging(view, seat, view.starter, standing)
    others = [rank_of(played) for played in cards_played(view, 1 - seat)]
    node = Node(
        pile=packed(rank_of(played) for _, played in view.pile),
        count_=view.count,
        hand=packed(sorted(map(rank_of, view.hand))),
        other_played=number_of(others),
        other_holds=4 - len(others),
        my_turn=True,
        i_played_last=view.pile[-1][0] == seat,
        other_said_go=1 - seat in said_go(view),
        pegged=0,
        other_pegged=0,
    )
    context = _context(view, seat, view.starter, standing, chances)
    return pegging_search.explore(node, 0, 1.0, context)[0]


def other_hands(view: CribbageView, seat: int, learned: LearnedTables) -> Floats:
    """The chance that each numbered hand is what the other player still holds."""
    other = 1 - seat
    played = cards_played(view, other)
    dealt = _possible_keeps(frozenset([*unseen_cards(view), *played]))
    weights = np.zeros(len(HANDS))
    weights[FOUR_CARDS] = learned.keeps[int(view.dealer == other)] * dealt
    for holds, choice in zip((4, 3, 2, 1), choices_of(view, other), strict=False):
        rests = slice(FIRST_OF_SIZE[holds - 1], FIRST_OF_SIZE[holds])
        hands = WITH_RANK[rests, choice.rank]
        if holds == 4:
            lead = choice.pile - 1 if choice.pile else NO_LEAD
            chances = learned.openings[lead, hands - FOUR_CARDS.start, choice.rank]
        else:
            odds = np.zeros(RANKS + 1)
            # What the other needed to win at the time is not in the view.
            situation = choice.pile, choice.count, choice.answerable, LONGEST_GAME
            pegging_search.fill_odds(odds, learned.feature_odds, *situation)
            chances = odds[choice.rank] / odds[DISTINCT_RANKS[hands]].sum(axis=1)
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


def new_context(learned: LearnedTables, weights: Floats, chances: Floats) -> SearchContext:
    """A context for a search that ignores the shows, and the end of the game."""
    by_depth = np.empty((pegging_search.MAX_DEPTH, len(HANDS)))
    odds = np.zeros((pegging_search.MAX_DEPTH, RANKS + 1))
    by_depth[0] = weights
    no_shows, far = np.zeros(len(RANK_POINTS), np.int64), LONGEST_GAME
    return SearchContext(
        chances, no_shows, far, far, learned.feature_odds, learned.openings, by_depth, odds
    )


def expectation(
    context: SearchContext,
    card: int,
    rest: Iterable[int],
    pile: Sequence[int],
    other_played: Sequence[int],
    other_said_go: bool = False,
) -> pegging_search.Expectation:
    """The expected result if I play a card of this rank, and keep the `rest`."""
    count = sum(map(pile_points.value_of, pile))
    node = Node(
        pile=packed([*pile, card]),
        count_=count + pile_points.value_of(card),
        hand=packed(sorted(rest)),
        other_played=number_of(other_played),
        other_holds=4 - len(other_played),
        my_turn=False,
        i_played_last=True,
        other_said_go=other_said_go,
        pegged=pile_points.pegs(pile_points.pegs_by_rank(packed(pile), count), card),
        other_pegged=0,
    )
    return pegging_search.explore(node, 0, 1.0, context)


def packed(ranks: Iterable[int]) -> int:
    number = 0
    for rank in ranks:
        number = number << 4 | rank + 1
    return number


def risk_of_reply(view: CribbageView, seat: int, card: Card, learned: LearnedTables) -> float:
    """The chance that the other holds a card that would peg on this one."""
    pile = packed(map(rank_of, [*(played for _, played in view.pile), card]))
    count = view.count + VALUE[card]
    fitting = [rank for rank in range(RANKS) if count + pile_points.value_of(rank) <= THIRTY_ONE]
    scoring = [
        rank for rank in fitting if pile_points.pegs(pile_points.pegs_by_rank(pile, count), rank)
    ]
    return float(other_hands(view, seat, learned) @ np.isin(DISTINCT_RANKS, scoring).any(axis=1))


def _context(
    view: CribbageView, seat: int, starter: Card, standing: Standing, chances: Floats
) -> SearchContext:
    context = new_context(standing.learned, other_hands(view, seat, standing.learned), chances)
    shows = RANK_POINTS[:, rank_of(starter)].copy()
    return context._replace(other_shows=shows, need=standing.need, other_need=standing.other_need)


def _after_pegging(view: CribbageView, seat: int, starter: Card, standing: Standing) -> Floats:
    """The chances by what I peg, and by what the other pegs and shows in hand."""
    banked, crib = own_shows(view, seat, starter, standing)
    rows, columns, more = MAX_PEGGED, MAX_PEGGED + SHOW_SCORES, SHOW_SCORES - 1
    if standing.dealing:
        return before_i_show(standing.after_deal(rows + more, columns, banked), crib).copy()
    return before_other_shows(standing.after_deal(rows, columns + more, banked), crib)


def own_shows(
    view: CribbageView, seat: int, starter: Card, standing: Standing
) -> tuple[int, Floats]:
    """What my hand is worth, and how likely the crib is to be worth each score."""
    kept = tuple(in_order([*view.hand, *cards_played(view, seat)]))
    return _shows(kept, tuple(view.discarded), starter, standing.dealing, standing.learned)


@lru_cache(maxsize=_DEALS_REMEMBERED)
def _shows(
    kept: tuple[Card, ...],
    thrown: tuple[Card, ...],
    starter: Card,
    dealing: bool,
    learned: LearnedTables,
) -> tuple[int, Floats]:
    cribs = crib_distributions(
        [thrown], [*kept, *thrown], [starter], learned.throws[int(not dealing)]
    )
    return worth(show(kept, starter)), cribs[0, 0]


@lru_cache(maxsize=_DEALS_REMEMBERED)
def _possible_keeps(cards: frozenset[Card]) -> Floats:
    return share_possible(cards, FOUR_CARDS)


def _search(view: CribbageView, seat: int, card: Card, context: SearchContext) -> Play:
    rest = [rank_of(held) for held in view.hand if held != card]
    pile = [rank_of(played) for _, played in view.pile]
    others = [rank_of(played) for played in cards_played(view, 1 - seat)]
    stuck = 1 - seat in said_go(view)
    chance, pegged, other_pegged = expectation(context, rank_of(card), rest, pile, others, stuck)
    return Play(card, chance, (pegged, other_pegged))


def _look_up_leads(
    hand: Sequence[Card], leads: Sequence[Card], chances: Floats, standing: Standing
) -> list[Play]:
    number = number_of(map(rank_of, hand)) - FOUR_CARDS.start
    pegging = standing.learned.lead_pegging[number, : len(leads)]
    wins = standing.before_pegging(before_other_shows(chances, standing.learned.shows[1]), pegging)
    return list(map(Play, leads, wins.tolist(), map(tuple, pegging.tolist())))
