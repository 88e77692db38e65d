"""The two dialects, JSON and text, behind the one interface that the rest of the server uses."""

from abc import ABC, abstractmethod
from codecs import BOM_UTF8
from typing import TypeAlias

from parlour_engine.lobby import INTERNAL
from parlour_protocol import codec
from parlour_protocol.errors import Refusal
from parlour_protocol.framing import Overlong
from parlour_protocol.pushes import Push
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Error, Ok, Reply, RequestId
from parlour_protocol.requests import Request
from parlour_protocol.telnet import INTERRUPT
from parlour_protocol.text.translator import Translator

Incoming: TypeAlias = tuple[RequestId, Request[Ok] | Refusal]
"""The id for the reply, and the request or the reason why the line is not one."""

# A person may type ahead of the house, and must still be heard when they hang up.
_LINES_AHEAD = 64

_INTERRUPTED = Error("bad_request", "To leave, type quit. Your games are saved.")
# A guess at such bytes could turn two different names, or passwords, into one.
_NOT_UTF8 = Error(
    "bad_request", "That line is not UTF-8. Set your terminal to UTF-8, or type only ASCII."
)


def _too_long(line: Overlong) -> Refusal:
    message = f"The line is longer than {len(line.start):,} bytes, and was thrown away."
    return Refusal("line_too_long", message)


def _as_typed(line: bytes | Overlong) -> str | Error:
    if isinstance(line, Overlong):
        refusal = _too_long(line)
        return Error(refusal.code, refusal.message)
    if line.endswith(INTERRUPT):
        return _INTERRUPTED
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        return _NOT_UTF8


class Dialect(ABC):
    """Turns a client's lines into requests, and the server's messages into bytes."""

    __slots__ = ()

    fault_notice = b""
    """What to send before a bug closes the connection."""

    @abstractmethod
    def take(self, lines: list[bytes | Overlong], is_last: bool = False) -> None:
        """Queues lines from the client."""

    @abstractmethod
    def next_request(self, now: float) -> Incoming | None: ...

    @abstractmethod
    def receive(self, message: Reply | Push, line: bytes) -> bytes:
        """What to send for a message at once. If that is nothing, `output` must be asked soon."""

    @abstractmethod
    def output(self, now: float, is_last: bool = False) -> bytes:
        """What it has held back, and is now due."""

    @property
    @abstractmethod
    def wants_input(self) -> bool: ...

    @property
    @abstractmethod
    def idle(self) -> bool:
        """Whether every line has been handled."""

    @property
    def is_at_rest(self) -> bool:
        """True only if it is idle, holds nothing back, and has no time at which to wake."""
        return False

    @property
    def held_back(self) -> int:
        """About how many bytes `output` has yet to give."""
        return 0

    @property
    def wake_at(self) -> float | None:
        """When it next has something to do, if no line or message comes first."""
        return None


class JsonDialect(Dialect):
    __slots__ = ("_lines",)

    def __init__(self) -> None:
        # Last first. An idle list is a tenth of the size of an idle deque.
        self._lines: list[bytes | Overlong] = []

    def take(self, lines: list[bytes | Overlong], is_last: bool = False) -> None:
        self._lines[:0] = reversed(lines)

    def next_request(self, now: float) -> Incoming | None:
        while self._lines:
            line = self._lines.pop()
            if isinstance(line, Overlong):
                return None, _too_long(line)
            if line.strip().removeprefix(BOM_UTF8):
                return codec.decode_request(line)
        return None

    def receive(self, message: Reply | Push, line: bytes) -> bytes:
        return line

    def output(self, now: float, is_last: bool = False) -> bytes:
        return b""

    @property
    def idle(self) -> bool:
        return not self._lines

    wants_input = is_at_rest = idle


class TextDialect(Dialect):
    fault_notice = f"\r\n{INTERNAL.message}\r\n".encode()

    def __init__(self, registry: GameRegistry) -> None:
        self._translator = Translator(registry)

    def take(self, lines: list[bytes | Overlong], is_last: bool = False) -> None:
        if is_last:
            self._translator.hurry()
        for line in lines:
            self._translator.typed(_as_typed(line))

    def next_request(self, now: float) -> Incoming | None:
        request = self._translator.next_request(now)
        return None if request is None else (None, request)

    def receive(self, message: Reply | Push, line: bytes) -> bytes:
        self._translator.receive(message)
        return b""

    def output(self, now: float, is_last: bool = False) -> bytes:
        if is_last:
            # This lets `quit` finish. Any request that is next has come too late.
            self._translator.next_request(now)
            self._translator.hurry()
        return self._translator.output(now).encode()

    @property
    def wants_input(self) -> bool:
        return self._translator.backlog < _LINES_AHEAD

    @property
    def idle(self) -> bool:
        return self._translator.idle

    @property
    def held_back(self) -> int:
        return self._translator.unshown

    @property
    def wake_at(self) -> float | None:
        return self._translator.wake_at
