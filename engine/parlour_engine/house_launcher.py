"""Launching the house's process. This imports nothing slow, so it can come first of all."""

import subprocess
from collections.abc import Sequence


class HouseLauncher:
    """Starts a house at once, so that it loads its code while the server is loading its own."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._started: subprocess.Popen[bytes] | None = self._start()

    def take(self) -> subprocess.Popen[bytes]:
        """A house that waits for its settings on standard input, and reports on standard output."""
        process, self._started = self._started, None
        return process or self._start()

    def close(self) -> None:
        """Ends the first house, if the server never got as far as taking it."""
        if self._started:
            with self._started as process:
                process.kill()

    def _start(self) -> subprocess.Popen[bytes]:
        # In a session of its own, it does not get the terminal's Ctrl-C. It ends when its input
        # does, which happens however the server dies.
        return subprocess.Popen(
            self._command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
