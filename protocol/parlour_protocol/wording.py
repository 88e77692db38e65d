"""Putting values into sentences, and keeping players' text harmless."""

import re
import unicodedata
from collections.abc import Iterable

# Enough of a mistake to recognise it by, without handing a whole long line back.
_LONGEST_QUOTE = 40

_ESCAPE_SEQUENCE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]")
# Some scripts, and some emoji, cannot be written without these two format characters.
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"

MOST_PARTS = 4
"""One character may be typed as up to this many: a letter, and its accents one by one."""
# Normalising a run of accents takes time by the square of its length. No language has runs of over
# 30 (UAX 15). This also matches a run of symbols, which is then left as it was typed.
_LONG_RUN = re.compile(r"(?<![^\w\0-\x7f])[^\w\0-\x7f]{31}")


def composed(text: str, most: int) -> str:
    """`text` in Unicode's form NFC, if that has at most `most` characters. Otherwise as it is."""
    if text.isascii() or len(text) > MOST_PARTS * most or _LONG_RUN.search(text):
        return text
    normal = unicodedata.normalize("NFC", text)
    return normal if len(normal) <= most else text


def printable(text: str) -> str:
    """`text` on one line, with nothing in it that a terminal would obey."""
    if not text.isprintable():
        text = "".join(map(_harmless, _ESCAPE_SEQUENCE.sub("", text)))
    return text.strip()


def printable_lines(text: str) -> str:
    """The same for text of several lines, which keep their indents."""
    lines = _ESCAPE_SEQUENCE.sub("", text).split("\n")
    return "\n".join(
        each if each.isprintable() else "".join(map(_harmless, each)) for each in lines
    )


def _harmless(character: str) -> str:
    if character.isspace():
        return " "
    is_control = unicodedata.category(character) in ("Cc", "Cf", "Cs")
    return "" if is_control and character not in JOINERS else character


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


def format_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
