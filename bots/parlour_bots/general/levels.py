"""`beginner`, `tyro` and `expert`, for a game that has no bots of its own."""

from typing import Any

from attrs import frozen

from parlour_bots.general import values
from parlour_bots.general.search import WORK, estimates
from parlour_bots.luck import luck_for_turn
from parlour_bots.valuation import EVERYTHING, Focus, Valuation
from parlour_engine.games.game import AnyGame
from parlour_protocol.pushes import Prompt

TYRO_WORK = 120
"""A millisecond or two, which is enough for a handful of playouts."""


class Beginner:
    """Plays at random."""

    def decide(self, prompt: Prompt[Any]) -> str:
        return luck_for_turn(prompt).choice(prompt.legal)


@frozen
class Searcher:
    """Plays the action with the best value, after a search of the given size."""

    rules: type[AnyGame]
    work: int

    def decide(self, prompt: Prompt[Any]) -> str:
        return self.decide_with_effort(prompt, 1)

    def decide_with_effort(self, prompt: Prompt[Any], effort: float) -> str:
        if len(prompt.legal) == 1:
            return prompt.legal[0]
        return estimates(self.rules, prompt, self._work_at(effort), luck_for_turn(prompt))[0].action

    def evaluate(self, prompt: Prompt[Any], focus: Focus = EVERYTHING) -> Valuation:
        return values.evaluate(self.rules, prompt, self._work_at(focus.effort), focus)

    def warm_up(self) -> None:
        """There is nothing to compile or load."""

    def _work_at(self, effort: float) -> int:
        """That share of the usual work, but never less than `tyro` does."""
        return max(TYRO_WORK, round(self.work * effort))


def bots_for(rules: type[AnyGame]) -> dict[str, Any]:
    """A bot for each level of the house."""
    return {
        "beginner": Beginner(),
        "tyro": Searcher(rules, TYRO_WORK),
        "expert": Searcher(rules, WORK),
    }
