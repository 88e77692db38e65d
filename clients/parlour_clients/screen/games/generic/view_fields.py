"""Works out what each field of a view is: cards, dice, a grid, or just a value.

The view is plain JSON. A game may describe its fields with `traits`. The rest is told from their
names and values.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from math import isqrt
from typing import Any, Literal

from attrs import frozen

from parlour_clients.screen.cards import with_suits
from parlour_protocol.cards import PACK
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.wording import printable

HIDDEN = "?"
SQUARE = re.compile("([a-z])([1-9][0-9]?)")

_DICE_NAME = re.compile("(^|_)(dice|die|cups?|rolls?)$")
_GRID_NAME = re.compile("board|grid|squares|cells")


@frozen
class Pieces:
    label: str
    kind: Literal["card", "die"]
    faces: Sequence[Any]
    """HIDDEN for one that is face down."""
    owners: Sequence[str]
    """For a trick, who played each."""

    @property
    def are_hidden(self) -> bool:
        return all(face == HIDDEN for face in self.faces)


@frozen
class Grid:
    rows: Sequence[Sequence[Any]]
    has_names: bool = False
    """Whether its squares are called `a1` and so on, from the top left."""


@frozen
class ViewField:
    name: str
    value: Any
    traits: Collection[str]

    @property
    def label(self) -> str:
        return printable(self.name).replace("_", " ").capitalize()

    def entry(self, seat: int) -> "ViewField":
        return ViewField(self.name, self.value[seat], self.traits)

    def pieces(self, scene: Scene) -> Pieces | None:
        value, owners = self.value, list[str]()
        if isinstance(value, Mapping) and "seat" in self.traits:
            value, owners = list(value.values()), [scene.whom(int(seat)) for seat in value]
        faces = [] if value is None else value if isinstance(value, list) else [value]
        shown = [face for face in faces if face != HIDDEN]
        is_dice = "dice" in self.traits or (shown and _DICE_NAME.search(self.name))
        if is_dice and all(type(face) is int for face in shown):
            return Pieces(self.label, "die", faces, owners)
        is_pack = "pack" in self.traits and all(isinstance(face, str | int) for face in shown)
        if is_pack or (shown and all(isinstance(face, str) and face in PACK for face in shown)):
            return Pieces(self.label, "card", faces, owners)
        return None

    def grid(self, squares: Collection[str]) -> Grid | None:
        """`squares` are the words like `b2` that moves have used, which show the board's size."""
        value = self.value
        if isinstance(value, Mapping):
            return self._named_grid(squares)
        if not (isinstance(value, list) and len(value) > 1):
            return None
        if _GRID_NAME.search(self.name) and (side := isqrt(len(value))) ** 2 == len(value):
            is_flat = not isinstance(value[0], list)
            value = [value[n : n + side] for n in range(0, len(value), side)] if is_flat else value
        is_rows = all(isinstance(row, list) and len(row) == len(value[0]) > 1 for row in value)
        is_like_a_board = is_rows and not any(isinstance(c, list | dict) for r in value for c in r)
        return Grid(value) if is_like_a_board else None

    def _named_grid(self, squares: Collection[str]) -> Grid | None:
        if not (self.value or squares) or not all(map(SQUARE.fullmatch, self.value)):
            return None
        names = [*self.value, *squares]
        width, height = max(ord(n[0]) - ord("a") + 1 for n in names), max(int(n[1:]) for n in names)
        if not squares:  # A watcher sees only the squares that are taken.
            width = height = max(width, height, 3)
        rows = [[self.value.get(square_at(x, y)) for x in range(width)] for y in range(height)]
        return Grid(rows, has_names=True)

    def text(self, scene: Scene) -> str:
        """Empty if there is nothing to show."""
        value, seats = self.value, range(len(scene.players))
        if "seat" in self.traits and type(value) is int and value in seats:
            return scene.whom(value)
        if "seat" in self.traits and isinstance(value, Mapping):
            value = {scene.whom(int(seat)): each for seat, each in value.items()}
        return value_text(value)


def square_at(x: int, y: int) -> str:
    return f"{chr(ord('a') + x)}{y + 1}"


def value_text(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, Mapping):
        return ", ".join(f"{value_text(key)} {value_text(v) or '-'}" for key, v in value.items())
    if isinstance(value, list):
        parts = [value_text(each) or "-" for each in value]
        return (", " if any(" " in part for part in parts) else " ").join(parts)
    return with_suits(printable(str(round(value, 3) if isinstance(value, float) else value)))


def fields_of(view: Mapping[str, Any], traits: Mapping[str, Sequence[str]]) -> list[ViewField]:
    """The fields that are worth showing. The screen shows whose turn it is in its own way."""
    fields = [ViewField(name, value, traits.get(name, ())) for name, value in view.items()]
    return [
        field
        for field in fields
        if (field.name in traits if traits else field.name != "options")
        and "quiet" not in field.traits
        and not (field.name == "turn" and "seat" in field.traits)
    ]
