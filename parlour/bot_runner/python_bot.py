"""A Python bot, as its runner sees it. `python_host` is the other end, and has the messages."""

import math
import pickle
import signal
import sys
from functools import partial
from itertools import count
from typing import Any

import orjson

from parlour.bot_runner.bot import Bot, late_answer
from parlour.bot_runner.call_codec import CallEncoder, framed
from parlour.bot_runner.conditions import Conditions
from parlour.bot_runner.keeper import send_signal
from parlour.bot_runner.process import BotProcess, ProcessEnded, deadline_after
from parlour.bot_runner.shared_random import Draws
from parlour.bot_runner.spec import BotSpec
from parlour_clients.bot.callbacks import Callbacks
from parlour_clients.bot.faults import BotFault
from parlour_protocol.events import Event
from parlour_protocol.pushes import Prompt, TableEvent
from parlour_protocol.registry import GameRegistry
from parlour_protocol.wording import printable

_HOST = [sys.executable, "-uPc", "from parlour.bot_runner.python_host import main; main()"]
# A bot could write any CPU time at all, and a sum of such times must stay finite.
_MOST_SECONDS = 1e9

Reply = tuple[str, float] | BotFault


class PythonBot(Bot):
    def __init__(self, spec: BotSpec, registry: GameRegistry, conditions: Conditions) -> None:
        super().__init__(spec, registry, conditions)
        self._numbers = count(1)
        self._encoder = CallEncoder()
        self._seeded: Draws | None = None
        self._is_async = False
        self._is_busy = False
        self._game_of_event = {
            event: name for name, game in registry.items() for event in game.spec.events
        }

    def load(self, game: str = "") -> None:
        if self._process and self._process.is_running:
            return
        spec, seconds = self.spec, self.conditions.load_time
        self._process = process = BotProcess(_HOST, spec.home, self.conditions, on_stdio=False)
        self._seeded, self._is_busy, deadline = None, True, deadline_after(seconds)
        self._encoder = CallEncoder()
        try:
            process.send(framed(pickle.dumps(spec)), deadline)
            if not process.has_line(deadline, self._loading_notice()):
                raise self._loading_fault(seconds)
            process.check_memory()
            match _read_reply(process.take_line())[1]:
                case {"listens": bool(listens), "async": bool(is_async)}:
                    self.wants_events, self._is_async, self._is_busy = listens, is_async, False
                    process.pause()
                case result:
                    raise _fault_in(result)
        except ProcessEnded as end:
            shown = printable(spec.text)
            raise end.fault(f"{shown} {end.cause} while it was being loaded.") from None
        except BotFault:
            process.end()
            raise

    def decide(self, prompt: Prompt[object]) -> tuple[str, float]:
        return self._call(prompt, prompt.time)

    def send_event(self, table: str, event: Event, limit: float | None) -> None:
        self._call(self.event_push(table, event), limit)

    def callbacks(self) -> Callbacks:
        """The server keeps the clock. A late bot is not restarted, since it has other tables."""
        if self._is_async:
            from parlour.bot_runner.overlapping_calls import OverlappingCalls  # It loads trio.

            calls = OverlappingCalls(self)
            return Callbacks(calls.decide, calls.on_event if self.wants_events else None)
        on_event = partial(self.send_event, limit=None) if self.wants_events else None
        return Callbacks(lambda prompt: self._call(prompt, None)[0], on_event)

    def close(self) -> None:
        if self._process and self._process.is_running and self._is_busy and not self._is_async:
            send_signal(self._process.pid, signal.SIGINT)
        super().close()

    def event_push(self, table: str, event: Event) -> TableEvent:
        return TableEvent(table, self._game_of_event.get(type(event), ""), event)

    def send(self, push: Prompt[object] | TableEvent, deadline: float = math.inf) -> int:
        """The bot must be loaded. Returns the number that the reply will have."""
        assert self._process
        number, draws = next(self._numbers), self.draws
        seed = draws.seed if draws and draws is not self._seeded else None
        self._seeded, self._is_busy = draws, True
        call = self._encoder.encode(number, seed, draws and draws.words, push)
        self._process.send(call, deadline)
        return number

    def receive(self, deadline: float = math.inf) -> tuple[int, Reply] | None:
        """The next reply and its number, or None if time runs out. Raises a BotFault if it dies."""
        assert self._process
        try:
            if not self._process.has_line(deadline):
                return None
        except ProcessEnded as end:
            raise end.fault(f"Its process {end.cause}.") from None
        self._is_busy = False
        number, result, seconds, words = _read_reply(self._process.take_line())
        if self.draws and self.draws.words:
            self.draws.words = words
        if result is None:
            self._process.end()
            raise _fault_in(result)
        return number, (result, seconds) if type(result) is str else _fault_in(result)

    def _call(self, push: Prompt[object] | TableEvent, limit: float | None) -> tuple[str, float]:
        self.load()
        process, deadline = self._process, deadline_after(limit)
        assert process
        process.resume()
        self.send(push, deadline)
        if not (received := self.receive(deadline)):
            process.end()
            raise late_answer(limit)
        process.pause()
        if isinstance(reply := received[1], BotFault):
            raise reply
        return reply


def _read_reply(line: bytes) -> tuple[int, Any, float, Any]:
    """The result is None if the line is not one that the host would write."""
    try:
        number, result, seconds, words = orjson.loads(line)
        if 0 <= seconds < _MOST_SECONDS:
            return number, result, seconds, words
    except (TypeError, ValueError):
        pass
    return 0, None, 0, None


def _fault_in(result: object) -> BotFault:
    match result:
        case ["crash" | "illegal" as fault, str(message), str(traceback)]:
            return BotFault(fault, message, traceback)
    return BotFault("crash", "It wrote to the pipe on which Parlour reads its answers.")
