"""Interrupts a call to a game's code that does not return.

A timer's signal looks at the stack twenty times a second. If it keeps finding the same call of a
watched function there, it raises `Overrun` inside that call. So a move costs nothing extra, and
only the game's own work is ever cut short: games do not call the store or the undo log. A loop
inside one built-in function, such as `sum(itertools.count())`, cannot be interrupted in Python.
"""

import signal
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from math import inf
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any

from parlour_engine.games.game import Game
from parlour_protocol.registry import GameDefinition
from parlour_protocol.text.renderer import Renderer

SECONDS_FOR_A_CALL = 1.0
"""Thousands of times what a move takes, so a busy machine does not reach it."""
# After a function has overrun, it gets a tenth of its time for this long.
_SECONDS_OF_SUSPICION = 600
_SECONDS_A_TICK = 0.05
# A game may import a large library on first use, so an import may take this many times as long.
_IMPORT_ALLOWANCE = 30


class Overrun(Exception):
    """A game's code ran for too long, and was stopped."""


def limits_for(games: Iterable[GameDefinition]) -> dict[CodeType, float]:
    """Each function through which Parlour calls these games' rules or text, and its seconds."""
    functions: list[Any] = []
    for game in games:
        classes = {*game.rules.__mro__, *game.text.__mro__} - {*Game.__mro__, *Renderer.__mro__}
        functions += [game.spec.spell, *(each for cls in classes for each in vars(cls).values())]
    unwrapped = (getattr(each, "__func__", each) for each in functions)
    return {each.__code__: SECONDS_FOR_A_CALL for each in unwrapped if hasattr(each, "__code__")}


@contextmanager
def watchdog(limits: Mapping[CodeType, float]) -> Iterator[None]:
    """Watches the main thread. With nothing to watch, there is not even a timer."""
    if not limits:
        yield
        return
    earlier = signal.signal(signal.SIGALRM, _StackSampler(limits).tick)
    signal.setitimer(signal.ITIMER_REAL, _SECONDS_A_TICK, _SECONDS_A_TICK)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)


class _StackSampler:
    """Time is counted in ticks, so a process that is suspended does not overrun when it resumes."""

    def __init__(self, limits: Mapping[CodeType, float]) -> None:
        self._limits = limits
        self._now = 0.0
        self._spent: dict[FrameType, float] = {}
        self._interrupted: FrameType | None = None
        self._overran_at: dict[CodeType, float] = {}

    def tick(self, number: int, frame: FrameType | None) -> None:
        self._now += _SECONDS_A_TICK
        if sys.gettrace() is _ignore_new_calls:
            sys.settrace(None)
        stack = [each for each, _ in walk_stack(frame)] if frame else []
        calls = [each for each in reversed(stack) if each.f_code in self._limits]
        if not calls:
            return  # Nothing is forgotten, since a generator is off the stack between its items.
        inside = {call: stack[: stack.index(call) + 1] for call in calls}
        self._spent = {call: self._spent.get(call, 0) + _charge(inside[call]) for call in calls}
        for call in calls:
            if self._spent[call] > (limit := self._limit(call.f_code)):
                overrun = Overrun(f"The game's code ran for more than {limit:g} s.")
                if call is self._interrupted:
                    _raise_at_next_line(inside[call], overrun)
                self._interrupted, self._overran_at[call.f_code] = call, self._now
                raise overrun

    def _limit(self, code: CodeType) -> float:
        is_suspect = self._now < self._overran_at.get(code, -inf) + _SECONDS_OF_SUSPICION
        return self._limits[code] / (10 if is_suspect else 1)


def _charge(frames: list[FrameType]) -> float:
    is_importing = any(each.f_code.co_name == "_find_and_load" for each in frames)
    return _SECONDS_A_TICK / (_IMPORT_ALLOWANCE if is_importing else 1)


def _raise_at_next_line(frames: list[FrameType], overrun: Overrun) -> None:
    """For a loop that catches the exception: this raises it again, in the `except` clause."""

    def trace(frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            raise overrun
        return trace

    for frame in frames:
        frame.f_trace = trace
    sys.settrace(_ignore_new_calls)


def _ignore_new_calls(frame: FrameType, event: str, argument: object) -> None:
    """Python traces the frames that ask for it only while there is a function like this."""
