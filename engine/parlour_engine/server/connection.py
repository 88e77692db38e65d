"""One client's socket, with the bytes on their way in and out. Nothing here waits."""

import socket
from selectors import EVENT_READ, EVENT_WRITE

from parlour_engine.config import Limits
from parlour_engine.lobby import Session
from parlour_engine.server.connection_states import OPEN
from parlour_engine.server.dialects import Dialect, JsonDialect, TextDialect
from parlour_protocol.client_input import ClientInput
from parlour_protocol.registry import GameRegistry

# Taking in one read is never interrupted, so a small one bounds what a flood can cost the others.
_READ = 4096
_LARGE_READ = 65_536
# With this much output waiting, a client is not served until it reads: well short of `too_slow`.
_CONGESTED = 256 * 1024
HOUSE_OUTPUT_BYTES = 64 * 2**20
"""The house's own limit. It is sent the prompts of thousands of tables, so it needs more room."""
_LINE_END = ord("\n")


class Connection:
    __slots__ = (
        "_congested", "_input", "_mid_line", "_registry",
        "backlog", "dialect", "has_spoken", "is_heavy", "output",
        "paused", "registered_events", "session", "socket", "state",
    )  # fmt: skip

    def __init__(
        self, sock: socket.socket, session: Session, limits: Limits, registry: GameRegistry
    ) -> None:
        self.socket = sock
        self.session = session
        self.state = OPEN
        self.dialect: Dialect = JsonDialect()
        """JSON, unless the first line turns out to be text."""
        self.output = bytearray()
        """Bytes to send. They go only when every change that came before them is on disk."""
        self.paused = False
        """Whether its requests have been left waiting because it is congested."""
        self.backlog = 0
        """The bytes that were waiting for it at its last flush, whether in `output` or not yet."""
        self.is_heavy = False
        """Whether it used all of its last turn."""
        self.has_spoken = False
        """Whether it has sent a whole line."""
        self.registered_events = 0
        """The events for which the selector is watching its socket."""
        self._registry = registry
        self._input = ClientInput(limits.line_bytes)
        self._congested = min(_CONGESTED, limits.output_bytes // 4)
        self._mid_line = False

    @property
    def is_congested(self) -> bool:
        is_throttled = self.session.capabilities.is_throttled
        return len(self.output) >= (self._congested if is_throttled else HOUSE_OUTPUT_BYTES // 4)

    @property
    def is_at_rest(self) -> bool:
        """The usual case after a write: it only awaits its next line, and nothing need be done."""
        return (
            not (self.output or self.paused or self.backlog or self.session.reply_bytes)
            and self.state is OPEN
            and self.registered_events == EVENT_READ
            and self.dialect.is_at_rest
        )

    @property
    def is_finished(self) -> bool:
        """Whether it will make no more requests, and has had every reply."""
        session = self.session
        if self.state.reads and not session.ended and self._input.dialect != "http":
            return False
        return not session.has_unfinished_work and (session.ended or self.dialect.idle)

    @property
    def awaited_events(self) -> int:
        state, output = self.state, self.output
        reads = state.reads
        if reads and state.is_served:
            reads = self.dialect.wants_input and not (output and self.is_congested)
        return (EVENT_READ if reads else 0) | (EVENT_WRITE if output else 0)

    def read(self) -> bool:
        """Returns False at the end of the input. Raises OSError if the peer has gone."""
        is_served = self.state.is_served
        size = _READ if is_served and self.session.capabilities.is_throttled else _LARGE_READ
        try:
            data = self.socket.recv(size)
        except BlockingIOError:
            return True
        if is_served:
            had_dialect = self._input.dialect
            lines = self._input.feed(data) if data else self._input.finish()
            if self._input.dialect == "text":
                if not had_dialect:
                    self.dialect = TextDialect(self._registry)
                self.output += self._input.take_refusals()
            if lines:
                self.has_spoken = True
            self.dialect.take(lines, is_last=not data)
        return bool(data)

    def has_hung_up(self) -> bool:
        """Asks the socket, for a connection that may not have been read yet."""
        try:
            return not self.socket.recv(1, socket.MSG_PEEK)
        except OSError as error:
            return not isinstance(error, BlockingIOError)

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
        """Throws away what waits to be sent, except the rest of a line that is half sent."""
        self.output = self.output[: self.output.find(b"\n") + 1 if self._mid_line else 0]
