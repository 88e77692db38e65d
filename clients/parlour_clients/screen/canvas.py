"""A grid of characters to draw on. Each cell also holds the key that a click on it stands for."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import groupby
from typing import Self

import wcwidth

from parlour_clients.screen.palette import Background, Foreground, in_ascii

CLICK = "click"
"""The key for a click on nothing in particular."""

# The corners, from the top left and row by row, and then the horizontal and the vertical.
ROUND, DOUBLE, DOTTED = "╭╮╰╯─│", "╔╗╚╝═║", "····┄┆"


# Every frame wraps the same messages again, and wrapping is slow.
@lru_cache(maxsize=512)
def wrap(text: str, width: int, indent: str = "") -> Sequence[str]:
    """Lines that already fit are left as they are, so that columns stay lined up."""
    return [
        piece
        for line in text.split("\n")
        for piece in (
            [line]
            if wcwidth.width(line) <= width
            else wcwidth.wrap(line, width, subsequent_indent=indent, break_on_hyphens=False)
        )
    ]


class Canvas:
    """Drawing is clipped at the edges. A wide character's second cell is an empty string."""

    def __init__(self, width: int, height: int, ascii_only: bool = False) -> None:
        self.width, self.height, self.ascii_only = width, height, ascii_only
        self._left = self._top = 0
        self._glyphs = [[" "] * width for _ in range(height)]
        self._foregrounds: list[list[Foreground]] = [["plain"] * width for _ in range(height)]
        self._backgrounds: list[list[Background]] = [["night"] * width for _ in range(height)]
        self._keys = [[CLICK] * width for _ in range(height)]
        self._rows_with_wide_glyphs: set[int] = set()

    def part(self, x: int, y: int, width: int | None = None, height: int | None = None) -> Self:
        """A rectangle of the same cells, with its own origin. By default it runs to the edges."""
        x, y = min(max(x, 0), self.width), min(max(y, 0), self.height)
        part = copy(self)
        part._left, part._top = self._left + x, self._top + y
        part.width = max(0, min(self.width - x, self.width if width is None else width))
        part.height = max(0, min(self.height - y, self.height if height is None else height))
        return part

    def middle(self, width: int, height: int) -> Self:
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def fill(
        self, background: Background, glyph: str = " ", foreground: Foreground = "plain"
    ) -> Self:
        columns = slice(self._left, self._left + self.width)
        for row in range(self._top, self._top + self.height):
            self._glyphs[row][columns] = [glyph] * self.width
            self._foregrounds[row][columns] = [foreground] * self.width
            self._backgrounds[row][columns] = [background] * self.width
        return self

    def put(
        self,
        x: int,
        y: int,
        text: str,
        foreground: Foreground = "plain",
        on: Background | None = None,
    ) -> int:
        """Writes one line, on the existing background or on `on`. Returns the next column."""
        cells = _cells(text)
        start, stop = max(x, 0), min(x + len(cells), self.width)
        if 0 <= y < self.height and start < stop:
            row, columns = self._top + y, slice(self._left + start, self._left + stop)
            self._glyphs[row][columns] = cells[start - x : stop - x]
            self._foregrounds[row][columns] = [foreground] * (stop - start)
            if "" in cells:
                self._rows_with_wide_glyphs.add(row)
            if on:
                self._backgrounds[row][columns] = [on] * (stop - start)
        return x + len(cells)

    def centre(
        self, y: int, text: str, foreground: Foreground = "plain", on: Background | None = None
    ) -> None:
        self.put(max(0, (self.width - wcwidth.width(text)) // 2), y, text, foreground, on)

    def right(
        self, y: int, text: str, foreground: Foreground = "plain", on: Background | None = None
    ) -> None:
        self.put(self.width - wcwidth.width(text), y, text, foreground, on)

    def paragraph(self, y: int, text: str, foreground: Foreground = "plain") -> int:
        """Writes wrapped text. Returns the next row."""
        lines = wrap(text, self.width)
        for row, line in enumerate(lines, y):
            self.put(0, row, line, foreground)
        return y + len(lines)

    def border(self, foreground: Foreground, lines: str = ROUND) -> None:
        across = lines[4] * (self.width - 2)
        self.put(0, 0, lines[0] + across + lines[1], foreground)
        for y in range(1, self.height - 1):
            self.put(0, y, lines[5], foreground)
            self.put(self.width - 1, y, lines[5], foreground)
        self.put(0, self.height - 1, lines[2] + across + lines[3], foreground)

    def panel(self, title: str) -> Self:
        """Draws an empty box with a title. Returns its inside."""
        self.fill("night").border("pencil")
        self.part(2, 0, self.width - 4).put(0, 0, f" {title} ", "gold")
        return self.part(2, 1, self.width - 4, self.height - 2)

    def clicks_as(self, key: str) -> Self:
        for row in range(self._top, self._top + self.height):
            self._keys[row][self._left : self._left + self.width] = [key] * self.width
        return self

    def key_at(self, x: int, y: int) -> str:
        return self._keys[y][x] if 0 <= x < self.width and 0 <= y < self.height else CLICK

    def rows(self) -> Iterator[list[tuple[tuple[Foreground, Background], str]]]:
        """The whole grid, each row as runs of one style."""
        for y, cells in enumerate(self._glyphs):
            if self.ascii_only:
                cells = list(in_ascii("".join(cell[:1] or "?" for cell in cells)))
            elif y in self._rows_with_wide_glyphs:
                cells = _blank_split_glyphs(cells)
            runs, start = [], 0
            for style, run in groupby(zip(self._foregrounds[y], self._backgrounds[y], strict=True)):
                stop = start + len(list(run))
                runs.append((style, "".join(cells[start:stop])))
                start = stop
            yield runs


def _cells(text: str) -> list[str]:
    if text.isascii() and text.isprintable():
        return list(text)
    cells: list[str] = []
    for character in text:
        width = wcwidth.wcwidth(character)
        if width > 0:
            cells += [character, ""][:width]
        elif width == 0 and cells and character.isprintable():
            cells[-1 if cells[-1] else -2] += character
    return cells


def _blank_split_glyphs(glyphs: list[str]) -> list[str]:
    """Blanks what is left of a wide character that was cut in half, or half drawn over."""
    wide = [bool(glyph) and wcwidth.wcwidth(glyph[0]) == 2 for glyph in glyphs]
    whole = [is_wide and not after for is_wide, after in zip(wide, [*glyphs[1:], " "], strict=True)]
    return [
        " " if wide[x] != whole[x] or not (glyph or (x and whole[x - 1])) else glyph
        for x, glyph in enumerate(glyphs)
    ]
