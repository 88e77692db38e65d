"""Set positions in hearts, written as a player would note them."""

import re
from random import Random

from parlour_engine.chance import Chance
from parlour_engine.games.hearts import Hearts
from parlour_engine.games.hearts.tricks import PASSES, breaks_hearts, trick_points
from parlour_protocol.cards import first_repeat
from parlour_protocol.games.hearts import (
    LOW_TO_HIGH,
    HeartsOptions,
    HeartsView,
    in_order,
    trick_winner,
)
from parlour_protocol.pushes import Prompt


def position(hand, played="", *, passed="", received="", to="hold", scores=(0, 0, 0, 0), **options):
    """Seat 0's prompt, with `hand` left, after `played` has gone round from the two of clubs."""
    options, cards = HeartsOptions(**options), played.replace(",", " ").split()
    *tricks, trick = _tricks(cards)
    points = [0] * 4
    for taken in tricks:
        points[trick_winner(taken)] += trick_points(taken, options)
    assert len(hand.split()) + len(tricks) == 13
    assert not first_repeat(hand.split() + cards)
    view = HeartsView(
        options=options,
        phase="pass" if to != "hold" and not passed else "play",
        deal=list(PASSES).index(to) + 1,
        direction=to,
        hand=in_order(hand.split()),
        passed=passed.split(),
        received=received.split(),
        trick=trick,
        tricks=tricks,
        hearts_broken=any(breaks_hearts(card, options) for card in cards),
        points=points,
        scores=scores,
    )
    legal = Hearts.imagine(view, 0, Chance("position", ())).legal(0)
    return Prompt("test", "hearts", 0, 1, view, legal, None)


def positions(count, hand, played="", *, passed="", **others):
    """So many positions of one kind. `2-9H*3` is three hearts drawn from the two to the nine."""
    notes = f"{hand} | {played.replace(',', ' ')} | {passed}"
    for seed in range(count):
        drawn_hand, drawn_played, drawn_passed = _draw(notes, Random(seed)).split("|")
        yield position(drawn_hand, drawn_played, passed=drawn_passed.strip(), **others)


def _draw(notes, luck):
    used = set(notes.split())

    def cards_for(match):
        low, high, suit, count = match.groups(default="1")
        ranks = LOW_TO_HIGH[LOW_TO_HIGH.index(low) : LOW_TO_HIGH.index(high) + 1]
        cards = luck.sample([rank + suit for rank in ranks if rank + suit not in used], int(count))
        used.update(cards)
        return " ".join(cards)

    return re.sub(r"(\w)-(\w)(\w)(?:\*(\d))?", cards_for, notes)


def _tricks(cards):
    """Numbers the seats so that seat 0 is next. The last trick is the unfinished one."""
    tricks, leader = [], 0
    for start in range(0, len(cards) + 1, 4):
        trick = [(leader + place, card) for place, card in enumerate(cards[start : start + 4])]
        tricks.append(trick)
        leader = trick_winner(trick) if len(trick) == 4 else leader + len(trick)
    return [[((seat - leader) % 4, card) for seat, card in trick] for trick in tricks]
