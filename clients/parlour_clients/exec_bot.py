"""Runs an `exec:` bot: a program that reads a prompt on each line, and writes an action."""

import os
import select
import shlex
import signal
import subprocess
import threading
import time
from collections import deque
from contextlib import suppress

from parlour_protocol.codec import encode
from parlour_protocol.framing import LineReader, Overlong
from parlour_protocol.pushes import Prompt
from parlour_protocol.wording import quoted

# The first answer also waits for the program to start, which takes a JVM some seconds.
SECONDS_TO_START = 5
# After the end of its input, a program has this long to save its files and exit.
_SECONDS_TO_EXIT = 1


class ExecBotError(Exception):
    """The program gave no action. The message says why, for its author."""


class NoAnswer(ExecBotError):
    """The prompt's time ran out."""


class ExecBot:
    """Runs a command, with no shell. After an ExecBotError, the next prompt restarts it."""

    def __init__(self, command: str) -> None:
        """Raises an ExecBotError if the program cannot start."""
        try:
            self._words = shlex.split(command)
        except ValueError as error:
            raise ExecBotError(f"The command cannot be read: {str(error).lower()}.") from None
        if not self._words:
            raise ExecBotError("A command must follow exec:, as in 'exec:node bot.js'.")
        self._lock = threading.Lock()
        self._has_answered = False
        self._start()

    @property
    def pid(self) -> int:
        return self._process.pid

    def decide(self, prompt: Prompt[object]) -> str:
        """Blocks until the program answers, or `prompt.time` is up. Any thread may call it."""
        with self._lock:
            if self._process.returncode is not None:
                self._start()
            seconds = prompt.time
            if seconds is not None and not self._has_answered:
                seconds = max(seconds, SECONDS_TO_START)
            try:
                answer = self._send_and_receive(encode(prompt), seconds)
            except ExecBotError:
                # A late answer would otherwise be taken for the next prompt's.
                self._process.kill()
                self._stop()
                raise
            self._has_answered = True
            return answer

    def close(self) -> None:
        """Ends the program. A `decide` that waits in another thread raises an ExecBotError."""
        if self._lock.acquire(blocking=False):
            self._stop()
            self._lock.release()
        else:
            self._process.kill()

    def _start(self) -> None:
        try:
            self._process = subprocess.Popen(
                self._words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
            )
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise ExecBotError(f"Cannot start {quoted(self._words[0])}: {cause}.") from None
        assert self._process.stdin
        assert self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        os.set_blocking(self._input.fileno(), False)
        self._reader = LineReader()
        self._answers: deque[str] = deque()

    def _send_and_receive(self, unsent: bytes, seconds: float | None) -> str:
        deadline = None if seconds is None else time.monotonic() + seconds
        while unsent or not self._answers:
            poll = select.poll()
            if unsent:
                poll.register(self._input, select.POLLOUT)
            else:
                poll.register(self._output, select.POLLIN)
            if not poll.poll(deadline and max(0, deadline - time.monotonic()) * 1000):
                raise NoAnswer(
                    f"The program gave no answer in {seconds:g} s. "
                    "It must end each action with a newline, and flush its output."
                )
            if unsent:
                unsent = self._send(unsent)
            else:
                self._receive()
        return self._answers.popleft()

    def _send(self, data: bytes) -> bytes:
        """Returns what is still to be sent."""
        try:
            return data[os.write(self._input.fileno(), data) :]
        except BrokenPipeError:
            return b""  # Reading will tell how the program ended.

    def _receive(self) -> None:
        data = os.read(self._output.fileno(), select.PIPE_BUF)
        for line in self._reader.feed(data) if data else self._reader.finish():
            if isinstance(line, Overlong):
                raise ExecBotError("The program wrote a line far too long to be an action.")
            if answer := line.decode("utf-8-sig", "replace").strip():
                self._answers.append(answer)
        if not data and not self._answers:
            self._stop()
            raise ExecBotError(
                f"The program {describe_exit(self._process.returncode)} without answering."
            )

    def _stop(self) -> None:
        self._input.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_EXIT)
        self._process.kill()
        self._process.wait()
        self._output.close()
        self._has_answered = False


def describe_exit(status: int) -> str:
    """Describes a process's `returncode`, for example as `exited with status 3`."""
    if status >= 0:
        return f"exited with status {status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"
