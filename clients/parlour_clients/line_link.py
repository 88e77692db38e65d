"""The line client's connection. Given standbys, it follows a takeover, as the same player.

The text dialect has no message that holds a token. So it does what a person would: it notes the
`resume` line that the server shows, or the `login` line that worked, and types that again. Only the
server can write at the start of a line, since talk begins with a name and is indented when wrapped.
"""

import re
import socket
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

import trio

from parlour_clients.address import Address
from parlour_clients.connection import SECONDS_TO_GREET, Disconnected
from parlour_clients.failover import find_serving, watch_for_takeover
from parlour_clients.keepalive import keep_alive
from parlour_protocol.codec import parse
from parlour_protocol.errors import Refusal
from parlour_protocol.text.user_state import BYE_MESSAGES, COME_BACK, GOODBYE, LOGGED_IN
from parlour_protocol.wording import format_address

_LONGEST_LINE = 4096
_SECONDS_BETWEEN_TRIES = 1
_SHOWN_CODE = re.compile(rf"{re.escape(COME_BACK)} (resume \S+)")
_TYPED_LOGIN = re.compile(rb"\s*(login|resume)\s", re.IGNORECASE)
_LAST_WORDS = GOODBYE, BYE_MESSAGES["replaced"], BYE_MESSAGES["removed"]


class Link:
    def __init__(self, servers: Sequence[Address]) -> None:
        """Connects. Raises Disconnected."""
        self._servers = servers
        self._unended_output, self._unended_input = "", b""
        self._login = self._way_back = b""
        self._is_dismissed = False
        self._connect()
        if len(servers) > 1:
            watch = watch_for_takeover, servers, lambda each: each == self._server, self._hang_up
            threading.Thread(target=trio.run, args=watch, daemon=True).start()

    def note_input(self, data: bytes) -> None:
        *lines, self._unended_input = (self._unended_input[-_LONGEST_LINE:] + data).split(b"\n")
        self._login = next(filter(_TYPED_LOGIN.match, reversed(lines)), self._login)

    def note_output(self, text: str) -> None:
        *lines, self._unended_output = (self._unended_output[-_LONGEST_LINE:] + text).split("\r\n")
        for line in lines:
            if code := _SHOWN_CODE.fullmatch(line):
                self._way_back = code[1].encode()
            elif line.startswith(LOGGED_IN):
                self._way_back = self._login or self._way_back
            self._is_dismissed |= line in _LAST_WORDS

    def follow(self, show: Callable[[str], None]) -> bytes | None:
        """After the connection has ended: the first line for a new one, or None if none is due."""
        if len(self._servers) == 1 or self._is_dismissed:
            return None
        self.socket.close()
        show(f"\r\n{self.lost()} Reconnecting...\r\n")
        self._unended_output, self._login = "", b""
        while True:
            time.sleep(_SECONDS_BETWEEN_TRIES)
            with suppress(Disconnected):
                self._connect()
                return self._way_back + b"\n"

    def lost(self) -> Disconnected:
        return Disconnected(f"The connection to {format_address(*self._server)} was lost.")

    def close(self) -> None:
        self.socket.close()

    def _connect(self) -> None:
        server = trio.run(find_serving, self._servers)
        self.socket, self._server = _greeted_socket(server), server

    def _hang_up(self, server: Address) -> None:
        if server == self._server:
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_RDWR)


def _greeted_socket(server: Address) -> socket.socket:
    address = format_address(*server)
    try:
        sock = socket.create_connection(server, SECONDS_TO_GREET)
    except ConnectionRefusedError:
        message = f"Nothing is listening at {address}. Start a server with: parlour serve"
        raise Disconnected(message) from None
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Disconnected(f"Cannot connect to {address}: {str(cause).lower()}.") from None
    keep_alive(sock)
    greeting = None
    with suppress(OSError, Refusal), sock.makefile("rb", buffering=0) as lines:
        greeting = parse(lines.readline(_LONGEST_LINE)).get("type")
    if greeting != "hello":
        sock.close()
        fault = "has no room for another player" if greeting == "bye" else "is no Parlour server"
        raise Disconnected(f"{address} {fault}.")
    sock.settimeout(None)
    return sock
