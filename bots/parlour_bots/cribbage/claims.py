"""Claiming a show, under muggins: rightly, or with the slips that people make."""

from itertools import groupby
from random import Random

from parlour_engine.games.cribbage.counting import show, worth
from parlour_protocol.games.cribbage import BEST_SHOW, CribbageView, Item

# The chances that an item is overlooked, and that it is counted twice. With these, about one show
# in six is wrong, as it was in 675 shows that two people recorded at home.
_OVERLOOKED, _COUNTED_TWICE = 0.075, 0.015


def true_claim(view: CribbageView) -> str:
    return f"claim {worth(_items(view))}"


def careless_claim(view: CribbageView, luck: Random) -> str:
    chances = _OVERLOOKED, 1 - _OVERLOOKED - _COUNTED_TWICE, _COUNTED_TWICE
    points = sum(item.points * luck.choices((0, 1, 2), chances)[0] for item in _items(view))
    return f"claim {min(points, BEST_SHOW)}"


def explain_claim(view: CribbageView) -> str:
    sentences = []
    for name, group in groupby(_items(view), key=lambda item: item.name):
        items = list(group)
        cards = ", ".join(" ".join(item.cards) for item in items)
        sentences.append(
            f"{name.capitalize()}{'s' * (len(items) > 1)} for {worth(items)}: {cards}."
        )
    return " ".join(sentences) or "There is no fifteen, pair, run, flush or nobs here."


def _items(view: CribbageView) -> list[Item]:
    assert view.showing, "a claim is asked for"
    assert view.starter, "the show comes after the starter"
    return show(view.showing.cards, view.starter, view.showing.crib)
