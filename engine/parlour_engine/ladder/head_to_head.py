"""Totals for each pair of entrants. They are all that the fit needs, however many games there are.

A game of several seats is a *meeting* of each two of them, whose *result* is 1 for the one who
finished ahead, -1 for the other, and 0 for a tie. An entrant's *net* in a game is the sum of its
results there.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import permutations
from typing import NamedTuple


class Finisher(NamedTuple):
    entrant: int
    rank: float
    """The lowest is the best."""
    is_settled: bool = True
    """In a game that was cut short, only the place of a seat that resigned is."""


class HeadToHead(NamedTuple):
    """From the side of `entrant`. The last two totals show how far a game's results go together."""

    entrant: int
    opponent: int
    meetings: int
    results: int
    nets: int
    """The sum over the meetings of the entrant's net in that game."""
    products: int
    """The sum over the meetings of the result times that net."""


def head_to_heads(seats: Iterable[Finisher]) -> list[HeadToHead]:
    """What one game adds."""
    results = defaultdict[tuple[int, int], list[int]](list)
    nets = Counter[int]()
    for ours, theirs in permutations(seats, 2):
        if ours.entrant != theirs.entrant and (ours.is_settled or theirs.is_settled):
            result = (ours.rank < theirs.rank) - (ours.rank > theirs.rank)
            results[ours.entrant, theirs.entrant].append(result)
            nets[ours.entrant] += result
    return [
        HeadToHead(a, b, len(each), sum(each), len(each) * nets[a], sum(each) * nets[a])
        for (a, b), each in results.items()
    ]
