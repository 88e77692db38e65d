"""A player who looks a little way ahead among the cards on the table, and ignores the stock."""

from collections.abc import Sequence

from parlour_engine.games.pairs.grid import closed_up, pair_in, touching_pairs
from parlour_protocol.cards import Card
from parlour_protocol.games.pairs import PairsView
from parlour_protocol.pushes import Prompt

# About as far as a person can follow the cards as they slide.
_MOVES_AHEAD = 2


def decide(prompt: Prompt[PairsView]) -> str:
    """The pair that leaves the most ways to go on."""
    grid = prompt.view.grid
    return max(prompt.legal, key=lambda move: _ways(closed_up(grid, pair_in(move)), _MOVES_AHEAD))


def _ways(grid: Sequence[Card], moves: int) -> int:
    """How many different runs of up to this many moves there are."""
    pairs = touching_pairs(grid) if moves else ()
    return sum(1 + _ways(closed_up(grid, pair), moves - 1) for pair in pairs)
