"""One client's socket, with the bytes on their way in and out. Nothing here waits."""

import socket
from enum import Enum, auto
from selectors import EVENT_READ, EVENT_WRITE

from parlour_engine.config import Limits
from parlour_engine.lobby import Visitor
from parlour_engine.server.dialects import JsonDialect, TextDialect
from parlour_protocol.client_input import ClientInput
from parlour_protocol.registry import GameRegistry

# Taking in one read is never interrupted, so a small one bounds what a flood can cost the others.
_READ = 4096
_LARGE_READ = 65_536
# With this much output waiting, a client is not served until it reads: well short of `too_slow`.
_CONGESTED = 256 * 1024
_LINE_END = ord("\n")


class Stage(Enum):
    OPEN = auto()
    FLUSHING = auto()
    """Its last lines are on their way. Input is thrown away."""
    LINGERING = auto()
    """All is sent. Closing with input unread would reset the connection, and lose those lines."""
    CLOSED = auto()


OPEN, FLUSHING, LINGERING, CLOSED = Stage


class Connection:
    __slots__ = (
        "_congested", "_intake", "_mid_line", "_registry",
        "dialect", "held_up", "input_ended", "output",
        "socket", "stage", "visitor", "watched_for",
    )  # fmt: skip

    def __init__(
        self, sock: socket.socket, visitor: Visitor, limits: Limits, registry: GameRegistry
    ) -> None:
        self._registry = registry
        self.socket = sock
        self.visitor = visitor
        self.stage = OPEN
        self.dialect: JsonDialect | TextDialect = JsonDialect()
        self.output = bytearray()
        """The outbox. It is sent only when all that went before it is on disk."""
        self.input_ended = False
        self.held_up = False
        """Whether its requests have been left waiting because it is congested."""
        self.watched_for = 0
        """The events for which the selector has it."""
        self._intake = ClientInput(limits.line_bytes)
        self._congested = min(_CONGESTED, limits.output_bytes // 4)
        self._mid_line = False

    @property
    def is_congested(self) -> bool:
        return len(self.output) >= self._congested and not self.visitor.is_house

    @property
    def is_at_rest(self) -> bool:
        """The usual state after a write, which needs nothing more done: it awaits a JSON line."""
        return (
            not (self.output or self.held_up or self.input_ended)
            and self.stage is OPEN
            and self.watched_for == EVENT_READ
            and type(self.dialect) is JsonDialect
            and not self.dialect.lines
        )

    @property
    def is_http(self) -> bool:
        return self._intake.dialect == "http"

    @property
    def awaited_events(self) -> int:
        if self.stage is OPEN:
            reads = self.dialect.wants_input and not (self.output and self.is_congested)
        elif self.stage is CLOSED:
            return 0
        else:
            reads = True
        writing = EVENT_WRITE if self.output else 0
        return writing | EVENT_READ if reads and not self.input_ended else writing

    def read(self) -> None:
        """Raises OSError if the peer has gone."""
        try:
            in_bulk = self.stage is not OPEN or self.visitor.is_house
            data = self.socket.recv(_LARGE_READ if in_bulk else _READ)
        except BlockingIOError:
            return
        self.input_ended = not data
        if self.stage is not OPEN:
            return
        lines = self._intake.feed(data) if data else self._intake.finish()
        if self._intake.dialect == "text":
            if not isinstance(self.dialect, TextDialect):
                self.dialect = TextDialect(self._registry)
            self.output += self._intake.take_refusals()
            if self.input_ended:
                self.dialect.translator.hurry()
        self.dialect.take(lines)

    def write(self) -> bool:
        """Sends what the socket will take, and says whether that was anything. Raises OSError."""
        output = self.output
        if not output:
            return False
        try:
            sent = self.socket.send(output)
        except BlockingIOError:
            return False
        self._mid_line = output[sent - 1] != _LINE_END
        del output[:sent]
        return True

    def drop_output(self) -> None:
        """Throws away what waits to be sent, but for the rest of a line that is half gone."""
        del self.output[self.output.find(b"\n") + 1 if self._mid_line else 0 :]
