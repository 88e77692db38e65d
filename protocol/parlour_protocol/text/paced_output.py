"""Queues one connection's output, and releases it at the user's reading speed.

The server plays the house's moves as fast as they come. Their narration waits here as beats, which
are released one at a time, according to the `speed` setting. A prompt is the unfinished last line
of the output, and is closed when anything else is written.
"""

import math
from collections import deque

import wcwidth

from parlour_protocol.settings import Settings
from parlour_protocol.text.layout import wrapped
from parlour_protocol.text.renderer import Beat

BELL = "\a"
# Plain ASCII cannot clear a screen, but this many empty lines scroll nearly any terminal clean.
_WIPE = "\r\n" * 70


class PacedOutput:
    def __init__(self) -> None:
        self.settings = Settings()
        self.prompt: str | None = None
        """The question on the unfinished last line, if there is one."""
        self.unshown = 0
        """How many characters `take` has yet to return, whether or not they are due."""
        self.waiting_for_enter = False
        """Whether the `step` setting has paused the queue until the user presses Enter."""
        self._queue: deque[Beat] = deque()
        self._released: list[str] = []
        self._released_at = -math.inf
        self._deadline = math.inf
        self._hurried = False
        self._after_blank = False
        self._fleeting_width = 0

    @property
    def busy(self) -> bool:
        return bool(self._queue) or self.waiting_for_enter

    @property
    def wake_at(self) -> float | None:
        """When the next beat is due."""
        if self.waiting_for_enter or not self._queue:
            return None
        return min(self._released_at + self._pause(self._queue[0]), self._deadline)

    def show(self, beat: Beat | str) -> None:
        if isinstance(beat, str):
            if not beat:
                return
            beat = Beat(beat)
        self._queue.append(beat)
        self.unshown += len(beat.text)

    def show_prompt(self, question: str, seconds: float | None = None) -> None:
        """Writes a prompt, with the seconds left if there is a clock, unless it is already open."""
        if question != self.prompt:
            clock = "" if seconds is None else f" [{seconds:,.{int(seconds < 1)}f} s]"
            self._write("\r\n".join(wrapped(f"{question}{clock}>")) + " ")
            self.prompt = question

    def close_prompt(self) -> None:
        """Ends the prompt's line. A terminal has echoed a line end already, but a pipe has not."""
        if self.prompt is not None:
            self.prompt = None
            self._emit("\r\n")
            self._after_blank = True

    def advance(self, now: float) -> None:
        """Releases the beats that are due."""
        while (due := self.wake_at) is not None and due <= now:
            self._release(now, paced=self._pause(self._queue[0]) > 0 and now < self._deadline)

    def finish_by(self, deadline: float) -> None:
        """Stops pacing what is now in the queue, once this time has come."""
        if self._queue:
            self._deadline = deadline

    def skip(self, now: float) -> None:
        """Releases everything up to the next wait for Enter."""
        while self._queue and not self.waiting_for_enter:
            self._release(now, paced=False)

    def flush(self, now: float) -> None:
        """Releases everything."""
        while self.busy:
            self.waiting_for_enter = False
            self.skip(now)

    def hurry(self) -> None:
        """Turns off the pauses and the waits for Enter, for good."""
        self._hurried = True
        self.waiting_for_enter = False

    def take(self) -> str:
        """Returns the text that has been released since the last call."""
        text = "".join(self._released)
        self._released.clear()
        self.unshown -= len(text)
        return text

    def _pause(self, beat: Beat) -> float:
        return 0 if self._hurried else beat.wait * self.settings.speed / 1000

    def _release(self, now: float, paced: bool) -> None:
        beat = self._queue.popleft()
        self.unshown -= len(beat.text)
        self._released_at = now
        if not self._queue:
            self._deadline = math.inf
        self.waiting_for_enter = beat.step and self.settings.step and not self._hurried
        if beat.wipes:
            self._write(_WIPE)
            self._after_blank = True
        if not beat.fleeting:
            self._write_lines(beat.text)
        elif paced:
            self._write(beat.text)
            self._after_blank = False
            self._fleeting_width = wcwidth.width(beat.text)

    def _write_lines(self, text: str) -> None:
        for line in text.split("\n"):
            if line or not self._after_blank:
                self._write("\r\n".join(wrapped(line)) + "\r\n")
            self._after_blank = not line

    def _write(self, text: str) -> None:
        self.close_prompt()
        if self._fleeting_width:
            self._emit(f"\r{' ' * self._fleeting_width}\r")
            self._fleeting_width = 0
        self._emit(text)

    def _emit(self, text: str) -> None:
        self._released.append(text)
        self.unshown += len(text)
