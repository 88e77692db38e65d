"""The inputs of the network that infers hands: the clues to whether a seat holds a card.

Each is the number of a row of the weights: see `networks`. `turns` has the position before each of
the `plays`, and then the present one, with only what the seat on play now knows of them.
"""

from typing import Any, TypeAlias

import numpy as np

from parlour_bots.bits import lowest_bit, popcount
from parlour_bots.hearts.bitboards import (
    ALL_HEARTS,
    OVER_QUEEN,
    PACK,
    QUEEN,
    SUIT_MASK,
    Deal,
    Deals,
    Integers,
)
from parlour_bots.hearts.features import DISCARD, LEAD, kind_of, role_of
from parlour_bots.hearts.networks import RowLayout, row
from parlour_bots.jit import jit_internal, jit_unspecialised

# The unseen cards, part of the way through being shared out. The arrays are by seat.
GUESS = np.dtype(
    [
        ("left", "i8"),  # The cards that have no holder yet.
        ("held", "i8", 4),  # The cards that it has been given so far,
        ("room", "i8", 4),  # how many more it needs,
        ("possible", "i8", 4),  # and those that the rules allow it to have.
        ("played", "i8", 4),
        ("odds", "f4", 4),  # That it has the next card.
    ],
    align=True,
)
Guess: TypeAlias = Any
"""One record of GUESS."""

_LAYOUT = RowLayout()
_PLAYED = _LAYOUT.group(7, 61, 3, 1)
_PLAYED_FOR_STAKES = _LAYOUT.group(7, 8, 3, 6)
_GAVE = _LAYOUT.group(61, 1, 1, 1)
_STAGE = _LAYOUT.group(5, 13, 3, 1)
_CARD = _LAYOUT.group(10, 61, 1, 1)
_RANK = _LAYOUT.group(4, 6, 6, 3)
_GAVE_IN_SUIT = _LAYOUT.group(8, 4, 6, 4)
_PLAYED_IN_SUIT = _LAYOUT.group(42, 8, 4, 2)
_PLAYED_NEAR = _LAYOUT.group(16, 8, 4, 3)
_PREFERRED = _LAYOUT.group(48, 24, 2, 1)
_LENGTH = _LAYOUT.group(4, 6, 10, 4)
_ROOM = _LAYOUT.group(4, 14, 12, 1)
_COMPANY = _LAYOUT.group(8, 4, 6, 4)
_HELD = _LAYOUT.group(61, 1, 1, 1)
ROWS = _LAYOUT.rows
MOST_ROWS = 32
"""That `seat_rows` or `card_rows` can give."""


@jit_internal
def fill_certainties(turns: Deals, plays: Integers, guess: Guess) -> bool:
    """Starts a guess with what the rules and the pass prove. False if no deal could fit them."""
    now = turns[-1]
    unseen = PACK & ~(now.hands[now.turn] | now.gone | now.trick)
    for seat in range(4):
        guess.possible[seat], guess.played[seat] = unseen * (seat != now.turn), 0
        if seat != now.turn + now.pass_offset & 3:
            guess.possible[seat] &= ~now.passed[now.turn]
    for index, card in enumerate(plays):
        deal = turns[index]
        guess.played[deal.turn] |= 1 << card
        guess.possible[deal.turn] &= _may_remain(deal, card)
    once = twice = 0
    for cards in guess.possible:
        once, twice = once | cards, twice | once & cards
    guess.left, room_in_all, fits = twice, 0, len(plays) == popcount(now.gone | now.trick)
    for seat in range(4):
        guess.held[seat] = now.hands[seat] if seat == now.turn else guess.possible[seat] & ~twice
        guess.room[seat] = room = 13 - popcount(guess.held[seat] | guess.played[seat])
        fits &= 0 <= room <= popcount(guess.possible[seat] & twice)
        room_in_all += room
    return fits and room_in_all == popcount(twice)


@jit_internal
def _may_remain(deal: Deal, card: int) -> int:
    """The cards that a seat may still have, if it was allowed to play this one."""
    if not deal.trick:
        return ALL_HEARTS if 1 << card & ALL_HEARTS and not deal.broken else PACK
    if card >> 4 == deal.best >> 4:
        return PACK
    cards: int = deal.barred if 1 << card & deal.barred and not deal.tricks else PACK
    return cards & ~_suit_of(deal.best)


@jit_unspecialised
def _suit_of(card: int) -> int:
    return SUIT_MASK << (card & 48)


@jit_unspecialised
def _height(deal: Deal, card: int) -> int:
    """Whether the card was then in the bottom, the middle or the top third of its suit."""
    cards = _suit_of(card) & ~deal.gone
    return 3 * popcount(cards & (1 << card) - 1) // popcount(cards)


@jit_unspecialised
def _part_in_pass(now: Deal, seat: int) -> int:
    """0 with no pass. Otherwise 1, and 1 more if it gave to us, and 2 more if we gave to it."""
    gave, took = seat + now.pass_offset & 3 == now.turn, seat - now.pass_offset & 3 == now.turn
    return 1 + gave + 2 * took if now.pass_offset else 0


@jit_internal
def seat_rows(turns: Deals, plays: Integers, seat: int, rows: Integers) -> int:
    """Writes the rows that are the same for all of the cards, and returns how many there are."""
    now = turns[-1]
    takers = 0 if not now.takers else 1 if now.takers == 1 << seat else 2
    rows[0], count = row(_STAGE, _part_in_pass(now, seat), now.tricks, takers, 0), 1
    gave = now.passed[seat] if seat + now.pass_offset & 3 == now.turn else 0
    while gave:
        rows[count], count, gave = row(_GAVE, lowest_bit(gave), 0, 0, 0), count + 1, gave & gave - 1
    for index, card in enumerate(plays):
        deal = turns[index]
        if deal.turn == seat:
            role, takers = role_of(deal, card), min(popcount(deal.takers & ~(1 << seat)), 2)
            queen = 1 if deal.trick & QUEEN else 2 if deal.gone & QUEEN else 0
            stakes = 2 * takers + (deal.trick & ALL_HEARTS != 0)
            rows[count] = row(_PLAYED, role, card, deal.tricks + 3 >> 2, 0)
            rows[count + 1] = row(_PLAYED_FOR_STAKES, role, kind_of(deal, card), queen, stakes)
            count += 2
    return count


@jit_internal
def card_rows(turns: Deals, plays: Integers, seat: int, card: int, rows: Integers) -> int:
    """Writes the rows for the seat's holding this card, and returns how many there are."""
    now, below = turns[-1], (1 << card) - 1
    suit, kind, part = _suit_of(card), kind_of(now, card), _part_in_pass(now, seat)
    unseen = suit & ~(now.hands[now.turn] | now.gone | now.trick)
    rows[0] = row(_CARD, 2 * part + (now.jack != 0), card, 0, 0)
    lower, higher = popcount(unseen & below), popcount(unseen & ~below) - 1
    rows[1], count = row(_RANK, card >> 4, lower, higher, now.tricks >> 2), 2
    if seat + now.pass_offset & 3 == now.turn:
        gave = now.passed[seat] & suit
        lowest, under = (lowest_bit(gave) & 15) >> 1 if gave else 0, popcount(gave & below)
        rows[2], count = row(_GAVE_IN_SUIT, kind, popcount(gave), lowest, under), 3
    for index, played in enumerate(plays):
        deal = turns[index]
        if deal.turn != seat:
            continue
        role, queen_is_out = role_of(deal, played), deal.gone & QUEEN == 0
        is_free = not deal.trick or role == DISCARD
        if 1 << played & suit:
            gap = popcount(suit & ~deal.gone & (below ^ (1 << played) - 1))
            gap = 3 + min(gap, 4) if card > played else 4 - min(gap, 4)
            would_win = not is_free and card > deal.best
            has_points = deal.trick & (ALL_HEARTS | QUEEN | deal.jack) != 0
            in_suit = 6 * role + 2 * max((card >> 4) - 1, 0) + would_win
            rounds = popcount(suit & deal.gone) + 1 >> 2
            rows[count] = row(_PLAYED_IN_SUIT, in_suit, gap, rounds, has_points)
            ours, state = 2 * kind + (card > played), 2 if not queen_is_out else would_win
            rows[count + 1] = row(_PLAYED_NEAR, ours, kind_of(deal, played), role, state)
            count += 2
        elif is_free:
            chosen = 3 * (8 * (role == LEAD) + kind_of(deal, played)) + _height(deal, played)
            rows[count] = row(_PREFERRED, chosen, 3 * kind + _height(deal, card), queen_is_out, 0)
            count += 1
    return count


@jit_internal
def guess_rows(now: Deal, guess: Guess, seat: int, card: int) -> tuple[int, int, int]:
    """The rows that depend on who was given the higher cards."""
    suit, held, room = _suit_of(card), guess.held[seat], guess.room[seat]
    length, played = popcount(held & suit), popcount(guess.played[seat] & suit)
    spare = popcount(guess.possible[seat] & guess.left) - room
    danger = 2 * (held & QUEEN != 0) + (held & OVER_QUEEN != 0)
    gap = popcount(suit & ~(now.gone | guess.left) & (held & suit & -(held & suit)) - 1)
    return (
        row(_LENGTH, card >> 4, length, popcount(guess.left & suit) - 1, played),
        row(_ROOM, card >> 4, room, spare if spare < 4 else 2 + spare // 2, 0),
        row(_COMPANY, kind_of(now, card), danger, length + played, gap),
    )


@jit_unspecialised
def held_row(card: int) -> int:
    """What a card that a seat has been given says about all of the lower ones."""
    return row(_HELD, card, 0, 0, 0)
