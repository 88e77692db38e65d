"""A deal as bitboards, and a second, compiled copy of the rules for playouts.

A card is 16 * suit + rank, and a set of cards is an integer with those bits on. The three spare
bits after each suit stop a carry from running into the next.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from parlour_bots.bits import leading_zeros, popcount
from parlour_bots.jit import jit_internal
from parlour_protocol.cards import Card
from parlour_protocol.games.hearts import ORDER

CARD_NUMBERS = {card: place // 13 * 16 + place % 13 for card, place in ORDER.items()}
CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
SUIT_MASK = (1 << 13) - 1
PACK = sum(SUIT_MASK << 16 * suit for suit in range(4))
ALL_HEARTS = SUIT_MASK << 16 * HEARTS
TWO_OF_CLUBS = 1
QUEEN = 1 << 16 * SPADES + 10
JACK = 1 << 16 * DIAMONDS + 9
OVER_QUEEN = 0b110 * QUEEN
OVER_JACK = 0b1110 * JACK
NOBODY = -1

DEAL = np.dtype(
    [
        # The options, as sets of cards.
        ("jack", "i8"),  # The jack of diamonds, if it counts.
        ("breakers", "i8"),  # The cards that break hearts.
        ("barred", "i8"),  # The cards that may not be thrown on the first trick.
        ("broken", "i8"),  # Whether a heart may be led.
        # The pass.
        ("pass_offset", "i8"),  # How many seats along the cards go.
        ("passing", "i8"),
        ("passed", "i8", 4),
        # The play.
        ("hands", "i8", 4),
        ("turn", "i8"),
        ("tricks", "i8"),
        ("gone", "i8"),  # The cards of the finished tricks.
        ("trick", "i8"),
        ("best", "i8"),  # The card that is winning the trick,
        ("winner", "i8"),  # and the seat that played it.
        ("voids", "i8"),  # Bit 4 * suit + seat is on once the seat has failed to follow the suit.
        # The outcome.
        ("points", "i8", 4),
        ("takers", "i8"),  # The set of seats that have taken a scoring card.
        ("queen_taker", "i8"),
        ("jack_taker", "i8"),
        ("seed", "i8"),  # The seed for a playout's random choices.
    ]
)

Deal: TypeAlias = Any
"""One record of DEAL. Numba reads its fields as attributes, which no annotation can say."""
Deals: TypeAlias = NDArray[np.void]
Integers: TypeAlias = NDArray[np.int64]


def to_bitboard(cards: Iterable[Card]) -> int:
    return sum(1 << CARD_NUMBERS[card] for card in cards)


def cards_in(cards: int) -> list[Card]:
    return [card for card, number in CARD_NUMBERS.items() if cards >> number & 1]


@jit_internal
def count_below(cards: int, others: int) -> int:
    """How many of `cards` are below the lowest of `others`."""
    return popcount(cards & (others & -others) - 1)


@jit_internal
def count_above(cards: int, others: int) -> int:
    """How many of `cards` are above the highest of `others`."""
    return popcount(cards >> 64 - leading_zeros(others))


@jit_internal
def legal(deal: Deal) -> int:
    hand: int = deal.hands[deal.turn]
    if deal.trick:
        allowed = hand & SUIT_MASK << (deal.best & 48)
        if not allowed and not deal.tricks:
            allowed = hand & ~deal.barred
    elif not deal.tricks:
        allowed = hand & TWO_OF_CLUBS
    else:
        allowed = hand if deal.broken else hand & ~ALL_HEARTS
    return allowed if allowed else hand


@jit_internal
def distinct_legal(deal: Deal) -> int:
    """The legal cards, but only the lowest of any run that no unplayed card interrupts."""
    allowed, special = legal(deal), QUEEN | deal.jack
    plain = allowed & ~special
    runs = (deal.hands[deal.turn] | deal.gone) & ~special
    kept: int = plain & ~(runs + plain) | allowed & special
    return kept


@jit_internal
def play(deal: Deal, card: int) -> None:
    seat, bit = deal.turn, 1 << card
    if deal.trick and card >> 4 != deal.best >> 4:
        deal.voids |= 1 << 4 * (deal.best >> 4) + seat
    elif not deal.trick or card > deal.best:
        deal.best, deal.winner = card, seat
    deal.hands[seat] &= ~bit
    deal.trick |= bit
    deal.broken |= bit & deal.breakers != 0
    deal.turn = (seat + 1) % 4
    if popcount(deal.trick) < 4:
        return
    trick, taker = deal.trick, deal.winner
    deal.points[taker] += popcount(trick & ALL_HEARTS)
    if trick & QUEEN:
        deal.points[taker] += 13
        deal.queen_taker = taker
    if trick & deal.jack:
        deal.points[taker] -= 10
        deal.jack_taker = taker
    if trick & (ALL_HEARTS | QUEEN | deal.jack):
        deal.takers |= 1 << taker
    deal.gone |= trick
    deal.trick, deal.turn, deal.tricks = 0, taker, deal.tricks + 1


@jit_internal
def exchange(deal: Deal) -> None:
    """Hands over the passed cards, and gives the lead to the two of clubs."""
    deal.passing = 0
    for seat in range(4):
        deal.hands[seat] &= ~deal.passed[seat]
        deal.hands[seat] |= deal.passed[(seat - deal.pass_offset) % 4]
        if deal.hands[seat] & TWO_OF_CLUBS:
            deal.turn = seat


@jit_internal
def points_remain(deal: Deal) -> bool:
    return bool((ALL_HEARTS | QUEEN | deal.jack) & ~deal.gone)
