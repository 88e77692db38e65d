"""Gives each connection its turn, in which its requests are handed to the lobby."""

from collections import Counter, deque
from collections.abc import Callable
from time import perf_counter

from parlour_engine.lobby import Lobby, Outgoing, Session, outgoing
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
# More connections must not mean more time. So in each round, all those from one address share this
# much. So do all the heavy ones, from anywhere: those that used all of their last turn, and
# the ladder's bots.
_GROUP_SECONDS = 0.005
_HEAVY = "heavy"


class Dispatcher:
    def __init__(
        self, lobby: Lobby, connections: OpenConnections, start_job: Callable[[Connection], None]
    ) -> None:
        """`start_job` runs a session's BlockingJob, and then has `finish_job` called."""
        self.requests = Counter[str]()
        """Requests handled, by type."""
        self.leaving = deque[Session]()
        """Sessions that have ended, and have yet to leave some of their tables."""
        self._lobby = lobby
        self._connections = connections
        self._start_job = start_job

    def serve_all(self, now: float) -> None:
        """Gives one turn to each connection that is waiting, unless its group has had its share."""
        connections = self._connections
        waiting, connections.to_serve = connections.to_serve, {}
        spent: dict[str, float] = {}
        postponed: dict[Connection, None] = {}
        for connection in waiting:
            if connections.to_end:
                self._end_sessions(now)
            connections.to_flush[connection] = None
            session = connection.session
            group = _HEAVY if connection.is_heavy else None if session.is_local else session.address
            if session.offer and session.offer.ladder:
                group = _HEAVY
            if group and spent.get(group, 0) > _GROUP_SECONDS:
                postponed[connection] = None
                continue
            start = perf_counter()
            try:
                self._serve(connection, start, now)
            except StoreError:
                raise
            except Exception:
                connections.fail(connection, now)
            if group:
                spent[group] = spent.get(group, 0) + perf_counter() - start
        if postponed:
            connections.to_serve = postponed | connections.to_serve
        self._end_sessions(now)
        if self.leaving:
            self._go_on_leaving(now)

    def finish_job(self, connection: Connection, outcome: Callable[[], object], now: float) -> None:
        self._deliver(connection, self._lobby.finish_job(connection.session, outcome, now), now)
        self._connections.to_serve[connection] = None

    def _serve(self, connection: Connection, start: float, now: float) -> None:
        connections = self._connections
        is_throttled = connection.session.capabilities.is_throttled
        end = start + (_TURN_SECONDS if is_throttled else _UNTHROTTLED_TURN_SECONDS)
        while connection.state.is_served and self._step(connection, now):
            if perf_counter() > end:
                connections.to_serve[connection] = None
                break
        connection.is_heavy = is_throttled and perf_counter() > end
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
        connections = self._connections
        while connections.to_end:
            session = connections.to_end.pop()
            connections.deliver(self._lobby.end_session(session, now), now)
            if session.pending_steps:
                self.leaving.append(session)

    def _go_on_leaving(self, now: float) -> None:
        end = perf_counter() + _GROUP_SECONDS
        while self.leaving and perf_counter() < end:
            session = self.leaving.popleft()
            self._connections.deliver(self._lobby.take_pending_step(session, now), now)
            if session.pending_steps:
                self.leaving.append(session)
