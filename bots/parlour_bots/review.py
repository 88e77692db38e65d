"""`expert`'s part in a review: what one move cost, and whether that makes it a mistake."""

from statistics import fmean
from typing import Any

from parlour_bots.luck import luck_for
from parlour_bots.valuation import CHANCE, REVIEW_EFFORT, Valuation, valuation_of
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameDefinition
from parlour_protocol.reviews import Appraisal

# Most moves are good, or nearly, and a glance shows it. One that looks like a mistake is searched
# again, more deeply. That also keeps a move from being called a mistake by one unlucky sample.
_GLANCE = REVIEW_EFFORT / 4
# With more legal actions than this, one of them stands for all in the cost of a random move.
_MOST_ACTIONS_AVERAGED = 100


def appraise(game: GameDefinition, prompt: Prompt[Any], action: str) -> Appraisal:
    valuation = valuation_of(game, prompt, _GLANCE, only=action)
    if valuation.cost(action) > valuation.noise.get(action, 0) > 0:
        valuation = valuation_of(game, prompt, REVIEW_EFFORT, only=action)
    is_chance = valuation.unit == CHANCE
    return Appraisal(
        kind=valuation.kind,
        unit=valuation.unit,
        measure="chance" if is_chance else "score",
        par=valuation.values[valuation.best] if is_chance else valuation.par,
        best=valuation.best if valuation.cost(action) else action,
        cost=valuation.cost(action),
        random_cost=_random_cost(game, prompt, valuation),
        mistake=valuation.is_mistake(action),
        why=_why(valuation, action),
    )


def _random_cost(game: GameDefinition, prompt: Prompt[Any], valuation: Valuation) -> float:
    """It is only a yardstick for grades, and is summed over many decisions, so it may be rough."""
    if len(valuation.values) < len(prompt.legal):
        if len(prompt.legal) > _MOST_ACTIONS_AVERAGED:
            action = luck_for(prompt).choice(prompt.legal)
            return valuation_of(game, prompt, _GLANCE, only=action).cost(action)
        valuation = valuation_of(game, prompt, _GLANCE)
    return fmean(map(valuation.cost, valuation.values))


def _why(valuation: Valuation, action: str) -> str:
    if valuation.is_mistake(action):
        return valuation.why(action)
    if valuation.cost(action):
        return "The search finds no clear difference between this move and the best."
    return "The search finds no better move."
