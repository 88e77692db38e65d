"""A menu widget: a list of rows with a highlight, worked by the keys or the mouse."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from attrs import frozen

from parlour_clients.screen.canvas import Canvas

T = TypeVar("T")

DIRECTIONS = {
    **dict.fromkeys(("left", "h", "ctrl b"), (-1, 0)),
    **dict.fromkeys(("right", "l", "ctrl f"), (1, 0)),
    **dict.fromkeys(("up", "k", "ctrl p"), (0, -1)),
    **dict.fromkeys(("down", "j", "ctrl n"), (0, 1)),
}
"""The arrow keys and their vi and emacs equivalents, as steps to the right and down."""
_ROW_JUMPS = {"page up": -10, "page down": 10, "home": -(10**9), "end": 10**9}
_ROW_JUMPS |= {"wheel up": -1, "wheel down": 1}


def rows_moved(key: str) -> int:
    return _ROW_JUMPS.get(key) or DIRECTIONS.get(key, (0, 0))[1]


@frozen
class Row(Generic[T]):
    label: str
    value: str = ""
    choose: Callable[[], T] | None = None
    """Called on Enter, space or a click. A row with neither this nor `adjust` is a heading."""
    adjust: Callable[[int], T] | None = None
    """Called on the left or right arrow, with -1 or 1."""
    key: str = ""
    """A shortcut key that chooses the row."""
    note: str = ""
    meaning: str = ""
    """A few words beside the value."""


class Menu(Generic[T]):
    """The rows are asked for whenever they are needed, so they are never out of date."""

    def __init__(self, rows: Callable[[], Sequence[Row[T]]], label_width: int = 0) -> None:
        self._rows = rows
        self._label_width = label_width
        self._place = 0
        """The index of the highlighted row, not counting headings."""

    @property
    def current(self) -> Row[T] | None:
        return self._highlighted(self._rows())

    def point_at(self, wanted: Callable[[Row[T]], bool]) -> bool:
        places = [place for place, row in enumerate(_selectable(self._rows())) if wanted(row)]
        self._place = places[0] if places else self._place
        return bool(places)

    def press(self, key: str) -> T | None:
        """Handles a key.

        Returns the result of the row's `choose` or `adjust`, if one was called.
        """
        if key.startswith("row "):
            _, place, key = key.split()
            self._place = int(place)
        elif self.point_at(lambda row: row.key.lower() == key):
            key = "enter"
        self._place += rows_moved(key)
        if (row := self.current) is None:
            return None
        if key in ("enter", "space"):
            return row.choose() if row.choose else row.adjust(1) if row.adjust else None
        sideways = DIRECTIONS.get(key, (0, 0))[0]
        return row.adjust(sideways) if sideways and row.adjust else None

    def draw(self, canvas: Canvas) -> None:
        rows = self._rows()
        current = self._highlighted(rows)
        at = next((y for y, row in enumerate(rows) if row is current), 0)
        top = max(0, min(at - canvas.height // 2, len(rows) - canvas.height))
        place = len(_selectable(rows[:top]))
        for y, row in enumerate(rows[top : top + canvas.height]):
            if row.choose or row.adjust:
                self._draw_row(canvas.part(0, y, height=1), row, place, row is current)
                place += 1
            else:
                canvas.put(0, y, row.label, "soft")
        if top:
            canvas.right(0, "▲", "pencil")
        if top + canvas.height < len(rows):
            canvas.right(canvas.height - 1, "▼", "pencil")

    def _draw_row(self, line: Canvas, row: Row[T], place: int, lit: bool) -> None:
        line.clicks_as(f"row {place} enter")
        if lit:
            line.fill("glow").put(0, 0, "▸", "black")
        line.put(2, 0, row.key, "black" if lit else "gold")
        line.put(4, 0, row.label, "black" if lit else "strong")
        value = line.part(4 + self._label_width, 0)
        end = value.put(
            0, 0, f"◂ {row.value} ▸" if row.adjust else row.value, "black" if lit else "plain"
        )
        value.put(end + 2, 0, row.meaning, "black" if lit else "soft")
        if row.adjust:
            value.part(0, 0, 2).clicks_as(f"row {place} left")
            value.part(end - 2, 0, 2).clicks_as(f"row {place} right")

    def _highlighted(self, rows: Sequence[Row[T]]) -> Row[T] | None:
        selectable = _selectable(rows)
        self._place = max(0, min(self._place, len(selectable) - 1))
        return selectable[self._place] if selectable else None


def _selectable(rows: Sequence[Row[T]]) -> list[Row[T]]:
    return [row for row in rows if row.choose or row.adjust]


def cycle_choice(choices: Sequence[T], current: T, step: int) -> T:
    """The next or the previous choice, wrapping round at the ends."""
    return choices[(choices.index(current) + step) % len(choices) if current in choices else 0]
