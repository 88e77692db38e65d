"""A club novice: keeps the points it can see, takes what is offered, and avoids 5 and 21."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from parlour_engine.games.cribbage.counting import (
    RANK,
    VALUE,
    combinations_in,
    pegs,
    playable,
    worth,
)
from parlour_protocol.cards import Card
from parlour_protocol.games.cribbage import CribbageView
from parlour_protocol.pushes import Prompt

# Sixteen cards count ten, and any of them turns these counts into 15 or 31.
_RISKY_COUNTS = (5, 21)


def decide(prompt: Prompt[CribbageView]) -> str:
    view = prompt.view
    if len(prompt.legal) == 1:
        return prompt.legal[0]
    if view.phase == "discard":
        own_crib = view.dealer == prompt.seat
        throws = combinations(view.hand, 2)
        return "discard " + " ".join(max(throws, key=lambda t: _merit(view.hand, t, own_crib)))
    return "play " + max(playable(view.hand, view.count), key=lambda card: _appeal(card, view))


def _merit(hand: Sequence[Card], throw: Sequence[Card], own_crib: bool) -> float:
    kept = [card for card in hand if card not in throw]
    flush = 4 if kept[0][1] == kept[1][1] == kept[2][1] == kept[3][1] else 0
    crib = _promise((RANK[throw[0]], RANK[throw[1]]))
    return _points(tuple([RANK[card] for card in kept])) + flush + (crib if own_crib else -crib)


@cache
def _points(ranks: tuple[int, ...]) -> int:
    return sum(points for _, _, points in combinations_in(ranks))


@cache
def _promise(ranks: tuple[int, int]) -> float:
    """What two cards bring to a crib: their points, and a little for a five or for touching."""
    return _points(ranks) + 1.5 * ranks.count(5) + 0.5 * (ranks[1] - ranks[0] == 1)


def _appeal(card: Card, view: CribbageView) -> tuple[int, bool, bool, int]:
    """Points first, then safety, then a lead too low to be made 15, then the highest card."""
    count = view.count + VALUE[card]
    points = worth(pegs([*(played for _, played in view.pile), card]))
    return points, count not in _RISKY_COUNTS, count < 5, VALUE[card]
