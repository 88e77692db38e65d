"""Chooses among legal moves word by word, so that sixty bids are three short rows.

    [bid] liar
    bid  2 [3] 4  5  6  7  8  9  10
    bid 3  1  2  3 [4] 5  6

One whole move is always highlighted. Each row has the words that can follow those above it.
"""

from collections.abc import Container, Sequence
from itertools import dropwhile

import wcwidth

from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.cards import with_suits

_END = ""
"""The choice of no further word, where one move is the start of another."""
_MOST_ROWS = 3
_WIDEST_START = 20


class MoveChooser:
    def __init__(self, legal: Sequence[str]) -> None:
        self._moves = {tuple(action.split()): action for action in legal}
        self.words = next(iter(self._moves))
        self.row = next(iter(self._open_rows()), 0)
        self._typed = ""
        self._typed_in: int | None = None
        """The row in which those letters were typed."""

    @property
    def action(self) -> str:
        return self._moves[self.words]

    def choices(self, row: int) -> list[str]:
        start = self.words[:row]
        following = ((*words, _END)[row] for words in self._moves if words[:row] == start)
        return list(dict.fromkeys(following))

    def chosen(self, row: int) -> str:
        return (*self.words, _END)[row]

    def _open_rows(self) -> list[int]:
        """The rows from the first that has a choice."""
        rows = [row for row in range(len(self.words) + 1) if self.choices(row) != [_END]]
        return list(dropwhile(lambda row: len(self.choices(row)) == 1, rows))

    def row_among(self, words: Container[str]) -> int | None:
        """The row whose choices are all among these. Of several, it is the current one."""
        rows = range(len(self.words))
        fitting = [row for row in rows if all(each in words for each in self.choices(row))]
        return self.row if self.row in fitting else next(iter(fitting), None)

    def point_at(self, action: str) -> None:
        if (words := tuple(action.split())) in self._moves:
            self.words, self.row = words, min(self.row, len(words) - 1)

    def choose(self, row: int, word: str) -> None:
        """The words in later rows are kept, as far as they are still legal."""
        start, old = (*self.words[:row], word), self.words
        fitting = (words for words in self._moves if (*words, _END)[: row + 1] == start)
        self.words = max(fitting, key=lambda words: sum(map(str.__eq__, words, old)))
        self.row = row

    def press(self, key: str) -> str | None:
        """Returns the action, if the key makes the move."""
        if len(key) == 1:
            self._type(key)
            return None
        self._typed, self._typed_in = "", None
        choices = self.choices(self.row)
        at = choices.index(self.chosen(self.row))
        places = {"left": at - 1, "right": (at + 1) % len(choices), "home": 0, "end": -1}
        match key.split():
            case ["enter"]:
                return self.action
            case ["word", row, place]:
                self.choose(int(row), self.choices(int(row))[int(place)])
                return None if self._go(1) else self.action
            case ["down" | "space"]:
                self._go(1)
            case ["up" | "backspace"]:
                self._go(-1)
            case _ if key in places:
                self.choose(self.row, choices[places[key]])
        return None

    def _go(self, step: int) -> bool:
        """Moves to the next or the previous row. Says whether there is one."""
        rows = [row for row in self._open_rows()[::step] if (row - self.row) * step > 0]
        self.row = next(iter(rows), self.row)
        return bool(rows)

    def _type(self, letter: str) -> None:
        """The letter goes on with the word being typed, or else starts one in the nearest row."""
        first = self.row + (self._typed_in is not None)
        rows = sorted(self._open_rows(), key=lambda row: (row < first, abs(row - first)))
        attempts = [(self.row, self._typed + letter)] * bool(self._typed)
        for row, typed in [*attempts, *((row, letter) for row in rows)]:
            fitting = [word for word in self.choices(row) if _spelling(word).startswith(typed)]
            if fitting:
                # The same letter again goes to the next word that starts with it.
                is_again = (row, typed) == (self._typed_in, self._typed)
                place = (fitting.index(self.chosen(row)) + 1) % len(fitting) if is_again else 0
                self.choose(row, fitting[place])
                self._typed, self._typed_in = typed, row
                return

    def height(self, drawn_elsewhere: int | None) -> int:
        return len(self._rows_to_draw(drawn_elsewhere))

    def _rows_to_draw(self, drawn_elsewhere: int | None) -> list[int]:
        rows = [row for row in self._open_rows() if row != drawn_elsewhere]
        above = sum(row < self.row for row in rows)
        top = max(0, min(above - 1, len(rows) - _MOST_ROWS))
        return rows[top : top + _MOST_ROWS]

    def draw(self, canvas: Canvas, drawn_elsewhere: int | None) -> None:
        """`drawn_elsewhere` is a row whose choices the table shows, as cards or as squares."""
        for y, row in enumerate(self._rows_to_draw(drawn_elsewhere)):
            canvas.put(0, y, "▸" if row == self.row else "", "gold")
            above = with_suits(" ".join(self.words[:row]))[-_WIDEST_START:]
            line = canvas.part(canvas.put(2, y, above, "soft") + bool(above), y, height=1)
            self._draw_row(line.part(0, 0, line.width - 1), row)
            if sum(wcwidth.width(_label(word)) + 2 for word in self.choices(row)) >= line.width:
                line.right(0, "→", "gold")

    def _draw_row(self, line: Canvas, row: int) -> None:
        """A row that is too long scrolls, and keeps the highlight in its middle."""
        choices = self.choices(row)
        at = choices.index(self.chosen(row))
        widths = [wcwidth.width(_label(word)) + 2 for word in choices]
        centred = sum(widths[:at]) + widths[at] // 2 - line.width // 2
        x = -max(0, min(centred, sum(widths) - line.width))
        for place, (word, width) in enumerate(zip(choices, widths, strict=True)):
            if x >= 0 and (x + width <= line.width or place == at):
                button = line.part(x, 0, width).clicks_as(f"word {row} {place}")
                if place == at:
                    button.put(0, 0, f"[{_label(word)}]", "black", "glow")
                else:
                    button.put(1, 0, _label(word), "strong")
            x += width


def _label(word: str) -> str:
    return with_suits(word) or "(no more)"


def _spelling(word: str) -> str:
    """A ten is typed as it is drawn, since `T` is the key for talk."""
    return (
        "10" + word[1:] if with_suits(word).startswith("10") and word[0] == "T" else word
    ).lower()
