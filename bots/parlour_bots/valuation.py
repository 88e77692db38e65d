"""What `expert` expects from each legal action, in any game. Hints and reviews are made from this.

Each of the house's own experts has `evaluate(prompt, focus)`. An author's has `advise(prompt)`
instead, and its game is valued by the general search. Either way the values come from the prompt
alone, so there is no hindsight in them, and the same prompt and effort always give the same values.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import evolve, field, frozen

from parlour_bots.luck import luck_for
from parlour_protocol.costs import is_clear
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameDefinition
from parlour_protocol.replies import ActionValue, Advice

CHANCE = "% chance of winning"
"""The unit of values that run from 0 to 100."""
REVIEW_EFFORT = 0.1
"""With this effort, and `only` the action taken, all of a game of hearts takes under 10 s."""

_DIGITS_SENT = 3
# Enough to say roughly what a move at random would cost.
_OTHERS_SAMPLED = 13


@frozen
class Focus:
    """How much work an `evaluate` is to do. A search that is quick anyway may ignore it."""

    effort: float = 1
    """The share of `expert`'s usual search."""
    action: str | None = None
    """An action that gets as much attention as the best, however bad it is."""
    others: bool = True
    """If false, the other actions' values may be rough, and only a sample of them is needed."""

    def actions(self, prompt: Prompt[Any]) -> Sequence[str]:
        """Those that need values."""
        if self.others or len(prompt.legal) <= _OTHERS_SAMPLED:
            return prompt.legal
        sample = luck_for(prompt).sample(prompt.legal, _OTHERS_SAMPLED)
        return [*sample, self.action] if self.action else sample


EVERYTHING = Focus()


def _best_first(values: Mapping[str, float]) -> dict[str, float]:
    top = next(iter(values.values()))
    capped = {action: float(min(value, top)) for action, value in values.items()}
    return dict(sorted(capped.items(), key=lambda item: -item[1]))


@frozen
class Valuation:
    """One decision, as `expert` sees it."""

    unit: str
    """What the values measure. It is the same throughout a game, so that costs add up."""
    kind: str
    """The kind of decision, as a noun: `discard`, `pegging`, `pass`, `lead`, `follow`, `throw`."""
    values: Mapping[str, float] = field(converter=_best_first)
    """Best first. It is given with `expert`'s choice first, and the rest are capped at that."""
    why: Callable[[str], str] = field(eq=False, repr=False)
    """Says why the best action is better than a given one. Given the best, it is the hint."""
    noise: Mapping[str, float] = field(factory=dict)
    """The standard error of each action's cost. Those that involve no sampling are left out."""
    par: float | None = None
    """In a puzzle, the final score that `expert` expects from here."""

    @property
    def best(self) -> str:
        return next(iter(self.values))

    def cost(self, action: str) -> float:
        """The best value less this action's, which is never negative."""
        return self.values[self.best] - self.values[action]

    def is_mistake(self, action: str) -> bool:
        return is_clear(self.cost(action), self.noise.get(action, 0))

    def advice(self, about: str | None = None) -> Advice:
        values = [
            ActionValue(action, _rounded(value), _rounded(self.noise.get(action, 0)))
            for action, value in self.values.items()
        ]
        return Advice(self.best, self.why(about or self.best), self.unit, values)


def valuation_of(
    game: GameDefinition, prompt: Prompt[Any], effort: float = 1, only: str | None = None
) -> Valuation:
    """Values every legal action. With `only`, the rest may be a rough sample, which saves time."""
    return _evaluate(game, prompt, Focus(effort, only, others=only is None))


def hint(game: GameDefinition, prompt: Prompt[Any], about: str | None = None) -> Advice:
    """`expert`'s action and reason, with the values. The reason may be `about` another action."""
    expert = game.bot("expert")
    if about or not hasattr(expert, "advise"):
        return _evaluate(game, prompt, Focus(action=about)).advice(about)
    own: Advice = expert.advise(prompt)
    try:
        valuation = _evaluate(game, prompt, EVERYTHING)
    except Exception:
        return own  # A game that cannot be searched still has its author's hints.
    return evolve(valuation.advice(), action=own.action, why=own.why)


def _evaluate(game: GameDefinition, prompt: Prompt[Any], focus: Focus) -> Valuation:
    # Imported late, since the general search itself makes Valuations.
    from parlour_bots.general import bots_for

    expert = game.bot("expert")
    if hasattr(expert, "advise"):
        expert = bots_for(game.rules)["expert"]
    valuation: Valuation = expert.evaluate(prompt, focus)
    return valuation


def _rounded(number: float) -> float:
    return round(float(number), _DIGITS_SENT) + 0.0  # Adding zero turns -0.0 into 0.0.
