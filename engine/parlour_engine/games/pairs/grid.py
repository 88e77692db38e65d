"""The grid of pairs: which cards touch, and how the rest close up."""

from collections.abc import Sequence
from itertools import combinations
from typing import TypeAlias

from parlour_protocol.cards import Card
from parlour_protocol.games.pairs import COLUMNS, LETTERS

Pair: TypeAlias = tuple[int, int]
"""Two places in the grid, counted from 0, the earlier first."""

PLACES = len(LETTERS)


def touch(first: int, second: int) -> bool:
    rows = abs(first // COLUMNS - second // COLUMNS)
    columns = abs(first % COLUMNS - second % COLUMNS)
    return max(rows, columns) == 1


TOUCHING: Sequence[Pair] = tuple(pair for pair in combinations(range(PLACES), 2) if touch(*pair))


def touching_pairs(grid: Sequence[Card]) -> list[Pair]:
    """Every pair that may be taken, in the order of the grid."""
    size = len(grid)
    return [(a, b) for a, b in TOUCHING if b < size and grid[a][0] == grid[b][0]]


def closed_up(grid: Sequence[Card], pair: Pair) -> tuple[Card, ...]:
    """The grid without the pair, before the stock has filled it again."""
    first, second = pair
    return (*grid[:first], *grid[first + 1 : second], *grid[second + 1 :])


def action_for(pair: Pair) -> str:
    """The action that takes the pair, such as `pair A B`."""
    return f"pair {LETTERS[pair[0]]} {LETTERS[pair[1]]}"


def pair_in(action: str) -> Pair:
    """The two places that an action such as `pair A B` names."""
    _, first, second = action.split()
    return LETTERS.index(first), LETTERS.index(second)
