"""Listens for the client under test, and starts and stops its process if given its command."""

import contextlib
import os
import signal
import socket
import subprocess
import time
from collections.abc import Sequence
from typing import Self

from parlour_clients.conformance.checks import Unreachable
from parlour_clients.conformance.raw_connection import RawConnection
from parlour_clients.conformance.traffic_log import Transcript
from parlour_protocol.wording import quoted

HOST = "127.0.0.1"

_POLL_SECONDS = 0.05
_STANDARD_ERROR = 2


class ClientUnderTest:
    def __init__(self, port: int, command: Sequence[str], timeout: float) -> None:
        """`{address}`, `{host}` and `{port}` in the command are filled in."""
        try:
            self._listener = socket.create_server((HOST, port))
        except OSError as error:
            cause = os.strerror(error.errno or 0)
            raise Unreachable(f"Cannot listen on port {port}: {cause}. Try --port 0.") from None
        self._listener.settimeout(_POLL_SECONDS)
        self.port: int = self._listener.getsockname()[1]
        self.address = f"{HOST}:{self.port}"
        self.command = [self._fill_placeholders(word) for word in command]
        self.timeout = timeout
        self.transcript = Transcript()
        self._process: subprocess.Popen[bytes] | None = None
        self._connection: RawConnection | None = None

    def start_process(self) -> None:
        """Starts the command afresh. Its output goes to stderr, to keep it out of the report."""
        self._stop_process()
        # Discard any connection that the previous process made before it was stopped.
        with contextlib.suppress(TimeoutError):
            while True:
                self._listener.accept()[0].close()
        try:
            self._process = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=_STANDARD_ERROR, process_group=0
            )
        except OSError as error:
            raise Unreachable(f"Cannot run {quoted(self.command[0])}: {error.strerror}.") from None

    def accept(self, seconds: float) -> RawConnection | None:
        """The next connection, or None if the time runs out or the client's process ends."""
        self.disconnect()
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            running = self.exit_status() is None
            with contextlib.suppress(TimeoutError):
                self._connection = RawConnection(
                    self._listener.accept()[0], self.transcript, "server", self.timeout
                )
                return self._connection
            if not running:
                break
        return None

    def disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def exit_status(self) -> int | None:
        """None while the client runs, and for one that was not started from here."""
        return self._process.poll() if self._process else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_process()
        self.disconnect()
        self._listener.close()

    def _fill_placeholders(self, word: str) -> str:
        for name, value in (("address", self.address), ("host", HOST), ("port", self.port)):
            word = word.replace(f"{{{name}}}", str(value))
        return word

    def _stop_process(self) -> None:
        if self._process:
            # Kill the group, since the command may be a script that starts the real client.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
        self._process = None
