"""A bot's process, as its runner sees it: bytes go in, lines come out, and every wait ends."""

import errno
import math
import os
import select
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from codecs import BOM_UTF8
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from io import FileIO
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from parlour.bot_runner import keeper
from parlour.bot_runner.conditions import Conditions
from parlour.bot_runner.confinement import SCRATCH_PREFIX
from parlour.failure import Failure
from parlour_clients.bot.error_reports import print_notice
from parlour_clients.bot.faults import BotFault
from parlour_protocol.framing import LONGEST_LINE, LineReader, Overlong
from parlour_protocol.wording import quoted

# A wait is cut into slices, and a confined bot's memory is measured after each.
_SECONDS_PER_SLICE = 0.05
# After this long, the user is told what is being waited for.
SECONDS_BEFORE_NOTICE = 10
# A keeper needs only a moment to clean up, unless something has stopped it.
_SECONDS_FOR_THE_KEEPER = 10
# How much of what a confined bot prints is kept, to explain its end.
_LAST_BYTES = 2000


class ProcessEnded(Exception):
    def __init__(self, cause: str, last_words: str) -> None:
        self.cause = cause
        """Such as `exited with status 3`."""
        self.last_words = last_words

    def fault(self, sentence: str) -> BotFault:
        """The fault with this message, and with what a confined bot last printed."""
        if not self.last_words:
            return BotFault("crash", sentence)
        last_line = self.last_words.rpartition("\n")[2]
        details = f"{sentence} It last printed:\n{self.last_words}\n"
        return BotFault("crash", f"{sentence} It last printed: {last_line}", details)


class BotProcess:
    def __init__(
        self, command: Sequence[str], home: Path | None, conditions: Conditions, on_stdio: bool
    ) -> None:
        """Raises a BotFault if the command cannot start, and a Failure if no process can.

        The bot speaks on its standard input and output, or else on two pipes, whose descriptors
        are added to its arguments.
        """
        self._confinement = conditions.confinement
        self._lines: deque[bytes] = deque()
        self._reader = LineReader()
        self._printed = b""
        self._cause: str | None = None
        self._ending = threading.Lock()
        self._poll = select.poll()
        self._next_measurement = time.monotonic() + _SECONDS_PER_SLICE
        try:
            self._start_keeper(command, home, conditions, on_stdio)
        except OSError as error:
            raise Failure(f"Cannot start a process for a bot: {error.strerror}.") from None
        self.pid = self._read_from_keeper(None) or 0
        if self.pid <= 0:
            cause = _why_it_cannot_start(command[0], -self.pid or errno.ECHILD)
            self.end()
            raise BotFault("crash", f"Cannot start {quoted(command[0])}: {cause}.")

    @property
    def is_running(self) -> bool:
        return self._cause is None

    def pids(self) -> list[int]:
        return keeper.descendants(self._keeper.pid)

    def send(self, data: bytes, deadline: float) -> bool:
        """Returns whether there was time to send it all."""
        while data := data[self._input.write(data) or 0 :]:
            poll = select.poll()
            poll.register(self._input, select.POLLOUT)
            poll.register(self._output, select.POLLHUP)
            if any(events & select.POLLHUP for _, events in poll.poll(1000 * _SECONDS_PER_SLICE)):
                break  # Reading will tell how it ended.
            if time.monotonic() > deadline:
                return False
        return True

    def has_unread_input(self) -> bool:
        poll = select.poll()
        poll.register(self._far_end_of_input, select.POLLIN)
        return bool(poll.poll(0))

    def has_line(self, deadline: float, notice: str = "") -> bool:
        """Waits for a line, and prints the notice if that takes long. Raises ProcessEnded."""
        now = time.monotonic()
        notice_at = now + SECONDS_BEFORE_NOTICE if notice else math.inf
        while not self._lines:
            seconds = max(0, min(deadline - now, _SECONDS_PER_SLICE))
            for descriptor, _ in self._poll.poll(1000 * seconds):
                self._read(descriptor)
            if self._lines and not self._confinement:
                break
            now = time.monotonic()
            if self._confinement and now > self._next_measurement:
                self.check_memory()
            if now >= deadline:
                break
            if now > notice_at:
                self.announce(notice)
                notice_at = math.inf
        return bool(self._lines)

    def announce(self, notice: str) -> None:
        """Tells the user, unless it is a contest, which reports all its problems together."""
        if not self._confinement:
            print_notice(notice)

    def take_line(self) -> bytes:
        return self._lines.popleft()

    def check_memory(self) -> None:
        """Raises ProcessEnded, having ended a bot that is over its limit."""
        self._next_measurement = time.monotonic() + _SECONDS_PER_SLICE
        if self._confinement and self._confinement.has_outgrown(self._keeper.pid):
            self.end()
            raise ProcessEnded(f"used more than {self._confinement.megabytes:,} MB of memory", "")

    def pause(self) -> None:
        """Stops a confined bot, so that it cannot take the CPU from the one whose turn it is."""
        if self._confinement and self._cause is None:
            keeper.send_signal(-self.pid, signal.SIGSTOP)

    def resume(self) -> None:
        if self._confinement and self._cause is None:
            keeper.send_signal(-self.pid, signal.SIGCONT)

    def end(self, seconds: float = 0) -> str:
        """Closes its input, gives it this long to exit, and then kills all of its processes.

        Returns how it ended. A confined bot gets no time, since its files are thrown away.
        """
        with self._ending:
            if self._cause is None:
                self._input.close()
                status = None if self._confinement else self._read_from_keeper(seconds)
                if status is None:
                    with suppress(OSError):
                        self._control.shutdown(socket.SHUT_WR)
                    status = self._read_from_keeper(_SECONDS_FOR_THE_KEEPER)
                if status is None and self.pid > 0:  # Something killed the keeper first.
                    keeper.send_signal(-self.pid, signal.SIGKILL)
                self._cause = describe_exit(-signal.SIGKILL if status is None else status)
                self._release()
            return self._cause

    def _start_keeper(
        self, command: Sequence[str], home: Path | None, conditions: Conditions, on_stdio: bool
    ) -> None:
        self._far_end_of_input, self._input = _pipe()
        self._output, far_end_of_output = _pipe()
        self._control, far_end_of_control = socket.socketpair()
        pipes = [self._far_end_of_input.fileno(), far_end_of_output.fileno()]
        options: dict[str, Any] = {
            "cwd": home,
        }
        # What a bot prints must not end up among the results.
        printing = subprocess.PIPE if self._confinement else 2
        if on_stdio:
            options |= {"stdin": pipes.pop(0), "stdout": pipes.pop(), "stderr": printing}
        elif not conditions.has_terminal:
            options |= {"stdin": subprocess.DEVNULL, "stdout": printing}
            options |= {"stderr": subprocess.STDOUT}
        # Whatever kills the runner's process group must spare the keeper. Another group may read
        # the terminal only from another session, but Linux is slower to switch between sessions.
        options |= {"start_new_session": True} if conditions.has_terminal else {"process_group": 0}
        command, self._scratch = [*command, *map(str, pipes)], ""
        if self._confinement and home:
            command = self._confinement.command(command, home)
            options["cwd"] = self._scratch = mkdtemp(prefix=SCRATCH_PREFIX)
            options["env"] = self._confinement.environment(self._scratch)
        with far_end_of_output, far_end_of_control:
            control = far_end_of_control.fileno()
            self._keeper = subprocess.Popen(
                [sys.executable, "-IS", keeper.__file__, str(control), self._scratch, *command],
                pass_fds=[control, *pipes],
                **options,
            )
        self._prints = self._keeper.stderr or self._keeper.stdout
        os.set_blocking(self._input.fileno(), False)
        for stream in filter(None, (self._prints, self._output)):
            self._poll.register(stream, select.POLLIN)

    def _read_from_keeper(self, seconds: float | None) -> int | None:
        self._control.settimeout(seconds)
        with suppress(OSError, ValueError):
            return int(self._control.recv(self._control.recv(64, socket.MSG_PEEK).find(b"\n") + 1))
        return None

    def _read(self, descriptor: int) -> None:
        data = os.read(descriptor, LONGEST_LINE)
        if descriptor != self._output.fileno():
            self._printed = (self._printed + data)[-_LAST_BYTES:]
            return
        for line in self._reader.feed(data) if data else self._reader.finish():
            if isinstance(line, Overlong):
                self.end()
                raise ProcessEnded("wrote a line far too long to be an action", "")
            if line := line.removeprefix(BOM_UTF8).strip():
                self._lines.append(line)
        if not data and not self._lines:
            raise ProcessEnded(self.end(), self._printed.decode(errors="replace").strip())

    def _release(self) -> None:
        self._keeper.kill()
        self._keeper.wait()
        if self._scratch:
            shutil.rmtree(self._scratch, ignore_errors=True)
        for stream in self._far_end_of_input, self._output, self._control, self._prints:
            if stream:
                stream.close()


def deadline_after(seconds: float | None) -> float:
    return math.inf if seconds is None else time.monotonic() + seconds


def describe_exit(status: int) -> str:
    """Describes a process's `returncode`, for example as `exited with status 3`."""
    if status >= 0:
        return f"exited with status {status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"


def _pipe() -> tuple[FileIO, FileIO]:
    reading, writing = os.pipe()
    return FileIO(reading, "r"), FileIO(writing, "w")


def _why_it_cannot_start(program: str, number: int) -> str:
    if number == errno.ENOENT and shutil.which(program):
        return "its #! line names a program that is not there, or has a Windows line end"
    if Path(program).is_file() and number == errno.ENOENT:
        return f"it is not on the PATH. For the file in this folder, write ./{program}"
    if Path(program).is_file() and number == errno.EACCES:
        return "permission denied. Make it executable, with chmod +x"
    if number == errno.ENOEXEC:
        return "it has no #! line, or it was compiled for another kind of machine"
    return os.strerror(number).lower()
