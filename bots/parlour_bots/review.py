"""`expert`'s part in a review: what one move cost, and whether that makes it a mistake."""

from statistics import fmean
from typing import Any

from parlour_bots.valuation import CHANCE, REVIEW_EFFORT, Valuation, valuation_of
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameDefinition
from parlour_protocol.reviews import Appraisal

# Among hundreds of moves, a few would pass for mistakes by chance. So one whose cost is under this
# many times its noise is searched again, with this much effort.
_BEYOND_DOUBT, _SECOND_EFFORT = 4, 3 * REVIEW_EFFORT


def appraise(
    game: GameDefinition, prompt: Prompt[Any], action: str, effort: float = 1
) -> Appraisal:
    """`effort` is the share of a review's usual search."""
    valuation = _valuation(game, prompt, action, effort)
    is_chance = valuation.unit == CHANCE
    return Appraisal(
        kind=valuation.kind,
        unit=valuation.unit,
        measure="chance" if is_chance else "score",
        par=valuation.values[valuation.best] if is_chance else valuation.par,
        best=valuation.best if valuation.cost(action) else action,
        cost=valuation.cost(action),
        random_cost=fmean(map(valuation.cost, valuation.values)),
        mistake=valuation.is_mistake(action),
        why=_why(valuation, action),
    )


def _valuation(game: GameDefinition, prompt: Prompt[Any], action: str, effort: float) -> Valuation:
    if game.origin:
        # With less effort, the general search misses even the losses that it could prove.
        return valuation_of(game, prompt, effort, only=action)
    first = valuation_of(game, prompt, effort * REVIEW_EFFORT, only=action)
    is_doubtful = first.cost(action) < _BEYOND_DOUBT * first.noise.get(action, 0)
    if is_doubtful and first.is_mistake(action):
        return valuation_of(game, prompt, effort * _SECOND_EFFORT, only=action)
    return first


def _why(valuation: Valuation, action: str) -> str:
    if valuation.is_mistake(action):
        return valuation.why(action)
    if valuation.cost(action):
        return "The search finds no clear difference between this move and the best."
    return "The search finds no better move."
