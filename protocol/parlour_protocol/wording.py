"""Putting values into sentences, and keeping players' text harmless."""

import re
import unicodedata
from collections.abc import Iterable

# Enough of a mistake to recognise it by, without handing a whole long line back.
_LONGEST_QUOTE = 40

_ESCAPE_SEQUENCE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]")
# Some scripts, and some emoji, cannot be written without these two format characters.
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"


def printable(text: str) -> str:
    """`text` on one line, with nothing in it that a terminal would obey."""
    if not text.isprintable():
        text = "".join(map(_harmless, _ESCAPE_SEQUENCE.sub("", text)))
    return text.strip()


def _harmless(character: str) -> str:
    if character.isspace():
        return " "
    is_control = unicodedata.category(character) in ("Cc", "Cf", "Cs")
    return "" if is_control and character not in _JOINERS else character


def quoted(text: str) -> str:
    """Somebody's input, made fit to stand in an error message."""
    ellipsis = "..." if len(text) > _LONGEST_QUOTE else ""
    return f"'{printable(text[:_LONGEST_QUOTE])}{ellipsis}'"


def listed(items: Iterable[object], joint: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joint} {words[-1]}"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 point`, `2 points`."""
    return f"{number:,} {noun if abs(number) == 1 else plural or noun + 's'}"
