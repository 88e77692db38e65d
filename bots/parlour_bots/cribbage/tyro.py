"""A novice: keeps the points that it can see, pegs when it can, and avoids counts of 5 and 21."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from parlour_bots.cribbage.claims import true_claim
from parlour_engine.games.cribbage.counting import (
    RANK,
    VALUE,
    combinations_in,
    playable,
    ranks_of,
    scores_in_play,
)
from parlour_protocol.cards import Card
from parlour_protocol.games.cribbage import CribbageView
from parlour_protocol.pushes import Prompt

# Sixteen cards count ten, and any of them turns these counts into 15 or 31.
_RISKY_COUNTS = (5, 21)


def decide(prompt: Prompt[CribbageView]) -> str:
    view = prompt.view
    if view.showing:
        return true_claim(view)
    if len(prompt.legal) == 1:
        return prompt.legal[0]
    if view.phase == "discard":
        values = _discard_values(view.hand, own_crib=view.dealer == prompt.seat)
        return prompt.legal[values.index(max(values))]
    pile = [RANK[card] for _, card in view.pile]
    cards = playable(view.hand, view.count)
    return "play " + max(
        cards, key=lambda card: _play_priority(card, pile, view.count + VALUE[card])
    )


def _discard_values(hand: Sequence[Card], own_crib: bool) -> list[float]:
    """What each discard seems to be worth, in the order of `legal`."""
    ranks, suits = ranks_of(hand), [card[1] for card in hand]
    keeps = zip(combinations(ranks, 4), combinations(suits, 4), strict=True)
    in_hand = [_points(kept) + 4 * (len(set(kept_suits)) == 1) for kept, kept_suits in keeps]
    # The first two cards are thrown when the last four are kept, and so on.
    splits = zip(reversed(in_hand), map(_crib_value, combinations(ranks, 2)), strict=True)
    return [kept + thrown if own_crib else kept - thrown for kept, thrown in splits]


@cache
def _points(ranks: tuple[int, ...]) -> int:
    return sum(points for _, _, points in combinations_in(ranks))


@cache
def _crib_value(ranks: tuple[int, int]) -> float:
    """What two cards bring to a crib: their points, and a little for a five or for touching."""
    return _points(ranks) + 1.5 * ranks.count(5) + 0.5 * (ranks[1] - ranks[0] == 1)


def _play_priority(card: Card, pile: Sequence[int], count: int) -> tuple[int, bool, bool, int]:
    """Points first, then safety, then a lead too low to be made 15, then the highest card."""
    points = sum([points for _, _, points in scores_in_play((*pile, RANK[card]))])
    return points, count not in _RISKY_COUNTS, count < 5, VALUE[card]
