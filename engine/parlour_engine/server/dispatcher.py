"""Gives each connection its turn, in which its requests are handed to the lobby."""

from collections import Counter
from collections.abc import Callable
from time import perf_counter

from parlour_engine.lobby import Lobby, Outgoing, outgoing
from parlour_engine.server.connection import Connection
from parlour_engine.server.connection_states import CLOSE
from parlour_engine.server.open_connections import OpenConnections
from parlour_engine.store import StoreError
from parlour_protocol.errors import Refusal
from parlour_protocol.replies import Error, Reply

# Requests differ a thousandfold in cost, so a turn is measured in time.
_TURN_SECONDS = 0.001
# One connection of the house plays thousands of seats.
_UNTHROTTLED_TURN_SECONDS = 0.02


class Dispatcher:
    def __init__(
        self, lobby: Lobby, connections: OpenConnections, start_job: Callable[[Connection], None]
    ) -> None:
        """`start_job` runs a session's BlockingJob, and then has `finish_job` called."""
        self.requests = Counter[str]()
        """Requests handled, by type."""
        self._lobby = lobby
        self._connections = connections
        self._start_job = start_job

    def serve_all(self, now: float) -> None:
        """Gives one turn to each connection that is waiting."""
        connections = self._connections
        waiting, connections.to_serve = connections.to_serve, {}
        for connection in waiting:
            if connections.to_end:
                self._end_sessions(now)
            try:
                self._serve(connection, now)
            except StoreError:
                raise
            except Exception:
                connections.fail(connection, now)
        self._end_sessions(now)

    def finish_job(self, connection: Connection, outcome: Callable[[], object], now: float) -> None:
        self._deliver(connection, self._lobby.finish_job(connection.session, outcome, now), now)
        self._connections.to_serve[connection] = None

    def _serve(self, connection: Connection, now: float) -> None:
        connections = self._connections
        connections.to_flush[connection] = None
        is_throttled = connection.session.capabilities.is_throttled
        end = perf_counter() + (_TURN_SECONDS if is_throttled else _UNTHROTTLED_TURN_SECONDS)
        while connection.state.is_served and self._step(connection, now):
            if perf_counter() > end:
                connections.to_serve[connection] = None
                break
        if connection.state.is_served:
            connection.output += connection.dialect.output(now)
            if connection.is_finished:
                connections.advance(connection, CLOSE, now)

    def _step(self, connection: Connection, now: float) -> bool:
        """Handles one request or pending step, if it can. Says whether there may be another."""
        session = connection.session
        if session.job or session.ended:
            return False
        if connection.is_congested:
            connection.paused = True
            return False
        if session.pending_steps:
            self._deliver(connection, self._lobby.take_pending_step(session, now), now)
            return True
        incoming = connection.dialect.next_request(now)
        if incoming is None:
            return False
        id, request = incoming
        if isinstance(request, Refusal):
            messages = [outgoing(session, Reply(id, Error(request.code, request.message)))]
        else:
            self.requests[request.type] += 1
            messages = self._lobby.handle(session, id, request, now)
        self._deliver(connection, messages, now)
        return not connection.dialect.is_at_rest or bool(session.pending_steps)

    def _deliver(self, connection: Connection, messages: list[Outgoing], now: float) -> None:
        self._connections.deliver(messages, now)
        if connection.session.job:
            self._start_job(connection)

    def _end_sessions(self, now: float) -> None:
        while self._connections.to_end:
            self._connections.deliver(
                self._lobby.end_session(self._connections.to_end.pop(), now), now
            )
