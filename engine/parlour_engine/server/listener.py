"""Accepts new connections, or tells them that the server is full."""

import selectors
import socket
from contextlib import suppress
from functools import partial
from math import inf

import structlog

from parlour_engine.config import Limits
from parlour_engine.lobby import Lobby, Session
from parlour_engine.server.connection import Connection
from parlour_engine.server.connection_states import DROP
from parlour_engine.server.open_connections import OpenConnections
from parlour_engine.server.sockets import connections_allowed_by_files, origin, prepare
from parlour_protocol.codec import encode
from parlour_protocol.pushes import PROTOCOL_VERSION, Hello
from parlour_protocol.registry import GameRegistry

log = structlog.get_logger()

HELLO = encode(Hello("Welcome to Parlour! Press Enter to play.", PROTOCOL_VERSION))

_ACCEPTS_A_ROUND = 64
# The house's connections, and those that are being turned away politely. Each takes a spare file.
_MOST_UNCOUNTED = 16
# A full server leaves a newcomer this long to send a line.
_SECONDS_TO_SPEAK = 5
# Out of file descriptors, a listening socket stays readable, and would keep the loop spinning.
_PAUSE_SECONDS = 0.5


class Listener:
    def __init__(
        self,
        selector: selectors.BaseSelector,
        connections: OpenConnections,
        lobby: Lobby,
        registry: GameRegistry,
        limits: Limits,
    ) -> None:
        self.resumes_at = inf
        """While accepting is paused, when it starts again."""
        self._selector = selector
        self._connections = connections
        self._lobby = lobby
        self._registry = registry
        self._limits = limits
        self._sockets: dict[socket.socket, bool] = {}
        """Each listening socket, and whether the limits on connections apply to it."""

    def open(self, listening: socket.socket, limited: bool = True) -> None:
        self._sockets[listening] = limited
        if self.resumes_at == inf:
            accept = partial(self._accept, listening)
            self._selector.register(listening, selectors.EVENT_READ, accept)

    def close(self, listening: socket.socket) -> None:
        if self._sockets.pop(listening, None) is not None and self.resumes_at == inf:
            self._selector.unregister(listening)
        listening.close()

    def close_all(self) -> None:
        for listening in list(self._sockets):
            self.close(listening)

    def tick(self, now: float) -> None:
        if self.resumes_at <= now:
            self.resumes_at = inf
            for listening, limited in self._sockets.items():
                self.open(listening, limited)

    def _accept(self, listening: socket.socket, now: float) -> None:
        for _ in range(_ACCEPTS_A_ROUND):
            try:
                sock, peer = listening.accept()
                prepare(sock)
            except (BlockingIOError, ConnectionError):
                return
            except OSError as error:
                self._pause(error, now)
                return
            session = self._lobby.open_session(*origin(peer[0]))
            self._admit(sock, session, self._sockets[listening], now)

    def _admit(self, sock: socket.socket, session: Session, limited: bool, now: float) -> None:
        connections = self._connections
        connection = Connection(sock, session, self._limits, self._registry)
        is_welcome = not limited or self._make_room(session, now)
        connections.add(connection, limited and is_welcome, now)
        if is_welcome:
            connection.output += HELLO
        elif len(connections.by_session) - len(connections.counted) < _MOST_UNCOUNTED:
            connections.say_bye(connection, "full", now)
        else:
            self._close_at_once(connection, now)

    def _make_room(self, newcomer: Session, now: float) -> bool:
        """Says whether there is room. A connection that has sent no line gives way if need be."""
        connections, limits = self._connections, self._limits
        from_there = 0 if newcomer.is_local else connections.counted_by_address[newcomer.address]
        if from_there >= limits.connections_per_address:
            return False
        if len(connections.counted) < min(limits.connections, connections_allowed_by_files()):
            return True
        if silent := connections.oldest_silent(since=now - _SECONDS_TO_SPEAK):
            self._close_at_once(silent, now)
        return silent is not None

    def _close_at_once(self, connection: Connection, now: float) -> None:
        """Frees its file. It has made no request, so its `bye` need not wait for a commit."""
        self._connections.say_bye(connection, "full", now)
        with suppress(OSError):
            connection.write()
        self._connections.advance(connection, DROP, now)

    def _pause(self, error: OSError, now: float) -> None:
        if self.resumes_at == inf:
            log.warning("cannot accept connections for now", cause=error.strerror)
            for listening in self._sockets:
                self._selector.unregister(listening)
            self.resumes_at = now + _PAUSE_SECONDS
