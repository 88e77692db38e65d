"""Decides which bets, tickets and poker hands a roll of the dice wins."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from parlour_protocol.games.gambler import Ticket
from parlour_protocol.games.gambler_wheel import DIE_LETTERS

Dice: TypeAlias = Sequence[int]

FACES = range(1, 7)


def bet_wins(bet: str, dice: Dice) -> bool:
    if bet == "pair":
        return any(left == right for left, right in pairwise(dice))
    if bet == "straight":
        rises = (right == left + 1 for left, right in pairwise(dice))
        return (True, True) in pairwise(rises)
    return any(dice[DIE_LETTERS.index(letter)] == max(dice) for letter in bet)


def ticket_wins(ticket: Ticket, dice: Dice) -> bool:
    return all(number in dice for number in ticket)


class PokerHand(NamedTuple):
    """The better hand compares greater."""

    kind: Literal[0, 1, 2, 3]
    face: int

    def __str__(self) -> str:
        names = ("{} high", "a pair of {}s", "a straight to the {}", "three {}s")
        return names[self.kind].format(self.face)


def poker_hand(dice: Dice) -> PokerHand:
    low, middle, high = sorted(dice)
    if low == high:
        return PokerHand(3, high)
    if low + 1 == middle == high - 1:
        return PokerHand(2, high)
    if middle in (low, high):
        return PokerHand(1, middle)
    return PokerHand(0, high)
