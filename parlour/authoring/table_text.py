"""The default text for a view: a row for each seat, and then a line for each other field."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import Any

import wcwidth

from parlour.authoring.declaration import Field
from parlour.authoring.value_types import HIDDEN, SEAT, Items, OrWord, Record, Table, ValueType
from parlour.authoring.views import seen_type
from parlour_protocol.text.layout import clipped, columns
from parlour_protocol.text.reader_context import WIDTH, Scene
from parlour_protocol.text.sentences import card_text
from parlour_protocol.wording import counted, printable

_WIDEST_NAME = 15


def label(field: Field) -> str:
    return field.name.replace("_", " ").capitalize()


def table_text(view: Any, fields: Iterable[Field], scene: Scene) -> str:
    shown = [field for field in fields if not field.spec.quiet]
    blocks = [
        _seats([field for field in shown if field.spec.per_seat], view, scene),
        columns(
            row for field in shown if not field.spec.per_seat for row in _rows(field, view, scene)
        ),
    ]
    return "\n\n".join(filter(None, blocks))


def _seats(fields: Iterable[Field], view: Any, scene: Scene) -> str:
    """The secrets come last, since a hand is the widest thing. What does not fit goes below."""
    names = ["", *(clipped(scene.name(seat), _WIDEST_NAME) for seat in view.players)]
    tables: list[list[list[str]]] = []
    for field in sorted(fields, key=lambda field: not field.is_public):
        cells = [entry_text(field, entry, scene) for _, entry in field.entries(view)]
        if any(cells):
            column = [label(field), *(cell or "-" for cell in cells)]
            if not tables or _width([*tables[-1], column]) > WIDTH:
                tables.append([names])
            tables[-1].append(column)
    return "\n\n".join(columns(zip(*table, strict=True)) for table in tables)


def _width(table: Iterable[Iterable[str]]) -> int:
    return sum(2 + max(map(wcwidth.width, column)) for column in table)


def _rows(field: Field, view: Any, scene: Scene) -> Iterator[tuple[str, str]]:
    value, shape = getattr(view, field.name), seen_type(field)
    if is_grid(field) and isinstance(shape, Items):
        cells = ([_text(*cell, scene) or "." for cell in shape.item.parts(row)] for row in value)
        for number, line in enumerate(columns(cells).splitlines()):
            yield "" if number else label(field), line[2:]
    elif text := entry_text(field, value, scene):
        yield label(field), text


def is_grid(field: Field) -> bool:
    shape = field.entry_type
    return isinstance(shape, Items) and isinstance(shape.item, Items) and not field.spec.pack


def entry_text(field: Field, entry: Any, scene: Scene) -> str:
    """Empty if there is nothing to show."""
    if isinstance(entry, list) and entry and all(each == HIDDEN for each in entry):
        if field.spec.dice:
            return counted(len(entry), "die", "dice")
        if field.spec.pack:
            return counted(len(entry), "card")
    return _text(seen_type(field), entry, scene)


def _text(shape: ValueType, value: Any, scene: Scene) -> str:
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, Enum):
        return value.name.lower().replace("_", " ")
    if isinstance(value, str):
        return card_text(value, scene)
    if isinstance(shape, OrWord):
        return _text(shape.inner, value, scene)
    if isinstance(value, int | float):
        is_seat = shape is SEAT and value in range(len(scene.players))
        return scene.whom(int(value)) if is_seat else f"{round(value, 3)}"
    if isinstance(shape, Table):
        keys = (_text(shape.key, key, scene) for key in value)
        items = (_text(*part, scene) or "-" for part in shape.parts(value))
        return ", ".join(f"{key} {item}" for key, item in zip(keys, items, strict=True))
    if isinstance(shape, Record) and "__str__" in vars(type(value)):
        return printable(str(value))
    parts = [_text(*part, scene) or "-" for part in shape.parts(value)]
    has_phrases = isinstance(shape, Items) and any(" " in part for part in parts)
    return (", " if has_phrases else " ").join(parts)
