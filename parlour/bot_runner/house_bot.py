"""A level of the house. It is Parlour's own code, so it runs in its runner's process."""

import gc
import time
from typing import Any

from attrs import evolve

from parlour.bot_runner.bot import Bot, late_answer
from parlour.bot_runner.conditions import Conditions
from parlour.bot_runner.spec import BotSpec
from parlour_clients.bot.callbacks import Callbacks
from parlour_clients.bot.faults import checked_answer, fault_from
from parlour_protocol.codec import plain
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameRegistry
from parlour_protocol.validation import structure


class HouseBot(Bot):
    def __init__(self, spec: BotSpec, registry: GameRegistry, conditions: Conditions) -> None:
        super().__init__(spec, registry, conditions)
        self._loaded: dict[str, Any] = {}

    def load(self, game: str) -> None:
        if game not in self._loaded:
            try:
                bot = self.registry[game].bot(self.spec.stem)
                if self.spec.stem == "expert":
                    bot.warm_up()
            except Exception as error:
                raise fault_from(error) from None
            self._loaded[game] = bot
            gc.freeze()  # Otherwise some decision would be charged for collecting all of it.

    def decide(self, prompt: Prompt[object]) -> tuple[str, float]:
        self.load(prompt.game)
        prompt = as_a_client_sees_it(prompt)
        began, cpu_before = time.monotonic(), time.process_time()
        try:
            answer = checked_answer(self._loaded[prompt.game].decide(prompt))
        except Exception as error:
            raise fault_from(error) from None
        if prompt.time is not None and time.monotonic() - began > prompt.time:
            raise late_answer(prompt.time)
        return answer, time.process_time() - cpu_before

    def callbacks(self) -> Callbacks:
        """The server keeps the clock."""
        return Callbacks(lambda prompt: self.decide(evolve(prompt, time=None))[0])


def as_a_client_sees_it(prompt: Prompt[object]) -> Prompt[object]:
    """The prompt, with tuples for lists, and with nothing in it that the game may change."""
    try:
        hash(prompt.view)  # A hashable view is immutable, so the slow copy can be skipped.
    except TypeError:
        return evolve(prompt, view=structure(plain(prompt.view), type(prompt.view)))
    return prompt
