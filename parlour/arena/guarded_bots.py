"""Loads and calls the bots in a worker, and turns their crashes and hangs into forfeits."""

import gc
import random
import sys
import time
import traceback
from collections.abc import Awaitable, Callable, Iterable
from hashlib import sha256
from typing import Any, TypeVar

from parlour import bot_loader
from parlour.arena.cpu_timer import ProcessCpuTimer
from parlour.arena.plan import ScheduledGame, WorkerConfig
from parlour.arena.results import Fault, Forfeit
from parlour.arena.worker_state import WorkerState
from parlour.failure import Failure
from parlour_clients.exec_bot import SECONDS_TO_START, ExecBotError, NoAnswer
from parlour_protocol.codec import plain
from parlour_protocol.events import Event
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameRegistry
from parlour_protocol.validation import structure
from parlour_protocol.wording import printable

T = TypeVar("T")

# Loading does not count against the clock. This limit leaves time to compile, or to read a large
# model, on a busy machine.
SECONDS_TO_LOAD = 300


class BotForfeited(Exception):
    """Raised when a bot forfeits the current game."""

    def __init__(self, forfeit: Forfeit) -> None:
        self.forfeit = forfeit


class GuardedBot:
    """One loaded bot. Each call into it is timed, and any exception becomes BotForfeited."""

    def __init__(
        self,
        number: int,
        worker_config: WorkerConfig,
        registry: GameRegistry,
        worker_state: WorkerState,
    ) -> None:
        """Raises BotForfeited if the bot cannot be loaded."""
        self._number = number
        self._worker_state = worker_state
        self._clock = worker_config.clock
        self._cpu_timer: ProcessCpuTimer | None = None
        spec = worker_config.bots[number]
        source = worker_config.sources.get(spec)
        self._bot = self._call(SECONDS_TO_LOAD, bot_loader.load_bot, spec, registry, source)

    def warm_up(self, game: str) -> None:
        self._call(SECONDS_TO_LOAD, self._bot.warm_up, game)

    def decide(self, prompt: Prompt[object]) -> tuple[str, float]:
        """Returns the bot's answer, legal or not, and its CPU time. Raises BotForfeited."""
        if self._bot.exec_bot:
            return self._ask_exec_bot(prompt)
        before = time.process_time()
        answer = self._call(self._clock, self._bot.decide, prompt)
        seconds = time.process_time() - before
        if not isinstance(answer, str):
            found = "None" if answer is None else f"a value of type {type(answer).__name__}"
            raise self._forfeited("illegal", f"decide returned {found}, not one of prompt.legal.")
        return answer, seconds

    @property
    def wants_events(self) -> bool:
        return self._bot.on_event is not None

    def send_event(self, table: str, event: Event) -> None:
        """Calls the bot's `on_event`, if it has one. Raises BotForfeited."""
        if self._bot.on_event:
            self._call(self._clock, self._bot.on_event, table, private_copy(event))

    def close(self) -> None:
        self._bot.close()

    def _forfeited(self, fault: Fault, message: str, traceback: str = "") -> BotForfeited:
        return BotForfeited(Forfeit(self._number, fault, printable(message), traceback))

    def _ask_exec_bot(self, prompt: Prompt[object]) -> tuple[str, float]:
        exec_bot = self._bot.exec_bot
        assert exec_bot
        # ExecBot enforces the clock itself. This longer limit is only a fallback.
        limit = self._clock and self._clock + 2 * SECONDS_TO_START
        timer = self._cpu_timer
        before = timer() if timer else 0
        answer = self._call(limit, exec_bot.decide, prompt)
        if timer and timer.pid == exec_bot.pid:
            return answer, max(0, timer() - before)
        # A new process's first answer includes its start-up, which is not charged, so count zero.
        self._cpu_timer = ProcessCpuTimer(exec_bot.pid)
        return answer, 0

    def _call(self, limit: float | None, function: Callable[..., T], *arguments: object) -> T:
        self._worker_state.begin_call(self._number, limit)
        try:
            result: Any = function(*arguments)
            if hasattr(result, "__await__"):
                result = _wait_for(result)
            if self._worker_state.is_overdue():
                raise BotForfeited(timeout_forfeit(self._number, limit))
        except BotForfeited:
            raise
        except (ExecBotError, Failure) as error:
            fault: Fault = "hang" if isinstance(error, NoAnswer) else "crash"
            raise self._forfeited(fault, str(error)) from None
        except BaseException as error:
            message = bot_loader.describe_exception(error)
            raise self._forfeited("crash", message, _bot_traceback(error)) from None
        finally:
            self._worker_state.end_call()
        answer: T = result
        return answer


class GuardedBots:
    """A worker's bots, by their index in the config. Each is loaded when it is first needed."""

    def __init__(
        self, worker_config: WorkerConfig, registry: GameRegistry, worker_state: WorkerState
    ) -> None:
        self.worker_config = worker_config
        self.registry = registry
        self.worker_state = worker_state
        self._loaded: dict[int, GuardedBot] = {}

    def __getitem__(self, bot: int) -> GuardedBot:
        """Raises BotForfeited if the bot cannot be loaded."""
        if bot not in self._loaded:
            self._loaded[bot] = GuardedBot(
                bot, self.worker_config, self.registry, self.worker_state
            )
            # Otherwise some decision would be charged for garbage-collecting all that was loaded.
            gc.freeze()
        return self._loaded[bot]

    def prepare(self, scheduled: ScheduledGame, bots: Iterable[int]) -> list[Forfeit]:
        """Gets these bots ready for a game. Returns a forfeit for each that cannot be loaded."""
        forfeits = []
        for bot in bots:
            try:
                self[bot].warm_up(scheduled.config.game)
            except BotForfeited as forfeited:
                forfeits.append(forfeited.forfeit)
        # Seed the global generators, so that a bot that uses them plays the same in any worker.
        digest = sha256(f"{scheduled.id} {scheduled.config.seed}".encode()).digest()
        seed = int.from_bytes(digest[:4])
        random.seed(seed)
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(seed)
        return forfeits

    def reset_after_forfeit(self, forfeit: Forfeit) -> None:
        """Ends the `exec:` program of a bot that has forfeited. Its next prompt restarts it.

        After an illegal answer, the program's output may be out of step with its prompts.
        """
        if forfeit.bot in self._loaded:
            self._loaded[forfeit.bot].close()

    def close(self) -> None:
        for guarded_bot in self._loaded.values():
            guarded_bot.close()


def timeout_forfeit(bot: int, limit: float | None) -> Forfeit:
    """The forfeit of a bot that did not answer within `limit` seconds."""
    return Forfeit(bot, "hang", f"It gave no answer in {limit:g} s.")


def private_copy(value: T) -> T:
    """Returns a copy of `value`, so that a bot that changes it cannot change the game."""
    try:
        hash(value)  # A hashable value is immutable, so the slow copy can be skipped.
    except TypeError:
        return structure(plain(value), type(value))
    return value


def _wait_for(awaitable: Awaitable[T]) -> T:
    import trio  # Imported late, so that workers start faster unless a bot is async.

    async def wait() -> T:
        return await awaitable

    return trio.run(wait)


def _bot_traceback(error: BaseException) -> str:
    """Formats the traceback without Parlour's frames that lead up to the bot's code."""
    report = traceback.TracebackException.from_exception(error)
    ours = [i for i, frame in enumerate(report.stack) if frame.filename == bot_loader.__file__]
    del report.stack[: ours[-1] + 1 if ours else 1]
    return "".join(report.format())
