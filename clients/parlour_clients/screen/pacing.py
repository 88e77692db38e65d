"""Showing what has happened at a pace that a person can follow.

The server sends the house's moves all at once. Each becomes a script: a generator that changes
what is drawn, and yields the pauses between the changes and the lines for the message box.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import TypeAlias

from attrs import frozen

from parlour_clients.screen.messages import Messages


@frozen
class Pause:
    beats: float
    """In multiples of the player's `speed`. Any key cuts short the rest of the script."""


@frozen
class Hold:
    """Waits for a key."""

    caption: str = "Press any key."
    keeps_a_secret: bool = False
    """If so, it waits even when the clock is running out."""


Script: TypeAlias = Iterator[Pause | Hold | str]


class Pacer:
    def __init__(self, messages: Messages, seconds_for: Callable[[Pause | Hold], float]) -> None:
        self._messages = messages
        self._seconds_for = seconds_for
        self._scripts: deque[Script] = deque()
        self._hurried = False
        self.waiting: Pause | Hold | None = None
        self._since = 0.0
        self._deadline = math.inf

    @property
    def idle(self) -> bool:
        return not self._scripts

    def add(self, script: Script) -> None:
        self._scripts.append(script)

    def run(self) -> float:
        """Plays as far as it may. Gives the monotonic time at which it can go on."""
        while self._scripts:
            if self.waiting and not (self._hurried and isinstance(self.waiting, Pause)):
                due = self._since + self._seconds_for(self.waiting)
                if not (isinstance(self.waiting, Hold) and self.waiting.keeps_a_secret):
                    due = min(due, self._deadline)
                if due > time.monotonic():
                    return due
            self._step()
        return math.inf

    def finish_by(self, deadline: float) -> None:
        """From that monotonic time on, only a secret is waited for."""
        self._deadline = deadline

    def nudge(self) -> None:
        """A key has been pressed."""
        self._hurried = isinstance(self.waiting, Pause)
        self.waiting = None

    def rush(self) -> None:
        while self._scripts:
            self._step()

    def _step(self) -> None:
        self.waiting = None
        match next(self._scripts[0], None):
            case None:
                self._scripts.popleft()
                self._hurried = False
            case str(line):
                self._messages.add(line)
            case wait:
                self.waiting, self._since = wait, time.monotonic()
