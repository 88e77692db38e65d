"""A search of the rest of the play, against every hand that the other player may hold.

The tree branches on what both players can see. Each node carries a weight for every hand that the
other may have left, which is the chance of reaching the node with that hand. The other's turn
shares the weights out among the cards that such a player tends to choose; my turn takes the card
that does best over all of them at once. So no choice of mine depends on a hidden card.

"I" is the seat that is searching, and "the other" is its opponent.

A pile, and my hand, are packed four bits to a card, as rank + 1, with the latest card lowest.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numba import types
from numba.extending import register_jitable

from parlour_bots.cribbage.hand_numbering import (
    DISTINCT_RANKS,
    FIRST_OF_SIZE,
    RANKS,
    WITH_RANK,
    Floats,
    Ints,
)
from parlour_bots.cribbage.pile_points import pegs, pegs_by_rank, value_of
from parlour_bots.cribbage.win_chances import POINT_WEIGHT
from parlour_bots.jit import NO_ALLOCATION, jit_cached

MAX_PEGGED = 32
"""More than one player can peg in a deal."""
MAX_DEPTH = 10
"""More times than the other can play a card or say go."""
FEATURE_COUNT = 111

# Nobody overlooks a card that wins the game.
_ODDS_ON_WINNING = 1000.0

# These are compiled into `explore`, and are plain Python to any other caller.
_compiled = register_jitable(**NO_ALLOCATION)

Expectation: TypeAlias = tuple[float, float, float]
"""The chance of winning, my points and the other's, each multiplied by the node's whole weight."""


class SearchContext(NamedTuple):
    """What stays the same throughout a search."""

    chances: Floats
    """By what I peg, and by what the other pegs and then shows in hand."""
    other_shows: Ints
    """What each hand of four is worth with this starter."""
    need: int
    other_need: int
    feature_odds: Floats
    openings: Floats
    weights: Floats
    """A row for each depth. The first is given, and the rest is scratch space."""
    odds: Floats
    """Scratch space for the other's odds on each rank, at each depth."""


class Node(NamedTuple):
    pile: int
    count_: int
    hand: int
    other_played: int
    other_holds: int
    my_turn: bool
    i_played_last: bool
    other_said_go: bool
    pegged: int
    other_pegged: int


@_compiled
def card_features(
    pile: int, count: int, rank: int, points: int, answerable: bool
) -> tuple[int, int, int, int]:
    """Four features of a card, as indexes into `LearnedTables.feature_odds`.

    They are its points, the count that it makes, its rank, and how near it lies to the last card.
    """
    reached = count + value_of(rank)
    near = 0
    if pile and answerable:
        near = 1 + min(abs((pile & 15) - 1 - rank), 5) + 6 * (reached + value_of(rank) <= 31)
    return min(points, 7), 8 + reached + 32 * answerable, 72 + rank + RANKS * (pile == 0), 98 + near


@_compiled
def fill_odds(
    odds: Floats, feature_odds: Floats, pile: int, count: int, answerable: bool, need: int
) -> None:
    """Fills in the odds that the other plays each rank here: 0 for a rank that does not fit."""
    by_rank = pegs_by_rank(pile, count)
    for rank in range(RANKS):
        odds[rank] = 0
        if count + value_of(rank) <= 31:
            points = pegs(by_rank, rank)
            first, second, third, fourth = card_features(pile, count, rank, points, answerable)
            preference = (
                feature_odds[first]
                * feature_odds[second]
                * feature_odds[third]
                * feature_odds[fourth]
            )
            odds[rank] = preference * (_ODDS_ON_WINNING if points >= need else 1.0)


@_compiled
def _after_card(node: Node, rank: int, depth: int, context: SearchContext) -> float:
    """Fills the next row of weights for the other's playing this rank, and returns its sum."""
    weights, odds, holds, total = context.weights, context.odds[depth], node.other_holds, 0.0
    for rest in range(FIRST_OF_SIZE[holds - 1], FIRST_OF_SIZE[holds]):
        hand = WITH_RANK[rest, rank]
        if holds == 4 and context.other_need > 2:
            chance = context.openings[node.pile - 1, hand - FIRST_OF_SIZE[4], rank]
        else:
            total_odds = 0.0
            for place in range(holds):
                total_odds += odds[DISTINCT_RANKS[hand, place]]
            chance = odds[rank] / total_odds
        weights[depth + 1, rest] = weights[depth, hand] * chance
        total += weights[depth + 1, rest]
    return total


@_compiled
def _after_go(node: Node, depth: int, context: SearchContext) -> float:
    total = 0.0
    for hand in range(FIRST_OF_SIZE[node.other_holds], FIRST_OF_SIZE[node.other_holds + 1]):
        stuck = node.count_ + value_of(DISTINCT_RANKS[hand, 0]) > 31
        context.weights[depth + 1, hand] = context.weights[depth, hand] * stuck
        total += context.weights[depth + 1, hand]
    return total


@_compiled
def _two_last_cards(
    count: int, first: int, second: int, now: int, together: int
) -> tuple[int, int]:
    """What two players peg with a last card each, of which the first fits.

    `now` is what the first card pegs, and `together` what the second would if it fitted on top.
    """
    count += value_of(first)
    if count + value_of(second) > 31:
        return now + (count < 31), 1
    return now, together + (count + value_of(second) < 31)


@_compiled
def _last_cards(node: Node, depth: int, context: SearchContext) -> Expectation:
    """The other has one card and I have at most one, so the result needs no more search."""
    pile, count, hand, played, _, my_turn, last, _, pegged, other_pegged = node
    mine, go = hand - 1, int(count < 31)
    mine_fits = hand > 0 and count + value_of(mine) <= 31
    now = pegs_by_rank(pile, count)
    # Two cards make the same fifteen, pair or run, whichever of them is played first.
    together = pegs_by_rank(pile << 4 | hand, count + value_of(mine)) if mine_fits else 0
    afresh = pegs_by_rank(hand, value_of(mine))
    chance = all_mine = all_others = 0.0
    for rank in range(RANKS):
        weight, fits = context.weights[depth, FIRST_OF_SIZE[1] + rank], count + value_of(rank) <= 31
        if not weight:
            continue
        if mine_fits and (my_turn or not fits):
            me, other = _two_last_cards(count, mine, rank, pegs(now, mine), pegs(together, rank))
            me_first = True
        elif fits and hand:
            other, me = _two_last_cards(count, rank, mine, pegs(now, rank), pegs(together, rank))
            me_first = False
        elif fits:
            me, other, me_first = 0, pegs(now, rank) + (count + value_of(rank) < 31), False
        elif hand:
            # Whoever has the go also follows in the new count, and so has the last card too.
            points = go + pegs(afresh, rank) + 1
            me, other, me_first = points * last, points * (not last), last
        else:
            me, other, me_first = go * last, 1 + go * (not last), last
        me, other = pegged + me, other_pegged + other
        if me >= context.need and (me_first or other < context.other_need):
            chance += weight
        elif other < context.other_need:
            shows = context.other_shows[WITH_RANK[played, rank] - FIRST_OF_SIZE[4]]
            chance += weight * context.chances[me, other + shows]
        all_mine, all_others = all_mine + weight * me, all_others + weight * other
    return chance, all_mine, all_others


@_compiled
def _i_play(node: Node, place: int, by_rank: int) -> Node:
    """Plays the card that lies `place` bits up in my hand."""
    pile, count, hand, played, holds, _, _, said_go, pegged, other_pegged = node
    rank = (hand >> place & 15) - 1
    hand = hand >> place + 4 << place | hand & (1 << place) - 1
    pile, count, pegged = pile << 4 | rank + 1, count + value_of(rank), pegged + pegs(by_rank, rank)
    return Node(pile, count, hand, played, holds, False, True, said_go, pegged, other_pegged)


@_compiled
def _other_plays(node: Node, rank: int, by_rank: int) -> Node:
    pile, count, hand, played, holds, _, _, _, pegged, other_pegged = node
    pile, count, played = pile << 4 | rank + 1, count + value_of(rank), WITH_RANK[played, rank]
    other_pegged += pegs(by_rank, rank)
    return Node(pile, count, hand, played, holds - 1, True, False, False, pegged, other_pegged)


@_compiled
def _other_says_go(node: Node) -> Node:
    pile, count, hand, played, holds, _, last, _, pegged, other_pegged = node
    return Node(pile, count, hand, played, holds, True, last, True, pegged, other_pegged)


@_compiled
def _end_count(node: Node) -> Node:
    _, count, hand, played, holds, _, last, _, pegged, other_pegged = node
    pegged += last and count < 31
    other_pegged += not last and count < 31
    return Node(0, 0, hand, played, holds, not last, last, False, pegged, other_pegged)


@_compiled
def _result(node: Node, weight: float, context: SearchContext) -> Expectation:
    """The play is over, or the game is."""
    chance = 1.0 if node.pegged >= context.need else 0.0
    if node.pegged < context.need and node.other_pegged < context.other_need:
        shows = context.other_shows[node.other_played - FIRST_OF_SIZE[4]]
        chance = context.chances[node.pegged, node.other_pegged + shows]
    return weight * chance, weight * node.pegged, weight * node.other_pegged


@_compiled
def _value(expectation: Expectation) -> float:
    return expectation[0] + POINT_WEIGHT * (expectation[1] - expectation[2])


_types: Any = types  # numba does not annotate the ones that are needed here.
_INT, _BOOL, _REAL = _types.int64, _types.boolean, _types.float64
_ROW, _TABLE = _REAL[::1], _REAL[:, ::1]
_NODE = _types.NamedTuple([*[_INT] * 5, *[_BOOL] * 3, _INT, _INT], Node)
_CONTEXT = _types.NamedTuple(
    [_TABLE, _INT[::1], _INT, _INT, _ROW, _REAL[:, :, ::1], _TABLE, _TABLE], SearchContext
)
_SIGNATURE = _types.UniTuple(_REAL, 3)(_NODE, _INT, _REAL, _CONTEXT)


# A function that calls itself can be cached only with its types spelt out, and only if no other
# compiled function stands between its calls: so this one holds both players' turns.
@jit_cached(_SIGNATURE, **NO_ALLOCATION)
def explore(node: Node, depth: int, weight: float, context: SearchContext) -> Expectation:
    pile, count, hand, _, holds, my_turn, i_played_last, other_said_go, _, _ = node
    is_won = node.pegged >= context.need or node.other_pegged >= context.other_need
    if is_won or not (hand or holds or pile):
        return _result(node, weight, context)
    if holds == 1 and hand < 16:
        return _last_cards(node, depth, context)

    by_rank = pegs_by_rank(pile, count)
    other_is_out = holds == 0 or other_said_go or count == 31
    if my_turn or other_is_out:
        best, tried = (-np.inf, 0.0, 0.0), 0
        for place in range(0, 16, 4):
            card = hand >> place & 15
            if card and card != tried and count + value_of(card - 1) <= 31:
                expectation = explore(_i_play(node, place, by_rank), depth, weight, context)
                tried = card
                best = expectation if _value(expectation) > _value(best) else best
        if tried:
            return best
    if other_is_out:
        return explore(_end_count(node), depth, weight, context)

    chance = mine = others = 0.0
    answerable = hand > 0 and (i_played_last or not pile)
    need = context.other_need - node.other_pegged
    fill_odds(context.odds[depth], context.feature_odds, pile, count, answerable, need)
    for rank in range(RANKS + 1):
        if rank == RANKS and count > 21:
            child, share = _other_says_go(node), _after_go(node, depth, context)
        elif context.odds[depth, rank]:
            child = _other_plays(node, rank, by_rank)
            share = _after_card(node, rank, depth, context)
        else:
            continue
        if share:
            more = explore(child, depth + 1, share, context)
            chance, mine, others = chance + more[0], mine + more[1], others + more[2]
    return chance, mine, others
