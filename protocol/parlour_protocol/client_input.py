"""A client's bytes as the server takes them: the dialect is picked, and the rest becomes lines."""

import re
from codecs import BOM_UTF8
from typing import Literal

from parlour_protocol.framing import LONGEST_LINE, LineReader, Overlong
from parlour_protocol.telnet import TelnetFilter

_BLANKS = re.compile(rb"(?:[ \t]|\xef\xbb\xbf)*")
_HTTP_REQUEST = re.compile(rb"[A-Z]+ \S+ HTTP/\d")
# A web page could push the version beyond the length limit with a long address.
_START_OF_HTTP_REQUEST = re.compile(rb"[A-Z]+ /")


class ClientInput:
    __slots__ = ("_first_line", "_lead", "_lines", "_telnet", "dialect")

    def __init__(self, longest: int = LONGEST_LINE) -> None:
        self.dialect: Literal["json", "text", "http"] | None = None
        """Known by the time that the first line is returned. `http` returns no lines."""
        self._lines = LineReader(longest)
        self._telnet = TelnetFilter()
        self._lead = b""
        self._first_line = True

    def feed(self, data: bytes) -> list[bytes | Overlong]:
        lines: list[bytes | Overlong] = []
        # Stop at each brace, since the telnet filter must not see a byte after JSON is picked.
        while self.dialect is None and data:
            before, brace, data = data.partition(b"{")
            lines += self._opening(before)
            lines += self._opening(brace)
        if self.dialect == "json":
            return lines + self._lines.feed(data)
        return self._unless_http(lines + self._lines.feed(self._telnet.feed(data)))

    def finish(self) -> list[bytes | Overlong]:
        """At the end of the stream: the last line, if it had no line end."""
        lines = self._lines.finish()
        if lines and self.dialect is None:
            self.dialect = "text"
        return lines if self.dialect == "json" else self._unless_http(lines)

    def take_refusals(self) -> bytes:
        """What to send in answer to telnet. A JSON client must never get any."""
        return self._telnet.take_refusals() if self.dialect == "text" else b""

    def _opening(self, data: bytes) -> list[bytes | Overlong]:
        data = self._telnet.feed(data)
        lines = self._lines.feed(data)
        if self.dialect is None:
            lead = self._lead + data
            self._lead = _BLANKS.sub(b"", lead, count=1)
            if self._lead.startswith(b"{"):
                self.dialect = "json"
            elif lines or not BOM_UTF8.startswith(self._lead):
                self.dialect = "text"
        return lines

    def _unless_http(self, lines: list[bytes | Overlong]) -> list[bytes | Overlong]:
        if lines and self._first_line:
            self._first_line = False
            first = lines[0]
            if (
                _START_OF_HTTP_REQUEST.match(first.start)
                if isinstance(first, Overlong)
                else _HTTP_REQUEST.match(first)
            ):
                self.dialect = "http"
        return [] if self.dialect == "http" else lines
