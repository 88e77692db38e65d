"""The two ways of turning lines into requests."""

from codecs import BOM_UTF8
from typing import TypeAlias

from parlour_protocol import codec
from parlour_protocol.errors import Refusal
from parlour_protocol.framing import Overlong
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Error, Ok, RequestId
from parlour_protocol.requests import Request
from parlour_protocol.text.translator import Translator

Asked: TypeAlias = tuple[RequestId, Request[Ok] | Refusal]

# A person may type ahead of the house, and must still be heard when they hang up.
_LINES_AHEAD = 64


def _too_long(line: Overlong) -> Refusal:
    message = f"The line is longer than {len(line.start):,} bytes, and was thrown away."
    return Refusal("line_too_long", message)


class JsonDialect:
    """Has no output of its own: a message is encoded once for all the connections that get it."""

    __slots__ = ("lines",)

    def __init__(self) -> None:
        # Last first. An idle list is a tenth of the size of an idle deque.
        self.lines: list[bytes | Overlong] = []

    @property
    def wants_input(self) -> bool:
        return not self.lines

    @property
    def idle(self) -> bool:
        return not self.lines

    def take(self, lines: list[bytes | Overlong]) -> None:
        self.lines[:0] = reversed(lines)

    def next_request(self, now: float) -> Asked | None:
        while self.lines:
            line = self.lines.pop()
            if isinstance(line, Overlong):
                return None, _too_long(line)
            if line.strip().removeprefix(BOM_UTF8):
                return codec.decode_request(line)
        return None


class TextDialect:
    def __init__(self, registry: GameRegistry) -> None:
        self.translator = Translator(registry)

    @property
    def wants_input(self) -> bool:
        return self.translator.backlog < _LINES_AHEAD

    @property
    def idle(self) -> bool:
        return self.translator.idle

    def take(self, lines: list[bytes | Overlong]) -> None:
        for line in lines:
            if isinstance(line, Overlong):
                refusal = _too_long(line)
                self.translator.typed(Error(refusal.code, refusal.message))
            else:
                self.translator.typed(line.decode("utf-8-sig", errors="replace"))

    def next_request(self, now: float) -> Asked | None:
        request = self.translator.next_request(now)
        return None if request is None else (None, request)
