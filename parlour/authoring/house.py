"""The house's three levels for a game: the author's own, or else the general bots."""

from collections.abc import Callable
from typing import Any

from parlour_engine.games.game import AnyGame
from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice


def general_bot(rules: type[AnyGame], level: str) -> object:
    # Imported late, since the server never loads the bots.
    from parlour_bots.general import bots_for

    return bots_for(rules)[level]


class OwnBot:
    """Completes an author's bot, whose `decide` may return an action, or Advice with a reason."""

    def __init__(self, given: Any) -> None:
        self._decide: Callable[[Prompt[Any]], str | Advice] = getattr(given, "decide", given)
        self._advise = getattr(given, "advise", self._decide)
        self.warm_up: Callable[[], object] = getattr(given, "warm_up", lambda: None)

    def decide(self, prompt: Prompt[Any]) -> str:
        answer = self._decide(prompt)
        return answer.action if isinstance(answer, Advice) else answer

    def advise(self, prompt: Prompt[Any]) -> Advice:
        answer = self._advise(prompt)
        return answer if isinstance(answer, Advice) else Advice(answer, "It is what expert plays.")
