"""What one person's terminal is shown, and when.

The game runs as fast as its players. Its beats queue here, and come out one by one at the person's
own speed. A prompt stays open at the end of the output until anything else is written.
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


class Screen:
    def __init__(self) -> None:
        self.settings = Settings()
        self.prompt: str | None = None
        """The question at which the cursor stands, if it stands at one."""
        self.unshown = 0
        """How many characters have not been taken, due or not."""
        self.at_step = False
        """Whether the queue waits for Enter."""
        self._queue: deque[Beat] = deque()
        self._due: list[str] = []
        self._latest = -math.inf
        self._deadline = math.inf
        self._hurried = False
        self._after_blank = False
        self._fleeting_width = 0

    @property
    def busy(self) -> bool:
        return bool(self._queue) or self.at_step

    @property
    def wake_at(self) -> float | None:
        """When the next beat is due."""
        if self.at_step or not self._queue:
            return None
        return min(self._latest + self._pause(self._queue[0]), self._deadline)

    def show(self, beat: Beat | str) -> None:
        if isinstance(beat, str):
            if not beat:
                return
            beat = Beat(beat)
        self._queue.append(beat)
        self.unshown += len(beat.text)

    def ask(self, question: str, seconds: float | None = None) -> None:
        """Puts up a prompt, with any time that is left, unless the cursor stands at it already."""
        if question != self.prompt:
            clock = "" if seconds is None else f" [{seconds:,.{int(seconds < 1)}f} s]"
            self._write("\r\n".join(wrapped(f"{question}{clock}>")) + " ")
            self.prompt = question

    def answered(self) -> None:
        """Closes the prompt. A terminal has echoed a line end, but a pipe has not."""
        if self.prompt is not None:
            self.prompt = None
            self._emit("\r\n")
            self._after_blank = True

    def advance(self, now: float) -> None:
        """Lets out the beats whose time has come."""
        while (due := self.wake_at) is not None and due <= now:
            self._let_out(now, paced=self._pause(self._queue[0]) > 0 and now < self._deadline)

    def finish_by(self, deadline: float) -> None:
        """Stops pacing what is now in the queue, once this time has come."""
        if self._queue:
            self._deadline = deadline

    def skip(self, now: float) -> None:
        """Lets out everything up to the next wait for Enter."""
        while self._queue and not self.at_step:
            self._let_out(now, paced=False)

    def flush(self, now: float) -> None:
        """Lets out everything."""
        while self.busy:
            self.at_step = False
            self.skip(now)

    def hurry(self) -> None:
        self._hurried = True
        self.at_step = False

    def take(self) -> str:
        text = "".join(self._due)
        self._due.clear()
        self.unshown -= len(text)
        return text

    def _pause(self, beat: Beat) -> float:
        return 0 if self._hurried else beat.wait * self.settings.speed / 1000

    def _let_out(self, now: float, paced: bool) -> None:
        beat = self._queue.popleft()
        self.unshown -= len(beat.text)
        self._latest = now
        if not self._queue:
            self._deadline = math.inf
        self.at_step = beat.step and self.settings.step and not self._hurried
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
        self.answered()
        if self._fleeting_width:
            self._emit(f"\r{' ' * self._fleeting_width}\r")
            self._fleeting_width = 0
        self._emit(text)

    def _emit(self, text: str) -> None:
        self._due.append(text)
        self.unshown += len(text)
