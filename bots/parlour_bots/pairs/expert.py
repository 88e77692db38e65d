"""The strongest player of pairs: it takes the pair that leaves the best chance of winning."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np

from parlour_bots.pairs import hints
from parlour_bots.pairs.search import Floats, can_be_cleared, winning_chance
from parlour_bots.ties import best_first
from parlour_bots.valuation import CHANCE, EVERYTHING, Focus, Valuation
from parlour_engine.games.pairs.grid import closed_up, pair_in
from parlour_protocol.cards import PACK, RANKS, Card
from parlour_protocol.games.pairs import PairsView
from parlour_protocol.pushes import Prompt

WEIGHTS_FILE = Path(__file__).with_name("value_network.npy")
"""Made by bots/training/pairs_value_network.py."""

# With this many cards in the stock or fewer, the search goes to the end of the game. Before that it
# looks one draw ahead: a second takes some 300 times as long, and seldom changes the move.
_EXACT_STOCK = 5
# The network adds in single precision, in an order that depends on the processor.
_NOISE = 1e-6


def decide(prompt: Prompt[PairsView]) -> str:
    if len(prompt.legal) == 1:
        return prompt.legal[0]
    return best_first(prompt.legal, lambda action: _chance_after(action, prompt.view), _NOISE)[0]


def evaluate(prompt: Prompt[PairsView], _focus: Focus = EVERYTHING) -> Valuation:
    view = prompt.view
    chances = {action: _chance_after(action, view) for action in prompt.legal}
    ranked = {each: chances[each] for each in best_first(chances, chances.__getitem__, _NOISE)}
    why = partial(hints.explain, ranked, view, view.stock <= _EXACT_STOCK)
    return Valuation(CHANCE, "pair", {each: 100 * ranked[each] for each in ranked}, why)


def warm_up() -> None:
    """Loads the weights. The search was already compiled on import."""
    load_weights()


@cache
def load_weights(file: Path = WEIGHTS_FILE) -> Floats:
    weights: Floats = np.load(file).astype(np.float32)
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
    return winning_chance(load_weights(), grid, stock, view.stock, draws)
