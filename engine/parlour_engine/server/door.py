"""Letting connections in, or turning them away."""

import selectors
import socket
from collections import Counter
from functools import partial
from math import inf

import structlog

from parlour_engine.config import Limits
from parlour_engine.lobby import Visitor
from parlour_engine.server.connection import Connection
from parlour_engine.server.exchange import Exchange
from parlour_engine.server.sockets import origin, prepare
from parlour_protocol.codec import encode
from parlour_protocol.pushes import PROTOCOL_VERSION, Hello

log = structlog.get_logger()

HELLO = encode(Hello("Welcome to Parlour! Press Enter to play.", PROTOCOL_VERSION))

_ACCEPTS_A_ROUND = 64
# Out of file descriptors, a listener stays readable, and would keep the loop spinning.
_PAUSE_SECONDS = 0.5


class Door:
    def __init__(
        self, selector: selectors.BaseSelector, exchange: Exchange, limits: Limits
    ) -> None:
        self.reopens = inf
        self._selector = selector
        self._exchange = exchange
        self._limits = limits
        self._listeners: dict[socket.socket, bool] = {}
        self._counted: set[Connection] = set()
        self._by_address = Counter[str]()

    @property
    def connections(self) -> int:
        return len(self._counted)

    def open(self, listener: socket.socket, limited: bool = True) -> None:
        self._listeners[listener] = limited
        if self.reopens == inf:
            self._selector.register(listener, selectors.EVENT_READ, partial(self._accept, listener))

    def close(self, listener: socket.socket) -> None:
        if self._listeners.pop(listener, None) is not None and self.reopens == inf:
            self._selector.unregister(listener)
        listener.close()

    def shut(self) -> None:
        for listener in list(self._listeners):
            self.close(listener)

    def tick(self, now: float) -> None:
        if self.reopens <= now:
            self.reopens = inf
            for listener, limited in self._listeners.items():
                self.open(listener, limited)

    def forget(self, connection: Connection) -> None:
        del self._exchange.connections[connection.visitor]
        if connection in self._counted:
            self._counted.remove(connection)
            address = connection.visitor.address
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    def _accept(self, listener: socket.socket, now: float) -> None:
        for _ in range(_ACCEPTS_A_ROUND):
            try:
                sock, peer = listener.accept()
                prepare(sock)
            except (BlockingIOError, ConnectionError):
                return
            except OSError as error:
                self._pause(error, now)
                return
            self._admit(sock, Visitor(*origin(peer[0])), self._listeners[listener], now)

    def _admit(self, sock: socket.socket, visitor: Visitor, limited: bool, now: float) -> None:
        connection = self._exchange.connections[visitor] = Connection(
            sock, visitor, self._limits, self._exchange._lobby.hall.registry
        )
        if limited and self._is_full(visitor):
            self._exchange.send_away(connection, "full", now)
            return
        if limited:
            self._counted.add(connection)
            self._by_address[visitor.address] += 1
        connection.output += HELLO
        self._exchange.to_flush[connection] = None

    def _is_full(self, visitor: Visitor) -> bool:
        from_there = 0 if visitor.is_local else self._by_address[visitor.address]
        limits = self._limits
        return (
            self.connections >= limits.connections or from_there >= limits.connections_per_address
        )

    def _pause(self, error: OSError, now: float) -> None:
        if self.reopens == inf:
            log.warning("cannot accept connections for now", cause=error.strerror)
            for listener in self._listeners:
                self._selector.unregister(listener)
            self.reopens = now + _PAUSE_SECONDS
