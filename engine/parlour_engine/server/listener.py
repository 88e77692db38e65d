"""Accepts new connections, or tells them that the server is full."""

import selectors
import socket
from contextlib import suppress
from functools import partial
from math import inf
from typing import NamedTuple

import structlog

from parlour_engine.config import Limits
from parlour_engine.lobby import Lobby, Session
from parlour_engine.server.connection import Connection
from parlour_engine.server.connection_states import CLOSE, DROP
from parlour_engine.server.open_connections import OpenConnections
from parlour_engine.server.proxy_port import AwaitedHeaders
from parlour_engine.server.sockets import connections_allowed_by_files, prepare
from parlour_protocol.addresses import IpAddress, Networks, Origin, origin, read_ip
from parlour_protocol.codec import encode
from parlour_protocol.pushes import PROTOCOL_VERSION, Bye, Hello
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Error, Reply

log = structlog.get_logger()

HELLO = encode(Hello("Welcome to Parlour! Press Enter to play.", PROTOCOL_VERSION))

_ACCEPTS_A_ROUND = 64
# The house's connections, and those that are being turned away politely. Each takes a spare file.
_MOST_UNCOUNTED = 16
# A full server leaves a newcomer this long to send a line.
_SECONDS_TO_SPEAK = 5
# Out of file descriptors, a listening socket stays readable, and would keep the loop spinning.
_PAUSE_SECONDS = 0.5


class _Port(NamedTuple):
    limited: bool
    """Whether the limits on connections apply to it."""
    proxies: Networks | None
    """For a proxy port, those who may connect to it."""


class Listener:
    def __init__(
        self,
        selector: selectors.BaseSelector,
        connections: OpenConnections,
        lobby: Lobby,
        registry: GameRegistry,
        limits: Limits,
    ) -> None:
        self._resumes_at = inf
        """While accepting is paused, when it starts again."""
        self._selector = selector
        self._connections = connections
        self._lobby = lobby
        self._registry = registry
        self._limits = limits
        self._sockets: dict[socket.socket, _Port] = {}
        self._headers = AwaitedHeaders(selector, self._admit_proxied, self._refuse)

    @property
    def wake_at(self) -> float:
        return min(self._resumes_at, self._headers.deadline)

    def open(
        self, listening: socket.socket, limited: bool = True, proxies: Networks | None = None
    ) -> None:
        self._sockets[listening] = _Port(limited, proxies)
        if self._resumes_at == inf:
            accept = partial(self._accept, listening)
            self._selector.register(listening, selectors.EVENT_READ, accept)

    def close(self, listening: socket.socket) -> None:
        if self._sockets.pop(listening, None) is not None and self._resumes_at == inf:
            self._selector.unregister(listening)
        listening.close()

    def close_all(self) -> None:
        for listening in list(self._sockets):
            self.close(listening)
        self._headers.close_all()

    def tick(self, now: float) -> None:
        if self._resumes_at <= now:
            self._resumes_at = inf
            for listening, port in self._sockets.items():
                self.open(listening, *port)
        while self._headers.deadline <= now:
            self._headers.refuse_oldest(now)

    def _accept(self, listening: socket.socket, now: float) -> None:
        limited, proxies = self._sockets[listening]
        for _ in range(_ACCEPTS_A_ROUND):
            try:
                sock, peer = listening.accept()
                prepare(sock)
            except (BlockingIOError, ConnectionError):
                return
            except OSError as error:
                self._pause(error, now)
                return
            address = read_ip(peer[0])
            if proxies is None:
                self._admit(sock, self._lobby.open_session(*origin(address)), limited, now)
            else:
                self._await_header(sock, address, proxies, now)

    def _await_header(
        self, sock: socket.socket, proxy: IpAddress, proxies: Networks, now: float
    ) -> None:
        if proxy not in proxies:
            message = f"This port is for proxies, and {proxy} is not one of the trusted_proxies."
            self._refuse(sock, Error("not_allowed", message), now)
            return
        self._headers.add(sock, proxy, now)
        # Each takes a file, as a connection does.
        if len(self._headers) > max(self._room, 0) + _MOST_UNCOUNTED:
            self._headers.refuse_oldest(now)

    def _admit_proxied(self, sock: socket.socket, client: Origin, now: float) -> None:
        self._admit(sock, self._lobby.open_session(*client), True, now)

    def _refuse(self, sock: socket.socket, error: Error, now: float) -> None:
        session = self._lobby.open_session("", is_local=False)
        connection = Connection(sock, session, self._limits, self._registry)
        self._connections.add(connection, False, now)
        self._turn_away(connection, Reply(None, error), now)

    def _admit(self, sock: socket.socket, session: Session, limited: bool, now: float) -> None:
        connections = self._connections
        connection = Connection(sock, session, self._limits, self._registry)
        is_welcome = not limited or self._make_room(session, now)
        connections.add(connection, limited and is_welcome, now)
        if is_welcome:
            connection.output += HELLO
        else:
            self._turn_away(connection, Bye("full"), now)

    @property
    def _room(self) -> float:
        most = min(self._limits.connections, connections_allowed_by_files())
        return most - len(self._connections.counted)

    def _make_room(self, newcomer: Session, now: float) -> bool:
        """Says whether there is room. A connection that has sent no line gives way if need be."""
        connections, limits = self._connections, self._limits
        from_there = 0 if newcomer.is_local else connections.counted_by_address[newcomer.address]
        if from_there >= limits.connections_per_address:
            return False
        if self._room > 0:
            return True
        if silent := connections.oldest_silent(since=now - _SECONDS_TO_SPEAK):
            connections.say_bye(silent, "full", now)
            self._close_at_once(silent, now)
        return silent is not None

    def _turn_away(self, connection: Connection, why: Reply | Bye, now: float) -> None:
        connections = self._connections
        connection.output += encode(why)
        connections.advance(connection, CLOSE, now)
        if len(connections.by_session) - len(connections.counted) >= _MOST_UNCOUNTED:
            self._close_at_once(connection, now)

    def _close_at_once(self, connection: Connection, now: float) -> None:
        """Frees its file. It has made no request, so its last line need not wait for a commit."""
        with suppress(OSError):
            connection.write()
        self._connections.advance(connection, DROP, now)

    def _pause(self, error: OSError, now: float) -> None:
        if self._resumes_at == inf:
            log.warning("cannot accept connections for now", cause=error.strerror)
            for listening in self._sockets:
                self._selector.unregister(listening)
            self._resumes_at = now + _PAUSE_SECONDS
