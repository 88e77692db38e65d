"""The bots in a worker, each behind a guard that turns its faults into forfeits."""

import gc
import random
import sys
import time
import traceback
from collections.abc import Awaitable, Callable, Iterable
from hashlib import sha256
from typing import Any, TypeVar

from parlour import players
from parlour.arena.cpu import ProgramClock
from parlour.arena.plan import Field, Fixture
from parlour.arena.results import Fault, Forfeit
from parlour.arena.trail import Trail
from parlour.failure import Failure
from parlour_clients.bridge import SECONDS_TO_START, BridgeError, NoAnswer
from parlour_protocol.codec import plain
from parlour_protocol.events import Event
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameRegistry
from parlour_protocol.validation import structure
from parlour_protocol.wording import printable

T = TypeVar("T")

# Loading is off the clock. This allows for compiling, or reading a large model, on a busy machine.
SECONDS_TO_LOAD = 300


class Foul(Exception):
    """A bot has forfeited the game."""

    def __init__(self, forfeit: Forfeit) -> None:
        self.forfeit = forfeit


class Contestant:
    def __init__(self, number: int, field: Field, registry: GameRegistry, trail: Trail) -> None:
        """Raises a Foul if the bot cannot be loaded."""
        self._number = number
        self._trail = trail
        self._clock = field.clock
        self._program_clock: ProgramClock | None = None
        spec = field.bots[number]
        source = field.sources.get(spec)
        self._bot = self._call(SECONDS_TO_LOAD, players.load_bot, spec, registry, source)

    def warm_up(self, game: str) -> None:
        self._call(SECONDS_TO_LOAD, self._bot.warm_up, game)

    def decide(self, prompt: Prompt[object]) -> tuple[str, float]:
        """The bot's answer, legal or not, and the CPU time that it took. Raises a Foul."""
        if self._bot.bridge:
            return self._ask_program(prompt)
        before = time.process_time()
        answer = self._call(self._clock, self._bot.decide, prompt)
        seconds = time.process_time() - before
        if not isinstance(answer, str):
            found = "None" if answer is None else f"a value of type {type(answer).__name__}"
            raise self.foul("illegal", f"decide returned {found}, not one of prompt.legal.")
        return answer, seconds

    @property
    def listens(self) -> bool:
        return self._bot.on_event is not None

    def tell(self, table: str, event: Event) -> None:
        """Raises a Foul."""
        if self._bot.on_event:
            self._call(self._clock, self._bot.on_event, table, private_copy(event))

    def close(self) -> None:
        self._bot.close()

    def foul(self, fault: Fault, message: str, traceback: str = "") -> Foul:
        return Foul(Forfeit(self._number, fault, printable(message), traceback))

    def _ask_program(self, prompt: Prompt[object]) -> tuple[str, float]:
        bridge = self._bot.bridge
        assert bridge
        # The bridge keeps the time itself, and this limit is only there in case it cannot.
        limit = self._clock and self._clock + 2 * SECONDS_TO_START
        clock = self._program_clock
        before = clock() if clock else 0
        answer = self._call(limit, bridge.decide, prompt)
        if clock and clock.pid == bridge.pid:
            return answer, max(0, clock() - before)
        # The first answer's time cannot be told from that of starting, which does not count.
        self._program_clock = ProgramClock(bridge.pid)
        return answer, 0

    def _call(self, limit: float | None, function: Callable[..., T], *arguments: object) -> T:
        self._trail.enter(self._number, limit)
        try:
            result: Any = function(*arguments)
            if hasattr(result, "__await__"):
                result = _wait_for(result)
            if self._trail.is_overdue():
                raise Foul(too_slow(self._number, limit))
        except Foul:
            raise
        except (BridgeError, Failure) as error:
            raise self.foul(
                "hang" if isinstance(error, NoAnswer) else "crash", str(error)
            ) from None
        except BaseException as error:
            raise self.foul("crash", players.summary(error), _own_traceback(error)) from None
        finally:
            self._trail.leave()
        answer: T = result
        return answer


class Contestants:
    """Loads each bot when it is first needed."""

    def __init__(self, field: Field, registry: GameRegistry, trail: Trail) -> None:
        self.field = field
        self.registry = registry
        self.trail = trail
        self._loaded: dict[int, Contestant] = {}

    def __getitem__(self, bot: int) -> Contestant:
        """Raises a Foul."""
        if bot not in self._loaded:
            self._loaded[bot] = Contestant(bot, self.field, self.registry, self.trail)
            gc.freeze()  # Or a sweep through all that was loaded is charged to some decision.
        return self._loaded[bot]

    def prepare(self, fixture: Fixture, bots: Iterable[int]) -> list[Forfeit]:
        """Gets these bots ready for a game. Those that cannot be loaded forfeit it."""
        forfeits = []
        for bot in bots:
            try:
                self[bot].warm_up(fixture.terms.game)
            except Foul as foul:
                forfeits.append(foul.forfeit)
        # A bot that uses a global generator then plays the same, whichever worker it is in.
        luck = int.from_bytes(sha256(f"{fixture.id} {fixture.terms.seed}".encode()).digest()[:4])
        random.seed(luck)
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(luck)
        return forfeits

    def dismiss(self, forfeit: Forfeit) -> None:
        """After an illegal answer a program may be out of step with its prompts, so it restarts."""
        if forfeit.bot in self._loaded:
            self._loaded[forfeit.bot].close()

    def close(self) -> None:
        for contestant in self._loaded.values():
            contestant.close()


def too_slow(bot: int, limit: float | None) -> Forfeit:
    return Forfeit(bot, "hang", f"It gave no answer in {limit:g} s.")


def private_copy(value: T) -> T:
    """`value` as it would come over the wire, so that a bot cannot change the game through it."""
    try:
        hash(value)  # What is frozen all the way down needs no copy, and a copy is slow.
    except TypeError:
        return structure(plain(value), type(value))
    return value


def _wait_for(awaitable: Awaitable[T]) -> T:
    import trio  # Only an async bot pays for the import, each time that a worker starts.

    async def wait() -> T:
        return await awaitable

    return trio.run(wait)


def _own_traceback(error: BaseException) -> str:
    """The traceback from where the bot's code begins."""
    report = traceback.TracebackException.from_exception(error)
    ours = [i for i, frame in enumerate(report.stack) if frame.filename == players.__file__]
    del report.stack[: ours[-1] + 1 if ours else 1]
    return "".join(report.format())
