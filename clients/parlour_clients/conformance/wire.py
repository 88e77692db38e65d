"""One end of a TCP connection, which notes what crosses it."""

import contextlib
import json
import socket
import time
from collections.abc import Callable
from typing import TypeAlias

from parlour_clients.conformance.checks import Failed
from parlour_clients.conformance.patterns import Message
from parlour_clients.conformance.transcript import Transcript

# Long enough for the other end to read one piece before the next comes. If a busy machine joins
# them all the same, a check is only the easier for it.
_PACKET_GAP = 0.005
_CHUNK = 1 << 16

Awaited: TypeAlias = Callable[[], str]
"""Words for what should come, which are wanted only if it does not."""


class Closed(Failed):
    """The other end has gone."""


class Silent(Failed):
    """The other end took too long."""


class Wire:
    def __init__(
        self, sock: socket.socket, transcript: Transcript, name: str, patience: float
    ) -> None:
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket = sock
        self.transcript = transcript
        self.name = name
        self.patience = patience
        self._unread = bytearray()

    def send(self, *packets: bytes) -> None:
        for line in b"".join(packets).splitlines(keepends=True):
            self.transcript.note(f"{self.name} sent", line)
        try:
            self.socket.settimeout(self.patience)
            for place, packet in enumerate(packets):
                if place:
                    time.sleep(_PACKET_GAP)
                self.socket.sendall(packet)
        except TimeoutError:
            raise Silent("The other end stopped reading.") from None
        except OSError:
            raise Closed("The other end closed the connection.") from None

    def deadline(self) -> float:
        return time.monotonic() + self.patience

    def receive(self, awaited: Awaited, deadline: float) -> bytes:
        """Whatever bytes come next."""
        try:
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError
            self.socket.settimeout(left)
            data = self.socket.recv(_CHUNK)
        except TimeoutError:
            problem = f"What was expected did not come in {self.patience:g} s."
            raise Silent(problem, awaited()) from None
        except OSError:
            data = b""
        if not data:
            raise Closed("The other end closed the connection.", awaited())
        return data

    def read_through(self, ending: bytes, awaited: Awaited, deadline: float | None = None) -> bytes:
        """All that comes, up to and including `ending`."""
        deadline = deadline or self.deadline()
        try:
            while (place := self._unread.find(ending)) < 0:
                self._unread += self.receive(awaited, deadline)
        except Failed:
            self._take(len(self._unread))
            raise
        return self._take(place + len(ending))

    def read_to_end(self) -> bytes:
        """All that comes before the other end closes."""
        deadline = self.deadline()
        try:
            while True:
                self._unread += self.receive(lambda: "the end of the connection", deadline)
        except Closed:
            return self._take(len(self._unread))
        except Silent:
            self._take(len(self._unread))
            raise

    def stop_sending(self) -> None:
        self.transcript.note(f"{self.name} sent", b"(the end of its input)")
        with contextlib.suppress(OSError):
            self.socket.shutdown(socket.SHUT_WR)

    def close(self) -> None:
        self.socket.close()

    def _take(self, size: int) -> bytes:
        data = bytes(self._unread[:size])
        del self._unread[:size]
        for line in data.splitlines(keepends=True):
            self.transcript.note(f"{self.name} received", line)
        return data


def line_of(message: Message) -> bytes:
    return json.dumps(message, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
