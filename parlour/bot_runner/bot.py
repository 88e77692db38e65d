"""What the commands can do with a bot of any kind."""

from abc import ABC, abstractmethod

from parlour.bot_runner.conditions import Conditions
from parlour.bot_runner.process import BotProcess, ProcessEnded
from parlour.bot_runner.shared_random import Draws
from parlour.bot_runner.spec import BotSpec
from parlour_clients.bot.callbacks import Callbacks
from parlour_clients.bot.faults import BotFault
from parlour_protocol.events import Event
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameRegistry
from parlour_protocol.wording import printable

# After the end of its input, a bot has this long to save its files and exit.
_SECONDS_TO_EXIT = 1


class Bot(ABC):
    """Its methods raise a BotFault. If that has ended its process, the next call starts another."""

    def __init__(self, spec: BotSpec, registry: GameRegistry, conditions: Conditions) -> None:
        self.spec = spec
        self.registry = registry
        self.conditions = conditions
        self.wants_events = False
        self.draws: Draws | None = None
        """Set it before a game, to seed a Python bot's `random` and `numpy.random`."""
        self._process: BotProcess | None = None

    @abstractmethod
    def load(self, game: str) -> None:
        """Does whatever would otherwise delay the first decision, unless it has been done."""

    @abstractmethod
    def decide(self, prompt: Prompt[object]) -> tuple[str, float]:
        """Returns the answer, legal or not, and its CPU time. `prompt.time` is the limit."""

    def send_event(self, table: str, event: Event, limit: float | None) -> None:
        """Only for a bot that `wants_events`."""
        raise NotImplementedError

    def callbacks(self) -> Callbacks:
        """The functions with which it plays on a server."""
        return Callbacks(lambda prompt: self.decide(prompt)[0])

    def check_memory(self) -> None:
        """Raises a BotFault if it is confined, and over its limit."""
        try:
            if self._process and self._process.is_running:
                self._process.check_memory()
        except ProcessEnded as end:
            raise end.fault(f"Its process {end.cause}.") from None

    def close(self) -> None:
        """Ends its process, if it has one."""
        if self._process:
            self._process.end(_SECONDS_TO_EXIT)

    def _loading_notice(self) -> str:
        return f"{printable(self.spec.text)} is still loading."

    def _loading_fault(self, seconds: float | None, meaning: str = "") -> BotFault:
        message = f"{printable(self.spec.text)} did not load in {seconds:g} s{meaning}."
        return BotFault("hang", f"{message} If it needs longer, raise --load-time.")


def late_answer(seconds: float | None) -> BotFault:
    return BotFault("hang", f"It gave no answer in {seconds:g} s.")
