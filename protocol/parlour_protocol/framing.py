"""Bytes in, lines out, however the bytes were split between packets."""

import re

from attrs import frozen

LONGEST_LINE = 65_536

_CR, _LF = b"\r\n"
_LINE_END = re.compile(rb"\r[\n\0]?|\n")


@frozen
class Overlong:
    """Stands for a line that went past the limit. `start` is what came of it up to the limit."""

    start: bytes


class LineReader:
    """Cuts a stream at LF, CR LF, CR NUL or a bare CR, and holds at most `longest` bytes."""

    __slots__ = ("_after_cr", "_discarding", "_longest", "_partial")

    def __init__(self, longest: int = LONGEST_LINE) -> None:
        self._longest = longest
        self._partial = bytearray()
        self._after_cr = False
        self._discarding = False

    def feed(self, data: bytes) -> list[bytes | Overlong]:
        """The lines that `data` completes. An overlong one is reported before its end comes."""
        if not data:
            return []
        at_start = not (self._partial or self._discarding or self._after_cr)
        if at_start and data[-1] == _LF and len(data) <= self._longest and _CR not in data:
            return [*data[:-1].split(b"\n")]  # Whole lines, as nearly all packets are.
        # A CR ends its line at once, so the LF or NUL that may follow it is dropped afterwards.
        if self._after_cr and data[0] in b"\n\0":
            data = data[1:]
        self._after_cr = data.endswith(b"\r")
        *ended, rest = _LINE_END.split(data) if _CR in data else data.split(b"\n")
        lines: list[bytes | Overlong] = []
        for piece in ended:
            if self._partial or self._discarding or len(piece) > self._longest:
                lines += self._extend(piece) or ([] if self._discarding else [bytes(self._partial)])
                self._partial.clear()
                self._discarding = False
            else:
                lines.append(piece)
        return lines + self._extend(rest) if rest else lines

    def finish(self) -> list[bytes | Overlong]:
        """At the end of the stream: the last line, if it had no line end."""
        return self.feed(b"\n") if self._partial else []

    def _extend(self, piece: bytes) -> list[bytes | Overlong]:
        if self._discarding:
            return []
        self._partial += piece
        if len(self._partial) <= self._longest:
            return []
        overlong = Overlong(bytes(self._partial[: self._longest]))
        self._partial.clear()
        self._discarding = True
        return [overlong]
