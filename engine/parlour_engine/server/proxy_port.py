"""Connections to a proxy port, from when they are accepted until their PROXY header is whole."""

import selectors
import socket
from collections.abc import Callable
from functools import partial
from math import inf

from attrs import define

from parlour_protocol.addresses import IpAddress, Origin, proxied_origin
from parlour_protocol.proxy_header import LONGEST_HEADER, read_header
from parlour_protocol.replies import Error

# A proxy sends its header at once. This allows for a packet that must be sent again.
SECONDS_FOR_A_HEADER = 5

# A gateway tells the two kinds of port apart by this error's code.
_NO_HEADER = Error(
    "bad_request",
    "This port is for proxies, and a connection to it must begin with a PROXY protocol header. "
    "To play, use the server's ordinary port.",
)


@define
class _Arrival:
    proxy: IpAddress
    deadline: float
    header: bytes = b""


class AwaitedHeaders:
    def __init__(
        self,
        selector: selectors.BaseSelector,
        admit: Callable[[socket.socket, Origin, float], None],
        refuse: Callable[[socket.socket, Error, float], None],
    ) -> None:
        """Each socket that is added is in the end given to `admit` or to `refuse`."""
        self._selector = selector
        self._admit = admit
        self._refuse = refuse
        self._arrivals: dict[socket.socket, _Arrival] = {}
        """Oldest first."""

    def __len__(self) -> int:
        return len(self._arrivals)

    @property
    def deadline(self) -> float:
        return next(iter(self._arrivals.values())).deadline if self._arrivals else inf

    def add(self, sock: socket.socket, proxy: IpAddress, now: float) -> None:
        self._arrivals[sock] = _Arrival(proxy, now + SECONDS_FOR_A_HEADER)
        self._selector.register(sock, selectors.EVENT_READ, partial(self._read, sock))
        self._read(sock, now)

    def refuse_oldest(self, now: float) -> None:
        self._refuse(self._take(next(iter(self._arrivals))), _NO_HEADER, now)

    def close_all(self) -> None:
        for sock in list(self._arrivals):
            self._take(sock).close()

    def _take(self, sock: socket.socket) -> socket.socket:
        del self._arrivals[sock]
        self._selector.unregister(sock)
        return sock

    def _read(self, sock: socket.socket, now: float) -> None:
        """Takes nothing beyond the header from the socket: the rest is the client's own."""
        if (arrival := self._arrivals.get(sock)) is None:
            return  # It was refused earlier in this round.
        try:
            if not (data := sock.recv(LONGEST_HEADER, socket.MSG_PEEK)):
                raise EOFError
            header = read_header(arrival.header + data)
            arrival.header += sock.recv(
                header.length - len(arrival.header) if header else len(data)
            )
        except BlockingIOError:
            return
        except (OSError, EOFError, ValueError):
            self._refuse(self._take(sock), _NO_HEADER, now)
            return
        if header:
            self._admit(self._take(sock), proxied_origin(arrival.proxy, header.client), now)
