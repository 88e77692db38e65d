"""The policy network's inputs. They hold only what the seat on play knows, never another's hand.

Features come in groups of four. A group has one row of weights for each combination of its values.
"""

from math import prod
from typing import NamedTuple, TypeAlias

from parlour_bots.bits import lowest_bit, popcount
from parlour_bots.hearts.bitboards import (
    ALL_HEARTS,
    CLUBS,
    DIAMONDS,
    HEARTS,
    OVER_JACK,
    OVER_QUEEN,
    PACK,
    QUEEN,
    SPADES,
    SUIT_MASK,
    Deal,
    count_above,
    count_below,
)
from parlour_bots.jit import jit_internal, jit_unspecialised

FeatureGroup: TypeAlias = tuple[int, int, int, int, int]
"""A group's first row, and how many values each of its features has."""

_groups: list[FeatureGroup] = []


def _rows_so_far() -> int:
    return 1 + sum(prod(group[1:]) for group in _groups)


def _new_group(a: int, b: int, c: int, d: int) -> FeatureGroup:
    """Reserves rows for four features with these numbers of values. The last means "or more"."""
    _groups.append((_rows_so_far(), a, b, c, d))
    return _groups[-1]


@jit_unspecialised
def row(group: FeatureGroup, a: int, b: int, c: int, d: int) -> int:
    first, _, bs, cs, ds = group
    return first + ((a * bs + min(b, bs - 1)) * cs + min(c, cs - 1)) * ds + min(d, ds - 1)


LEAD, DUCK, DISCARD, PASS, OVERTAKE = range(5)  # Overtaking has a value for each place: 4, 5, 6.
MINE, GONE, IN_TRICK, UNSEEN, PASSED_BEHIND, PASSED_AHEAD = range(6)
NO_POINTS, MY_MOON, SPLIT, SHOOTER_TO_PLAY, SHOOTER_WINNING, SHOOTER_BEATEN = range(6)

_LOW_END = _new_group(8, 7, 4, 4)
_HIGH_END = _new_group(8, 6, 4, 4)
_TRICK_NUMBER = _new_group(6, 13, 2, 1)
_POINTS_GONE = _new_group(6, 7, 2, 2)
_TRICK = _new_group(4, 4, 3, 4)
_QUEEN = _new_group(6, 4, 3, 3)
_JACK = _new_group(6, 4, 4, 3)
_CARD = _new_group(4, 61, 1, 1)
_RELATIVE_RANK = _new_group(7, 8, 8, 1)
_SUIT_LENGTH = _new_group(7, 4, 6, 4)
_VOIDS = _new_group(7, 4, 9, 3)
_HOLDING = _new_group(7, 4, 4, 4)
_QUEEN_RISK = _new_group(7, 8, 6, 2)
_MOON = _new_group(7, 8, 6, 2)
_JACK_CHANCE = _new_group(7, 8, 4, 3)
ROWS = _rows_so_far()


class SeatKnowledge(NamedTuple):
    """What the seat on play knows that is the same for all of its cards."""

    hand: int
    unseen: int
    place: int
    """How many cards are in the trick."""
    queen: int
    jack: int
    moon: int


@jit_unspecialised
def _location(deal: Deal, card: int) -> int:
    """Where the seat on play knows the queen or the jack to be."""
    if deal.hands[deal.turn] & card:
        return MINE
    if deal.trick & card:
        return IN_TRICK
    if not card & ~deal.gone:
        return GONE
    if deal.passing or not deal.passed[deal.turn] & card:
        return UNSEEN
    return PASSED_AHEAD if deal.pass_offset + popcount(deal.trick) < 4 else PASSED_BEHIND


@jit_internal
def _moon_state(deal: Deal) -> int:
    if popcount(deal.takers) != 1:
        return SPLIT if deal.takers else NO_POINTS
    shooter = lowest_bit(deal.takers)
    if shooter == deal.turn:
        return MY_MOON
    if (shooter - deal.turn) % 4 + popcount(deal.trick) < 4:
        return SHOOTER_TO_PLAY
    return SHOOTER_WINNING if shooter == deal.winner else SHOOTER_BEATEN


@jit_internal
def seat_knowledge(deal: Deal) -> SeatKnowledge:
    hand = deal.hands[deal.turn]
    unseen = PACK & ~(hand | deal.gone | deal.trick)
    queen, jack = _location(deal, QUEEN), _location(deal, deal.jack)
    return SeatKnowledge(hand, unseen, popcount(deal.trick), queen, jack, _moon_state(deal))


@jit_unspecialised
def _suit_rows(hand: int, unseen: int, suit: int, passing: int) -> tuple[int, int]:
    """How well a holding can lose tricks, and how well it can win them."""
    mine, theirs = hand >> 16 * suit & SUIT_MASK, unseen >> 16 * suit & SUIT_MASK
    kind, losers = suit + 4 * passing, popcount(mine) - count_above(mine, theirs)
    return (
        row(
            _LOW_END,
            kind,
            popcount(mine),
            count_below(theirs, mine),
            count_below(theirs, mine & mine - 1) >> 1,
        ),
        row(_HIGH_END, kind, popcount(theirs) + 1 >> 1, count_above(theirs, mine), losers),
    )


@jit_internal
def situation_rows(deal: Deal, knowledge: SeatKnowledge) -> tuple[int, ...]:
    hand, unseen, place, queen, jack, moon = knowledge
    led = deal.best >> 4 if place else deal.pass_offset * deal.passing
    beaters = popcount(unseen & SUIT_MASK << 16 * led & -1 << deal.best) if place else 0
    hearts_gone = popcount(deal.gone & ALL_HEARTS) + 1 >> 1
    return (
        _suit_rows(hand, unseen, CLUBS, deal.passing)
        + _suit_rows(hand, unseen, DIAMONDS, deal.passing)
        + _suit_rows(hand, unseen, HEARTS, deal.passing)
        + _suit_rows(hand, unseen, SPADES, deal.passing)
    ) + (
        row(_TRICK_NUMBER, moon, deal.tricks, place, 0),
        row(_POINTS_GONE, moon, hearts_gone, popcount(deal.gone & QUEEN), deal.broken),
        row(_TRICK, place, led, popcount(deal.trick & ALL_HEARTS), beaters),
        row(_QUEEN, queen, place, popcount(hand & OVER_QUEEN), popcount(unseen & OVER_QUEEN)),
        row(_JACK, jack, place, popcount(unseen & OVER_JACK), popcount(hand & OVER_JACK)),
    )


@jit_internal
def card_rows(deal: Deal, knowledge: SeatKnowledge, card: int) -> tuple[int, ...]:
    hand, unseen, place, queen, jack, moon = knowledge
    suit, bit = card >> 4, 1 << card
    following = DUCK if card < deal.best else OVERTAKE + place - 1
    role = (following if suit == deal.best >> 4 else DISCARD) if place else PASS * deal.passing
    mine, theirs = hand >> 16 * suit & SUIT_MASK, unseen >> 16 * suit & SUIT_MASK
    below = popcount(theirs & (1 << (card & 15)) - 1)
    above = popcount(theirs) - below
    floor = count_below(theirs, mine)
    ceiling = count_above(theirs, mine)
    # The four suits, then the queen, the jack, and the cards that could catch each.
    kind = 4 if bit == QUEEN else 5 if bit == deal.jack else suit
    kind = 6 if bit & OVER_QUEEN else 7 if bit & 0b1110 * deal.jack else kind
    still_to_play = 0x11 * (0b111 >> place) << deal.turn + 1 >> 4 & 0xF
    return (
        row(_CARD, role if role < OVERTAKE else DUCK, card, 0, 0),
        row(_RELATIVE_RANK, role, below, above, 0),
        row(
            _SUIT_LENGTH, role, suit, popcount(mine) - 1, (below == floor) + 2 * (above == ceiling)
        ),
        row(_VOIDS, role, suit, popcount(theirs), popcount(deal.voids >> 4 * suit & still_to_play)),
        row(_HOLDING, role, floor, ceiling, popcount(mine) - count_above(mine, theirs)),
        row(_QUEEN_RISK, role, kind, queen, deal.tricks),
        row(_MOON, role, kind, moon, above),
        row(_JACK_CHANCE, role, kind, jack, popcount(deal.trick & ALL_HEARTS)),
    )
