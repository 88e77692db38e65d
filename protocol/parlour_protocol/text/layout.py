"""Wraps, clips and aligns text.

Widths are in terminal columns: a colour escape takes none, and some letters take two.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest

import wcwidth

from parlour_protocol.text.reader_context import WIDTH

# With its heading and a prompt, a list of this length fits a terminal of 24 lines.
LONGEST_LIST = 20


# Wrapping a long line takes milliseconds, and everybody at a table is shown the same talk.
@lru_cache(maxsize=256)
def wrapped(line: str, indent: str | None = None) -> Sequence[str]:
    """Wraps one line to the width. Continuation lines get `indent`, or else the line's own."""
    if (line.isascii() and len(line) <= WIDTH) or wcwidth.width(line) <= WIDTH:
        return (line,)
    if indent is None:
        indent = line[: len(line) - len(line.lstrip())][: WIDTH // 2]
    return tuple(wcwidth.wrap(line, WIDTH, subsequent_indent=indent, break_on_hyphens=False))


def clipped(name: str, width: int) -> str:
    """Shortens a name by cutting out its middle, since names often differ only at the end."""
    if (full := wcwidth.width(name)) <= width:
        return name
    return f"{wcwidth.clip(name, 0, width - 3)}~{wcwidth.clip(name, full - 2, full)}"


def _padded(rows: Iterable[Sequence[object]], align: str) -> Iterator[list[str]]:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(wcwidth.width, column)) for column in zip_longest(*cells, fillvalue="")]
    pads = [wcwidth.rjust if side == ">" else wcwidth.ljust for side in align.ljust(len(widths))]
    for row in cells:
        yield [pad(cell, width) for cell, width, pad in zip(row, widths, pads, strict=False)]


def aligned(rows: Iterable[Sequence[object]], align: str = "") -> list[str]:
    """As `columns`, but each row is one line, however long, and is not indented."""
    return ["  ".join(row).rstrip() for row in _padded(rows, align)]


def columns(rows: Iterable[Sequence[object]], align: str = "") -> str:
    """An indented table. `align` has `<` or `>` for each column; the default is `<`."""
    lines: list[str] = []
    for row in _padded(rows, align):
        margin = min(2 + sum(wcwidth.width(cell) + 2 for cell in row[:-1]), WIDTH // 2)
        lines += wrapped("  ".join(["", *row]).rstrip(), " " * margin)
    return "\n".join(lines)
