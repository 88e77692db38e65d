"""A blocking TCP connection with timeouts, which records its traffic in a transcript."""

import contextlib
import json
import socket
import time
from collections.abc import Callable
from typing import TypeAlias

from parlour_clients.conformance.checks import Failed
from parlour_clients.conformance.patterns import Message
from parlour_clients.conformance.traffic_log import Transcript

# Seconds for the other end to read one packet before the next comes. If a busy machine joins the
# packets anyway, the check becomes easier to pass, but cannot fail because of it.
_PACKET_GAP = 0.005
_CHUNK = 1 << 16

DescribeExpected: TypeAlias = Callable[[], str]
"""Describes what should come. It is a function because the text is needed only for a failure."""


class ConnectionClosed(Failed):
    """The other end closed the connection."""


class TimedOut(Failed):
    """The other end took too long."""


class RawConnection:
    def __init__(
        self, sock: socket.socket, transcript: Transcript, name: str, timeout: float
    ) -> None:
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket = sock
        self.transcript = transcript
        self.name = name
        self.timeout = timeout
        self._unread = bytearray()

    def send(self, *packets: bytes) -> None:
        """Sends each argument in a packet of its own."""
        for line in b"".join(packets).splitlines(keepends=True):
            self.transcript.record(f"{self.name} sent", line)
        try:
            self.socket.settimeout(self.timeout)
            for place, packet in enumerate(packets):
                if place:
                    time.sleep(_PACKET_GAP)
                self.socket.sendall(packet)
        except TimeoutError:
            raise TimedOut("The other end stopped reading.") from None
        except OSError:
            raise ConnectionClosed("The other end closed the connection.") from None

    def deadline(self) -> float:
        return time.monotonic() + self.timeout

    def receive(self, expected: DescribeExpected, deadline: float) -> bytes:
        """Returns whatever bytes come next."""
        try:
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError
            self.socket.settimeout(left)
            data = self.socket.recv(_CHUNK)
        except TimeoutError:
            problem = f"What was expected did not come in {self.timeout:g} s."
            raise TimedOut(problem, expected()) from None
        except OSError:
            data = b""
        if not data:
            raise ConnectionClosed("The other end closed the connection.", expected())
        return data

    def read_through(
        self, ending: bytes, expected: DescribeExpected, deadline: float | None = None
    ) -> bytes:
        """Returns everything up to and including `ending`."""
        deadline = deadline or self.deadline()
        try:
            while (place := self._unread.find(ending)) < 0:
                self._unread += self.receive(expected, deadline)
        except Failed:
            self._take(len(self._unread))
            raise
        return self._take(place + len(ending))

    def read_to_end(self) -> bytes:
        """Returns everything that comes before the other end closes."""
        deadline = self.deadline()
        try:
            while True:
                self._unread += self.receive(lambda: "the end of the connection", deadline)
        except ConnectionClosed:
            return self._take(len(self._unread))
        except TimedOut:
            self._take(len(self._unread))
            raise

    def stop_sending(self) -> None:
        self.transcript.record(f"{self.name} sent", b"(the end of its input)")
        with contextlib.suppress(OSError):
            self.socket.shutdown(socket.SHUT_WR)

    def close(self) -> None:
        self.socket.close()

    def _take(self, size: int) -> bytes:
        data = bytes(self._unread[:size])
        del self._unread[:size]
        for line in data.splitlines(keepends=True):
            self.transcript.record(f"{self.name} received", line)
        return data


def encode_line(message: Message) -> bytes:
    return json.dumps(message, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
