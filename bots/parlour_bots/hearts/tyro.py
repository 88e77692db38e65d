"""A novice at hearts, who plays by rules of thumb.

It passes its dangerous cards, leads low, leads spades to force out the queen, ducks when it can,
and throws its worst card when it cannot follow. It never tries for the moon, or to stop one.
"""

from collections.abc import Sequence

from parlour_engine.games.hearts.tricks import (
    JACK_OF_DIAMONDS,
    QUEEN_OF_SPADES,
    SEATS,
    trick_points,
)
from parlour_protocol.cards import Card
from parlour_protocol.games.hearts import LOW_TO_HIGH, HeartsView, in_order
from parlour_protocol.pushes import Prompt

_QUEEN_CATCHERS = ("KS", "AS")
_JACK_AND_CATCHERS = (JACK_OF_DIAMONDS, "QD", "KD", "AD")


def decide(prompt: Prompt[HeartsView]) -> str:
    view = prompt.view
    if view.phase == "pass":
        worst = sorted(view.hand, key=lambda card: _danger(card, view))[-3:]
        return " ".join(["pass", *in_order(worst)])
    cards = [action.removeprefix("play ") for action in prompt.legal]
    if not view.trick:
        return "play " + min(cards, key=lambda card: _risk_of_leading(card, view))
    if cards[0][1] == view.trick[0][1][1]:
        return "play " + _follow(cards, view)
    return "play " + max(cards, key=lambda card: _danger(card, view))


def _rank(card: Card) -> int:
    return LOW_TO_HIGH.index(card[0])


def _is_unplayed(card: Card, view: HeartsView) -> bool:
    return all(card != played for trick in (*view.tricks, view.trick) for _, played in trick)


def _danger(card: Card, view: HeartsView) -> int:
    """How much it wants to get rid of the card, on the scale of the ranks."""
    if card == QUEEN_OF_SPADES:
        return 30
    if view.options.jack and card in _JACK_AND_CATCHERS and _is_unplayed(JACK_OF_DIAMONDS, view):
        return -20 if card == JACK_OF_DIAMONDS else -10
    if card[1] == "S" and _is_unplayed(QUEEN_OF_SPADES, view):
        return 20 if card in _QUEEN_CATCHERS else -1
    return _rank(card) + 2 * (card[1] == "H")


def _risk_of_leading(card: Card, view: HeartsView) -> int:
    if card == QUEEN_OF_SPADES:
        return 30
    if card == JACK_OF_DIAMONDS and view.options.jack:
        return 15
    if card[1] == "S" and _is_unplayed(QUEEN_OF_SPADES, view):
        exposed = any(high in view.hand for high in (QUEEN_OF_SPADES, *_QUEEN_CATCHERS))
        return _rank(card) + 10 if exposed else -1
    return _rank(card)


def _follow(cards: Sequence[Card], view: HeartsView) -> Card:
    """`cards` are of the suit led, from low to high."""
    to_beat = max(_rank(card) for _, card in view.trick if card[1] == cards[0][1])
    ducks = [card for card in cards if _rank(card) < to_beat]
    if QUEEN_OF_SPADES in ducks:
        return QUEEN_OF_SPADES
    last = len(view.trick) == SEATS - 1
    points = trick_points(view.trick, view.options)
    if view.options.jack and JACK_OF_DIAMONDS in cards:
        if last and JACK_OF_DIAMONDS not in ducks and points < 10:
            return JACK_OF_DIAMONDS
        cards = [card for card in cards if card != JACK_OF_DIAMONDS] or cards
    cards = [card for card in cards if card != QUEEN_OF_SPADES] or cards
    if points < 0 or not view.tricks or (last and points == 0):
        return cards[-1]
    return max(set(ducks) & set(cards), key=_rank, default=cards[-1] if last else cards[0])
