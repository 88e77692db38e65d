"""`beginner`, `tyro` and `expert`, for a game that has no bots of its own."""

from typing import Any

from attrs import frozen

from parlour_bots.general.search import WORK, action_values
from parlour_bots.luck import luck_for
from parlour_engine.games.game import AnyGame
from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice


class Beginner:
    def decide(self, prompt: Prompt[Any]) -> str:
        return luck_for(prompt).choice(prompt.legal)


@frozen
class Searcher:
    rules: type[AnyGame]
    work: int

    def decide(self, prompt: Prompt[Any]) -> str:
        values = action_values(self.rules, prompt, self.work)
        return max(values, key=values.__getitem__)

    def advise(self, prompt: Prompt[Any]) -> Advice:
        return Advice(self.decide(prompt), "This move won most often in the games that I imagined.")

    def warm_up(self) -> None:
        """There is nothing to compile or load."""


def bots_for(rules: type[AnyGame]) -> dict[str, Any]:
    """A bot for each level of the house."""
    return {"beginner": Beginner(), "tyro": Searcher(rules, 100), "expert": Searcher(rules, WORK)}
