"""The policy network's inputs. They hold only what the seat on play knows, never another's hand.

Each is the number of a row of the weights: see `networks`.
"""

from typing import NamedTuple

from parlour_bots.bits import leading_zeros, lowest_bit, popcount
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
from parlour_bots.hearts.networks import RowLayout, row
from parlour_bots.jit import jit_internal, jit_unspecialised

LEAD, DUCK, DISCARD, PASS, OVERTAKE = range(5)  # Overtaking has a value for each place: 4, 5, 6.
MINE, GONE, IN_TRICK, UNSEEN, PASSED_BEHIND, PASSED_AHEAD = range(6)
NO_POINTS, MY_MOON, SPLIT, SHOOTER_TO_PLAY, SHOOTER_WINNING, SHOOTER_BEATEN = range(6)

_UNDER_QUEEN = QUEEN - (1 << 16 * SPADES)

_LAYOUT = RowLayout()
_LOW_END = _LAYOUT.group(8, 7, 4, 4)
_HIGH_END = _LAYOUT.group(8, 6, 4, 4)
_TRICK_NUMBER = _LAYOUT.group(6, 13, 2, 1)
_POINTS_GONE = _LAYOUT.group(6, 7, 2, 2)
_TRICK = _LAYOUT.group(4, 4, 3, 4)
_QUEEN = _LAYOUT.group(6, 4, 3, 3)
_JACK = _LAYOUT.group(6, 4, 4, 3)
_CARD = _LAYOUT.group(4, 61, 1, 1)
_RELATIVE_RANK = _LAYOUT.group(7, 8, 8, 1)
_SUIT_LENGTH = _LAYOUT.group(7, 4, 6, 4)
_VOIDS = _LAYOUT.group(7, 4, 9, 3)
_HOLDING = _LAYOUT.group(7, 4, 4, 4)
_QUEEN_RISK = _LAYOUT.group(7, 8, 6, 2)
_MOON = _LAYOUT.group(7, 8, 6, 2)
_JACK_CHANCE = _LAYOUT.group(7, 8, 4, 3)
_MIDDLE = _LAYOUT.group(8, 5, 5, 5)
_GUARDS = _LAYOUT.group(12, 6, 7, 2)
_CONTROL = _LAYOUT.group(6, 5, 7, 4)
_SEATS = _LAYOUT.group(4, 8, 4, 3)
_PLACE_IN_HOLDING = _LAYOUT.group(21, 4, 4, 4)
_PASSED = _LAYOUT.group(14, 5, 3, 4)
_STAKE = _LAYOUT.group(21, 4, 5, 4)
_REMAINDER = _LAYOUT.group(28, 4, 4, 5)
_ELSEWHERE = _LAYOUT.group(21, 4, 4, 4)
_QUEEN_GUARDS = _LAYOUT.group(32, 6, 5, 2)
_OUTPUT = _LAYOUT.group(7, 8, 2, 1)
ROWS = _LAYOUT.rows
OUTPUT_ROWS = slice(_OUTPUT[0], ROWS)
SITUATION_ROWS, CARD_ROWS = 20, 15
"""How many rows there are for a position, and for each card."""


class SeatKnowledge(NamedTuple):
    """What the seat on play knows that is the same for all of its cards."""

    hand: int
    unseen: int
    place: int
    """How many cards are in the trick."""
    queen: int
    jack: int
    moon: int
    still_to_play: int
    """The set of seats that come after it in the trick."""
    suspects: int
    """Those of them that could have the unseen queen: they have had no chance to throw her."""
    exits: int
    """How many of its cards are sure to lose a trick if they are led."""
    winners: int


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
    place = popcount(deal.trick)
    still_to_play = 0x11 * (0b111 >> place) << deal.turn + 1 >> 4 & 0xF
    have_thrown = deal.voids | deal.voids >> 4 | deal.voids >> 8 | deal.voids >> 12
    suspects = still_to_play & ~have_thrown if unseen & QUEEN else 0
    exits = winners = 0
    for suit in range(4):
        mine, theirs = hand >> 16 * suit & SUIT_MASK, unseen >> 16 * suit & SUIT_MASK
        exits += count_below(mine, theirs) if theirs else 0
        winners += count_above(mine, theirs)
    moon = _moon_state(deal)
    return SeatKnowledge(
        hand, unseen, place, queen, jack, moon, still_to_play, suspects, exits, winners
    )


@jit_unspecialised
def _suit_rows(hand: int, unseen: int, suit: int, passing: int) -> tuple[int, int, int]:
    """How well a holding can lose tricks, and how well it can win them."""
    mine, theirs = hand >> 16 * suit & SUIT_MASK, unseen >> 16 * suit & SUIT_MASK
    kind, losers = suit + 4 * passing, popcount(mine) - count_above(mine, theirs)
    but_lowest, but_highest = mine & mine - 1, mine & (1 << 63 - leading_zeros(mine | 1)) - 1
    second, third = (
        count_below(theirs, but_lowest),
        count_below(theirs, but_lowest & but_lowest - 1),
    )
    return (
        row(_LOW_END, kind, popcount(mine), count_below(theirs, mine), second >> 1),
        row(_MIDDLE, kind, popcount(mine) >> 1, third >> 1, count_above(theirs, but_highest)),
        row(_HIGH_END, kind, popcount(theirs) + 1 >> 1, count_above(theirs, mine), losers),
    )


@jit_internal
def situation_rows(deal: Deal, knowledge: SeatKnowledge) -> tuple[int, ...]:
    hand, unseen, place, queen, jack, moon, _, suspects, exits, winners = knowledge
    guards, their_guards = popcount(hand & _UNDER_QUEEN), popcount(unseen & _UNDER_QUEEN)
    lack_spades = 0x11 * (deal.voids >> 4 * SPADES) >> deal.turn + 1 & 0b111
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
        row(_GUARDS, queen + 6 * deal.passing, guards, their_guards, popcount(hand & OVER_QUEEN)),
        row(_CONTROL, moon, exits, winners, deal.tricks // 3),
        row(_SEATS, deal.pass_offset, lack_spades, popcount(suspects), place),
    )


@jit_unspecialised
def role_of(deal: Deal, card: int) -> int:
    """What playing the card would be, from LEAD to OVERTAKE in the last place."""
    place = popcount(deal.trick)
    following = DUCK if card < deal.best else OVERTAKE + place - 1
    return (following if card >> 4 == deal.best >> 4 else DISCARD) if place else PASS * deal.passing


@jit_unspecialised
def kind_of(deal: Deal, card: int) -> int:
    """One of the four suits, or else the queen, the jack, or a card that could catch either."""
    bit = 1 << card
    kind = 4 if bit == QUEEN else 5 if bit == deal.jack else card >> 4
    return 6 if bit & OVER_QUEEN else 7 if bit & 0b1110 * deal.jack else kind


@jit_internal
def card_rows(deal: Deal, knowledge: SeatKnowledge, card: int) -> tuple[int, ...]:
    """The last row is of output weights."""
    hand, unseen, _, queen, jack, moon, still_to_play, suspects, exits, _ = knowledge
    suit, role, kind = card >> 4, role_of(deal, card), kind_of(deal, card)
    mine, theirs = hand >> 16 * suit & SUIT_MASK, unseen >> 16 * suit & SUIT_MASK
    below = popcount(theirs & (1 << (card & 15)) - 1)
    above = popcount(theirs) - below
    floor = count_below(theirs, mine)
    ceiling = count_above(theirs, mine)
    role_in_suit, mine_below = 3 * role + max(suit - 1, 0), popcount(mine & (1 << (card & 15)) - 1)
    void = deal.voids >> 4 * suit
    # What the pass says of this suit: the receiver still holds some cards, and the giver has few.
    giver = deal.turn - deal.pass_offset & 3
    given = (deal.passed[deal.turn] & unseen) >> 16 * suit & SUIT_MASK
    receiver_to_play = still_to_play >> (deal.turn + deal.pass_offset & 3) & 1
    known = 1 + (given >> (card & 15) > 0) + 2 * receiver_to_play if given else 0
    received = 0 if deal.passing else popcount(deal.passed[giver] >> 16 * suit & SUIT_MASK)
    rest = mine & ~(1 << (card & 15))
    lowest_left, second_left = count_below(theirs, rest), count_below(theirs, rest & rest - 1)
    other_exits = exits - (count_below(mine, theirs) if theirs else 0)
    guards = popcount(hand & _UNDER_QUEEN)
    threat = 3 if suspects & void else min(popcount(suspects), 2)
    return (
        row(_CARD, role if role < OVERTAKE else DUCK, card, 0, 0),
        row(_RELATIVE_RANK, role, below, above, 0),
        row(
            _SUIT_LENGTH, role, suit, popcount(mine) - 1, (below == floor) + 2 * (above == ceiling)
        ),
        row(_VOIDS, role, suit, popcount(theirs), popcount(void & still_to_play)),
        row(_HOLDING, role, floor, ceiling, popcount(mine) - count_above(mine, theirs)),
        row(_QUEEN_RISK, role, kind, queen, deal.tricks),
        row(_MOON, role, kind, moon, above),
        row(_JACK_CHANCE, role, kind, jack, popcount(deal.trick & ALL_HEARTS)),
        row(
            _PLACE_IN_HOLDING,
            role_in_suit,
            mine_below,
            popcount(mine) - mine_below - 1,
            below + 1 >> 1,
        ),
        row(_PASSED, 2 * role + (still_to_play >> giver & 1), known, received, below + 1 >> 1),
        row(_STAKE, role_in_suit, threat, popcount(theirs) >> 1, above),
        row(
            _REMAINDER,
            4 * role + min(popcount(rest), 3),
            lowest_left,
            second_left + 1 >> 1,
            popcount(theirs) + 1 >> 1,
        ),
        row(_ELSEWHERE, role_in_suit, other_exits, popcount(void & 15), below),
        row(
            _QUEEN_GUARDS,
            8 * (role if role < OVERTAKE else DUCK) + kind,
            queen,
            guards,
            popcount(mine) == 1,
        ),
        row(_OUTPUT, role, kind, popcount(deal.takers) > 1, 0),
    )
