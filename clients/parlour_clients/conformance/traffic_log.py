"""Keeps the last lines that were sent and received, to explain a failure."""

from collections import deque

# Enough to see how a failure came about, and still fit on a screen.
_LINES_KEPT = 12
_LONGEST_CONTEXT = 240
# The expected and actual messages are shown whole up to this length. A hearts prompt has 5,000.
_LONGEST_EVIDENCE = 8000


class Transcript:
    def __init__(self) -> None:
        self._lines: deque[tuple[str, bytes]] = deque(maxlen=_LINES_KEPT)

    def record(self, label: str, line: bytes) -> None:
        self._lines.append((label, line))

    def evidence(self, expected: str, received: str) -> list[str]:
        rows = [(label, _shown(decode_line(line), _LONGEST_CONTEXT)) for label, line in self._lines]
        compared = {"expected": expected, "but got": received}
        rows += [(name, _shown(text, _LONGEST_EVIDENCE)) for name, text in compared.items() if text]
        width = max((len(label) for label, _ in rows), default=0)
        return [f"{label:>{width}}: {text}" for label, text in rows]


def decode_line(line: bytes) -> str:
    return line.removesuffix(b"\n").decode(errors="backslashreplace")


def escaped(text: str) -> str:
    """`text` with its control characters written as escapes, so that a terminal ignores them."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def _shown(text: str, longest: int) -> str:
    rest = f"... ({len(text):,} characters)" if len(text) > longest else ""
    return escaped(text[:longest]) + rest
