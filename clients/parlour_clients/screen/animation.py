"""Plays animations in order, slowly enough for a person to follow.

The server sends the house's moves all at once. Each push becomes an animation: a generator that
changes what is drawn, and yields the waits between the changes and the lines for the message box.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import TypeAlias

from attrs import frozen

from parlour_clients.screen.message_box import MessageBox


@frozen
class Pause:
    beats: float
    """In multiples of the player's `speed`. Any key skips the animation's remaining pauses."""


@frozen
class WaitForKey:
    """Waits for a key."""

    caption: str = "Press any key."
    ignores_clock: bool = False
    """If so, it waits even when the clock is running out, so that a hidden hand stays hidden."""


Animation: TypeAlias = Iterator[Pause | WaitForKey | str]


class AnimationQueue:
    def __init__(
        self, messages: MessageBox, seconds_for: Callable[[Pause | WaitForKey], float]
    ) -> None:
        self._messages = messages
        self._seconds_for = seconds_for
        self._animations: deque[Animation] = deque()
        self._hurried = False
        self.waiting: Pause | WaitForKey | None = None
        self._since = 0.0
        self._deadline = math.inf

    @property
    def idle(self) -> bool:
        return not self._animations

    def add(self, animation: Animation) -> None:
        self._animations.append(animation)

    def run(self) -> float:
        """Plays up to the next wait. Returns the monotonic time at which that wait ends."""
        while self._animations:
            if self.waiting and not (self._hurried and isinstance(self.waiting, Pause)):
                due = self._since + self._seconds_for(self.waiting)
                if not (isinstance(self.waiting, WaitForKey) and self.waiting.ignores_clock):
                    due = min(due, self._deadline)
                if due > time.monotonic():
                    return due
            self._step()
        return math.inf

    def finish_by(self, deadline: float) -> None:
        """From this monotonic time on, skips every wait that does not have `ignores_clock`."""
        self._deadline = deadline

    def skip_wait(self) -> None:
        """Ends the current wait, because a key has been pressed."""
        self._hurried = isinstance(self.waiting, Pause)
        self.waiting = None

    def skip_all(self) -> None:
        while self._animations:
            self._step()

    def _step(self) -> None:
        self.waiting = None
        match next(self._animations[0], None):
            case None:
                self._animations.popleft()
                self._hurried = False
            case str(line):
                self._messages.add(line)
            case wait:
                self.waiting, self._since = wait, time.monotonic()
