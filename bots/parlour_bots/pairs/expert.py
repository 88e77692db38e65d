"""The strongest player of pairs: it takes the pair that leaves the best chance of winning."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from parlour_bots.pairs.search import Floats, can_be_cleared, winning_chance
from parlour_engine.games.pairs.grid import closed_up, pair_in, touching_pairs
from parlour_protocol.cards import PACK, RANK_NAMES, RANKS, Card
from parlour_protocol.games.pairs import LETTERS, PairsView
from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice
from parlour_protocol.wording import counted

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")
"""Made by benchmarks/train_pairs.py."""

# With this many cards in the stock or fewer, the search goes to the end of the game. Before that it
# looks one draw ahead: a second takes some 300 times as long, and seldom changes the move.
_EXACT_STOCK = 5


def decide(prompt: Prompt[PairsView]) -> str:
    if len(prompt.legal) == 1:
        return prompt.legal[0]
    return max(prompt.legal, key=lambda action: _chance_after(action, prompt.view))


def advise(prompt: Prompt[PairsView]) -> Advice:
    view = prompt.view
    chances = {action: _chance_after(action, view) for action in prompt.legal}
    best, *others = sorted(chances, key=lambda action: -chances[action])
    kept = closed_up(view.grid, pair_in(best))
    why = f"Taking {_named(best, view)} {_outlook(chances[best], view)}"
    if not others:
        why += ", and no other pair touches."
    elif chances[best] == 0:
        why += ", and neither can any other pair."
    elif _outlook(chances[others[0]], view) == _outlook(chances[best], view):
        why += f"; taking {_named(others[0], view)} is about as good."
    else:
        why += f"; the next best, {_named(others[0], view)}, {_outlook(chances[others[0]], view)}."
    if view.stock and chances[best]:
        why += f" It leaves {counted(len(touching_pairs(kept)), 'pair')} touching before the draw."
    return Advice(best, why)


def warm_up() -> None:
    """Importing the search has compiled it."""
    _weights()


@cache
def _weights() -> Floats:
    weights: Floats = np.load(WEIGHTS_FILE).astype(np.float32)
    return weights


def _chance_after(action: str, view: PairsView) -> float:
    draws = view.stock // 2 if view.stock <= _EXACT_STOCK else 1
    return chance_with(closed_up(view.grid, pair_in(action)), view, draws)


def chance_with(kept: Sequence[Card], view: PairsView, draws: int) -> float:
    """The chance of winning once the view's grid is down to `kept`, looking so many draws ahead."""
    grid = sum(RANKS.index(card[0]) << 4 * place for place, card in enumerate(kept))
    if view.stock == 0:
        return float(can_be_cleared(grid, len(kept)))
    unseen = set(PACK).difference(view.grid, view.removed)
    stock = sum(1 << 4 * RANKS.index(card[0]) for card in unseen)
    return winning_chance(_weights(), grid, stock, view.stock, draws)


def _named(action: str, view: PairsView) -> str:
    first, second = pair_in(action)
    rank = RANK_NAMES[view.grid[first][0]]
    return f"the {'sixe' if rank == 'six' else rank}s at {LETTERS[first]} and {LETTERS[second]}"


def _outlook(chance: float, view: PairsView) -> str:
    if view.stock > _EXACT_STOCK and chance > 0:
        return f"wins about {min(max(chance, 0.01), 0.99):.0%} of the time"
    if chance in (0, 1):
        return "wins for certain with the right play" if chance else "cannot win"
    return f"wins {min(max(chance, 0.001), 0.999):.1%} of the time"
