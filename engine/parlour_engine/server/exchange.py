"""Carrying requests from connections to the lobby, and its mail to their outboxes."""

from collections import Counter
from collections.abc import Callable
from time import perf_counter

import structlog

from parlour_engine.lobby import Lobby, Mail, Visitor
from parlour_engine.lobby.lobby import INTERNAL
from parlour_engine.server.connection import FLUSHING, OPEN, Connection
from parlour_engine.server.dialects import TextDialect
from parlour_engine.store import StoreError
from parlour_protocol.codec import encode
from parlour_protocol.errors import Refusal
from parlour_protocol.pushes import Bye, ByeReason, Push
from parlour_protocol.replies import Error, Reply

log = structlog.get_logger()

# A connection's turn. Requests differ a thousandfold in cost, so it is measured in time.
_TURN_SECONDS = 0.001
# The house speaks for thousands of seats.
_HOUSE_TURN_SECONDS = 0.02


class Exchange:
    def __init__(self, lobby: Lobby, start_chore: Callable[[Connection], None]) -> None:
        self.connections: dict[Visitor, Connection] = {}
        self.to_serve: dict[Connection, None] = {}
        """Those that may have a request to handle, or text to show."""
        self.to_flush: dict[Connection, None] = {}
        """Those whose output or stage has changed."""
        self.to_depart: list[Visitor] = []
        """Those who have gone, unknown to the lobby."""
        self.requests = Counter[str]()
        self.errors = Counter[str]()
        self._lobby = lobby
        self._start_chore = start_chore

    def serve_all(self, now: float) -> None:
        """Gives each connection that is waiting one turn."""
        waiting, self.to_serve = self.to_serve, {}
        for connection in waiting:
            if self.to_depart:
                self.see_off(now)
            try:
                self._serve(connection, now)
            except StoreError:
                raise
            except Exception:
                self.fail(connection, now)

    def _serve(self, connection: Connection, now: float) -> None:
        visitor, dialect = connection.visitor, connection.dialect
        self.to_flush[connection] = None
        end = perf_counter() + (_HOUSE_TURN_SECONDS if visitor.is_house else _TURN_SECONDS)
        while connection.stage is OPEN and self._step(connection, now):
            if perf_counter() > end:
                self.to_serve[connection] = None
                break
        if connection.stage is not OPEN:
            return
        if isinstance(dialect, TextDialect):
            connection.output += dialect.translator.output(now).encode()
        if connection.input_ended or visitor.gone or connection.is_http:
            owed = visitor.open_hints or visitor.chore or visitor.errands
            if not owed and (visitor.gone or dialect.idle):
                self.close(connection, now)

    def _step(self, connection: Connection, now: float) -> bool:
        """Handles one request, if there is one and it need not wait."""
        visitor = connection.visitor
        if visitor.chore or visitor.gone:
            return False
        if connection.is_congested:
            connection.held_up = True
            return False
        if visitor.errands:
            self.deliver(self._lobby.run_errand(visitor, now), now)
            return True
        asked = connection.dialect.next_request(now)
        if asked is None:
            return False
        id, request = asked
        if isinstance(request, Refusal):
            self.deliver([((visitor,), Reply(id, Error(request.code, request.message)))], now)
        else:
            self.requests[request.type] += 1
            self.deliver(self._lobby.handle(visitor, id, request, now), now)
            if visitor.chore:
                self._start_chore(connection)
        return True

    def finish_chore(
        self, connection: Connection, outcome: Callable[[], object], now: float
    ) -> None:
        self.deliver(self._lobby.finish_chore(connection.visitor, outcome, now), now)
        if connection.visitor.chore:
            self._start_chore(connection)
        self.to_serve[connection] = None

    def deliver(self, mail: list[Mail], now: float) -> None:
        connections, to_flush = self.connections, self.to_flush
        for recipients, message in mail:
            line = b""
            for visitor in recipients:
                connection = connections.get(visitor)
                if connection is None or connection.stage is not OPEN:
                    continue
                to_flush[connection] = None
                if type(connection.dialect) is TextDialect:
                    self._tell_in_text(connection, connection.dialect, message, now)
                else:
                    line = line or _encoded(message)
                    connection.output += line
            if type(message) is Reply or type(message) is Bye:
                self._follow_up(recipients[0], message, now)

    def _follow_up(self, visitor: Visitor, message: Reply | Bye, now: float) -> None:
        connection = self.connections.get(visitor)
        if connection is None:
            return
        if isinstance(message, Bye):
            self.close(connection, now)
            return
        if isinstance(message.body, Error):
            self.errors[message.body.code] += 1
        if connection.input_ended or visitor.gone:
            # This may be the last reply that it was being kept open for.
            self.to_serve[connection] = None

    def _tell_in_text(
        self, connection: Connection, dialect: TextDialect, message: Reply | Push, now: float
    ) -> None:
        self.to_serve[connection] = None
        try:
            dialect.translator.receive(message)
        except Exception:
            self.fail(connection, now)

    def send_away(self, connection: Connection, reason: ByeReason, now: float) -> None:
        self.deliver([((connection.visitor,), Bye(reason))], now)

    def close(self, connection: Connection, now: float) -> None:
        """Takes no more requests from the connection, and lets its last lines go out."""
        if connection.stage is not OPEN:
            return
        connection.stage = FLUSHING
        self.to_flush[connection] = None
        if isinstance(connection.dialect, TextDialect):
            translator = connection.dialect.translator
            try:
                # This lets `quit` finish. Any request that is next has come too late.
                translator.next_request(now)
                translator.hurry()
                connection.output += translator.output(now).encode()
            except Exception:
                log.exception("fault in a closing connection")
        self.to_depart.append(connection.visitor)

    def fail(self, connection: Connection, now: float) -> None:
        """A bug in serving one connection ends that one alone. Its seats are kept."""
        log.exception("fault in a connection")
        if isinstance(connection.dialect, TextDialect) and connection.stage is OPEN:
            connection.output += f"\r\n{INTERNAL.message}\r\n".encode()
        self.close(connection, now)

    def see_off(self, now: float) -> None:
        """Tells the lobby of those who have gone, which cannot be done in mid-delivery."""
        while self.to_depart:
            self.deliver(self._lobby.depart(self.to_depart.pop(), now), now)


def _encoded(message: Reply | Push) -> bytes:
    try:
        return encode(message)
    except Exception:
        log.exception("fault in encoding a message")
        return encode(Reply(message.id, INTERNAL)) if isinstance(message, Reply) else b""
