"""What a card pegs on a pile, for compiled code.

A pile is packed four bits to a card, as rank + 1, with the latest card lowest.
"""

import numpy as np
from numba.extending import register_jitable

from parlour_bots.cribbage.hand_numbering import RANKS
from parlour_bots.jit import NO_ALLOCATION

# By the value that would make 15 or 31, the ranks that have it, packed as in `pegs_by_rank`.
_TWO_FOR_VALUE = np.array([0, *(2 << 4 * rank for rank in range(9)), 0x2222 << 36])

# These are compiled into a compiled caller, and are plain Python to any other.
_compiled = register_jitable(**NO_ALLOCATION)


@_compiled
def value_of(rank: int) -> int:
    return min(rank + 1, 10)


@_compiled
def pegs_by_rank(pile: int, count: int) -> int:
    """What each rank would peg on this pile, packed four bits to a rank, with the ace lowest."""
    short = (15 if count < 15 else 31) - count
    points = int(_TWO_FOR_VALUE[short]) if short <= 10 else 0
    if not pile:
        return points
    last, alike, rest = pile & 15, 1, pile
    while rest & 15 == last:
        alike, rest = alike + 1, rest >> 4
    # There is no fifth of a kind, whose 20 points would spill into the next rank's bits.
    if alike <= 4:
        points += alike * (alike - 1) << 4 * (last - 1)
    seen, length, low, high, total, runs = 0, 1, last, last, 0, 0
    while pile and not seen >> (pile & 15) & 1:
        card, pile = pile & 15, pile >> 4
        seen, length, total = seen | 1 << card, length + 1, total + card
        low, high = min(low, card), max(high, card)
        # A run of `length` that has all of these starts at the lowest of them, or just below.
        for start in range(max(high - length + 1, 1), low + 1 if length >= 3 else 0):
            missing = length * start + length * (length - 1) // 2 - total
            if missing <= RANKS:
                runs = runs & ~(15 << 4 * (missing - 1)) | length << 4 * (missing - 1)
    return points + runs


@_compiled
def pegs(by_rank: int, rank: int) -> int:
    return by_rank >> 4 * rank & 15
