"""What the instinct sees: only what the seat on play could know, never another's hand.

Facts come in groups of four, and a group has a row of weights for every mix of their values.
"""

from math import prod
from typing import NamedTuple, TypeAlias

from parlour_bots.bits import lowest_bit, size
from parlour_bots.compiled import given_constants, inner
from parlour_bots.hearts.deals import (
    ALL_HEARTS,
    CLUBS,
    DIAMONDS,
    HEARTS,
    OVER_JACK,
    OVER_QUEEN,
    PACK,
    QUEEN,
    SPADES,
    SUIT,
    Deal,
    over,
    under,
)

Facts: TypeAlias = tuple[int, int, int, int, int]
"""A group's first row, and how many values each of its facts has."""

_groups: list[Facts] = []


def _rows_so_far() -> int:
    return 1 + sum(prod(group[1:]) for group in _groups)


def _facts(a: int, b: int, c: int, d: int) -> Facts:
    """Sets rows aside for four facts with so many values each. The last value means "or more"."""
    _groups.append((_rows_so_far(), a, b, c, d))
    return _groups[-1]


@given_constants
def row(facts: Facts, a: int, b: int, c: int, d: int) -> int:
    first, _, bs, cs, ds = facts
    return first + ((a * bs + min(b, bs - 1)) * cs + min(c, cs - 1)) * ds + min(d, ds - 1)


LEAD, DUCK, DISCARD, PASS, OVERTAKE = range(5)  # Overtaking has a value for each place: 4, 5, 6.
MINE, GONE, IN_TRICK, UNSEEN, PASSED_BEHIND, PASSED_AHEAD = range(6)
NO_POINTS, MY_MOON, SPLIT, SHOOTER_TO_PLAY, SHOOTER_WINNING, SHOOTER_BEATEN = range(6)

_LOW_END = _facts(8, 7, 4, 4)
_HIGH_END = _facts(8, 6, 4, 4)
_STAGE = _facts(6, 13, 2, 1)
_POINTS_GONE = _facts(6, 7, 2, 2)
_TRICK = _facts(4, 4, 3, 4)
_QUEEN = _facts(6, 4, 3, 3)
_JACK = _facts(6, 4, 4, 3)
_CARD = _facts(4, 61, 1, 1)
_HEIGHT = _facts(7, 8, 8, 1)
_LENGTH = _facts(7, 4, 6, 4)
_VOIDS = _facts(7, 4, 9, 3)
_HOLDING = _facts(7, 4, 4, 4)
_DANGER = _facts(7, 8, 6, 2)
_MOON = _facts(7, 8, 6, 2)
_PRIZE = _facts(7, 8, 4, 3)
ROWS = _rows_so_far()


class Outlook(NamedTuple):
    """What the seat on play knows that is the same for all of its cards."""

    hand: int
    unseen: int
    place: int
    """How many cards are in the trick."""
    queen: int
    jack: int
    moon: int


@given_constants
def _whereabouts(deal: Deal, card: int) -> int:
    """Where the seat on play knows the queen or the jack to be."""
    if deal.hands[deal.turn] & card:
        return MINE
    if deal.trick & card:
        return IN_TRICK
    if not card & ~deal.gone:
        return GONE
    if deal.passing or not deal.passed[deal.turn] & card:
        return UNSEEN
    return PASSED_AHEAD if deal.along + size(deal.trick) < 4 else PASSED_BEHIND


@inner
def _moon(deal: Deal) -> int:
    if size(deal.takers) != 1:
        return SPLIT if deal.takers else NO_POINTS
    shooter = lowest_bit(deal.takers)
    if shooter == deal.turn:
        return MY_MOON
    if (shooter - deal.turn) % 4 + size(deal.trick) < 4:
        return SHOOTER_TO_PLAY
    return SHOOTER_WINNING if shooter == deal.winner else SHOOTER_BEATEN


@inner
def look(deal: Deal) -> Outlook:
    hand = deal.hands[deal.turn]
    unseen = PACK & ~(hand | deal.gone | deal.trick)
    queen, jack = _whereabouts(deal, QUEEN), _whereabouts(deal, deal.jack)
    return Outlook(hand, unseen, size(deal.trick), queen, jack, _moon(deal))


@given_constants
def _suit_rows(hand: int, unseen: int, suit: int, passing: int) -> tuple[int, int]:
    """How well a holding can lose tricks, and how well it can win them."""
    mine, theirs = hand >> 16 * suit & SUIT, unseen >> 16 * suit & SUIT
    kind, losers = suit + 4 * passing, size(mine) - over(mine, theirs)
    return (
        row(_LOW_END, kind, size(mine), under(theirs, mine), under(theirs, mine & mine - 1) >> 1),
        row(_HIGH_END, kind, size(theirs) + 1 >> 1, over(theirs, mine), losers),
    )


@inner
def situation_rows(deal: Deal, outlook: Outlook) -> tuple[int, ...]:
    hand, unseen, place, queen, jack, moon = outlook
    led = deal.best >> 4 if place else deal.along * deal.passing
    beaters = size(unseen & SUIT << 16 * led & -1 << deal.best) if place else 0
    hearts_gone = size(deal.gone & ALL_HEARTS) + 1 >> 1
    return (
        _suit_rows(hand, unseen, CLUBS, deal.passing)
        + _suit_rows(hand, unseen, DIAMONDS, deal.passing)
        + _suit_rows(hand, unseen, HEARTS, deal.passing)
        + _suit_rows(hand, unseen, SPADES, deal.passing)
    ) + (
        row(_STAGE, moon, deal.tricks, place, 0),
        row(_POINTS_GONE, moon, hearts_gone, size(deal.gone & QUEEN), deal.broken),
        row(_TRICK, place, led, size(deal.trick & ALL_HEARTS), beaters),
        row(_QUEEN, queen, place, size(hand & OVER_QUEEN), size(unseen & OVER_QUEEN)),
        row(_JACK, jack, place, size(unseen & OVER_JACK), size(hand & OVER_JACK)),
    )


@inner
def card_rows(deal: Deal, outlook: Outlook, card: int) -> tuple[int, ...]:
    hand, unseen, place, queen, jack, moon = outlook
    suit, bit = card >> 4, 1 << card
    following = DUCK if card < deal.best else OVERTAKE + place - 1
    stance = (following if suit == deal.best >> 4 else DISCARD) if place else PASS * deal.passing
    mine, theirs = hand >> 16 * suit & SUIT, unseen >> 16 * suit & SUIT
    below = size(theirs & (1 << (card & 15)) - 1)
    above, floor, ceiling = size(theirs) - below, under(theirs, mine), over(theirs, mine)
    # The four suits, then the queen, the jack, and the cards that could catch each.
    kind = 4 if bit == QUEEN else 5 if bit == deal.jack else suit
    kind = 6 if bit & OVER_QUEEN else 7 if bit & 0b1110 * deal.jack else kind
    still_to_play = 0x11 * (0b111 >> place) << deal.turn + 1 >> 4 & 0xF
    return (
        row(_CARD, stance if stance < OVERTAKE else DUCK, card, 0, 0),
        row(_HEIGHT, stance, below, above, 0),
        row(_LENGTH, stance, suit, size(mine) - 1, (below == floor) + 2 * (above == ceiling)),
        row(_VOIDS, stance, suit, size(theirs), size(deal.voids >> 4 * suit & still_to_play)),
        row(_HOLDING, stance, floor, ceiling, size(mine) - over(mine, theirs)),
        row(_DANGER, stance, kind, queen, deal.tricks),
        row(_MOON, stance, kind, moon, above),
        row(_PRIZE, stance, kind, jack, size(deal.trick & ALL_HEARTS)),
    )
