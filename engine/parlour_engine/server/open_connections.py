"""All the open connections: reading from them, sending to them, and closing them."""

import selectors
import socket
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

import structlog

from parlour_engine.config import Limits
from parlour_engine.lobby import Outgoing, Session, outgoing
from parlour_engine.server.connection import HOUSE_OUTPUT_BYTES, Connection
from parlour_engine.server.connection_states import (
    ALL_SENT,
    CLOSE,
    CLOSED,
    DROP,
    END_OF_INPUT,
    LINGERING,
    OPEN,
    TRANSITIONS,
    ConnectionEvent,
)
from parlour_engine.timers import Timers
from parlour_protocol.pushes import Bye, ByeReason, Push
from parlour_protocol.replies import Error, Reply

log = structlog.get_logger()

LINGER_SECONDS = 2
# How long a closing connection may take no bytes before its last lines are given up.
FLUSH_SECONDS = 60
# The share of the limit that is left after shedding, so that the next round need not shed again.
_SHED_TO = 0.9


class OpenConnections:
    def __init__(self, selector: selectors.BaseSelector, limits: Limits) -> None:
        self.by_session: dict[Session, Connection] = {}
        self.to_serve: dict[Connection, None] = {}
        """Those that may have a request to handle, or output that has come due."""
        self.to_flush: dict[Connection, None] = {}
        """Those whose output or state has changed."""
        self.to_end: list[Session] = []
        """Sessions whose connections have closed. The lobby is told between deliveries."""
        self.timers = Timers[Connection]()
        self.errors = Counter[str]()
        """Error replies, by code."""
        self.total_backlog = 0
        self.counted: set[Connection] = set()
        """Those that count toward the limits on connections."""
        self._maybe_silent: dict[Connection, float] = {}
        """When each came, oldest first. One that has spoken is taken out when it is next seen."""
        self.counted_by_address = Counter[str]()
        self._selector = selector
        self._limits = limits

    def add(self, connection: Connection, counted: bool, now: float) -> None:
        self.by_session[connection.session] = connection
        self.to_flush[connection] = None
        if counted:
            self.counted.add(connection)
            self._maybe_silent[connection] = now
            self.counted_by_address[connection.session.address] += 1

    def oldest_silent(self, since: float) -> Connection | None:
        """The first to come of those that have not sent a line, if it came by then or has gone."""
        while self._maybe_silent:
            connection, came = next(iter(self._maybe_silent.items()))
            if not connection.has_spoken:
                return connection if came <= since or connection.has_hung_up() else None
            del self._maybe_silent[connection]
        return None

    def read(self, connection: Connection, now: float) -> None:
        try:
            if not connection.read():
                self.advance(connection, END_OF_INPUT, now)
        except OSError:
            self.advance(connection, DROP, now)
        except Exception:
            self.fail(connection, now)

    def tick(self, now: float) -> None:
        if not self.timers.deadlines:
            return
        for connection in self.timers.due(now):
            if connection.state.is_served:
                self.to_serve[connection] = None
            else:
                self.advance(connection, DROP, now)

    def deliver(self, messages: Iterable[Outgoing], now: float) -> None:
        """Adds messages to their recipients' output. Nothing is sent until `flush`."""
        by_session, to_flush = self.by_session, self.to_flush
        for recipients, message, line in messages:
            needs_follow_up = type(message) is Reply or type(message) is Bye
            for session in recipients:
                connection = by_session.get(session)
                if connection is None or not connection.state.is_served:
                    continue
                to_flush[connection] = None
                if data := connection.dialect.receive(message, line):
                    connection.output += data
                else:
                    self.to_serve[connection] = None
                if needs_follow_up:
                    self._follow_up(connection, message, now)

    def _follow_up(self, connection: Connection, message: Reply | Push, now: float) -> None:
        if type(message) is not Reply:
            self.advance(connection, CLOSE, now)
            return
        if type(message.body) is Error:
            self.errors[message.body.code] += 1
        if connection.state is not OPEN or connection.session.ended:
            # This may be the last reply that it was being kept open for.
            self.to_serve[connection] = None

    def say_bye(self, connection: Connection, reason: ByeReason, now: float) -> None:
        self.deliver([outgoing(connection.session, Bye(reason))], now)

    def fail(self, connection: Connection, now: float) -> None:
        """A bug in serving one connection ends that one alone. Its seats are kept."""
        log.exception("fault in a connection")
        if connection.state.is_served:
            connection.output += connection.dialect.fault_notice
        self.advance(connection, CLOSE, now)

    def flush(self, now: float) -> None:
        """Sends what each socket will take. Call this only after a commit."""
        waiting, self.to_flush = self.to_flush, {}
        for connection in waiting:
            if connection.state is CLOSED:
                continue
            try:
                progressed = connection.write()
            except OSError:
                self.advance(connection, DROP, now)
                continue
            if connection.is_at_rest:
                continue
            self._measure_backlog(connection)
            if connection.state.is_served:
                self._keep_pace(connection, now)
            elif not connection.output:
                self.advance(connection, ALL_SENT, now)
            elif progressed or connection not in self.timers.deadlines:
                self.timers.set(connection, now + FLUSH_SECONDS)
            if (events := connection.awaited_events) != connection.registered_events:
                self._register(connection, events)
        if self.total_backlog > self._limits.total_output_bytes:
            self._shed_backlog(now)

    def _keep_pace(self, connection: Connection, now: float) -> None:
        """Serves a client as fast as it reads, and gives up on one that falls too far behind."""
        if (wake_at := connection.dialect.wake_at) is not None:
            self.timers.set(connection, wake_at)
        house_is_behind = not connection.backlog and len(connection.output) > HOUSE_OUTPUT_BYTES
        if house_is_behind or connection.backlog > self._limits.output_bytes:
            self._give_up_on(connection, now)
        elif connection.paused and not connection.is_congested:
            connection.paused = False
            self.to_serve[connection] = None

    def _measure_backlog(self, connection: Connection) -> None:
        session, backlog = connection.session, 0
        if connection.state is not CLOSED and session.capabilities.is_throttled:
            backlog = len(connection.output)
            if connection.state.is_served:
                backlog += connection.dialect.held_back + session.reply_bytes
        self.total_backlog += backlog - connection.backlog
        connection.backlog = backlog

    def _shed_backlog(self, now: float) -> None:
        """Gives up on the clients that are furthest behind, until there is room to spare."""
        for connection in sorted(self.by_session.values(), key=lambda each: -each.backlog):
            if self.total_backlog <= _SHED_TO * self._limits.total_output_bytes:
                break
            before = connection.backlog
            self._give_up_on(connection, now)
            if connection.backlog > before // 2:
                self.advance(connection, DROP, now)  # Its last lines are too long to keep.

    def _give_up_on(self, connection: Connection, now: float) -> None:
        if connection.state.is_served:
            connection.drop_output()
            self.say_bye(connection, "too_slow", now)
            self._measure_backlog(connection)
        else:
            self.advance(connection, DROP, now)

    def advance(self, connection: Connection, event: ConnectionEvent, now: float) -> None:
        """Moves a connection to its next state, and does what entering that state requires."""
        old = connection.state
        new = connection.state = TRANSITIONS[old].get(event, old)
        if new is old:
            return
        self.to_flush[connection] = None
        if old.is_served and not new.is_served:
            self.timers.cancel(connection)
            self.to_end.append(connection.session)
            try:
                connection.output += connection.dialect.output(now, is_last=True)
            except Exception:
                log.exception("fault in a closing connection")
        if new is LINGERING:
            self.timers.set(connection, now + LINGER_SECONDS)
            with suppress(OSError):
                connection.socket.shutdown(socket.SHUT_WR)
        elif new is CLOSED:
            self._remove(connection)

    def _register(self, connection: Connection, events: int) -> None:
        if connection.registered_events:
            self._selector.unregister(connection.socket)
        if events:
            self._selector.register(connection.socket, events, connection)
        connection.registered_events = events

    def _remove(self, connection: Connection) -> None:
        self._register(connection, 0)
        self.timers.cancel(connection)
        connection.output.clear()
        self._measure_backlog(connection)
        self._maybe_silent.pop(connection, None)
        del self.by_session[connection.session]
        if connection in self.counted:
            self.counted.remove(connection)
            address = connection.session.address
            self.counted_by_address[address] -= 1
            if not self.counted_by_address[address]:
                del self.counted_by_address[address]
        with suppress(OSError):
            connection.socket.close()
