"""Copies any state into plain values, and names the fields in which two such copies differ."""

import json
from collections import deque
from collections.abc import Iterator, Mapping, Set
from enum import Enum
from types import ModuleType
from typing import Any, NamedTuple

from parlour_engine.chance import Chance, Stream

_LONGEST_VALUE = 100
_SCALARS = {str, int, float, bool, type(None)}


def snapshot(value: Any, _parents: tuple[int, ...] = ()) -> Any:
    """`value` as new dicts, lists and scalars. Chance and code are left out."""
    if type(value) in _SCALARS:
        return value
    if id(value) in _parents or callable(value) or isinstance(value, (Chance, Stream, ModuleType)):
        return None
    parents = (*_parents, id(value))
    if isinstance(value, (list, tuple, deque)):
        return [each if type(each) in _SCALARS else snapshot(each, parents) for each in value]
    if isinstance(value, Mapping):
        return {str(key): snapshot(each, parents) for key, each in value.items()}
    if isinstance(value, Set):
        return sorted((snapshot(each, parents) for each in value), key=repr)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, (Enum, str, int, bytes, bytearray, range)):
        return repr(value)
    return snapshot(attributes(value), parents)


def attributes(thing: object) -> dict[str, Any]:
    slots = (name for kind in type(thing).__mro__ for name in getattr(kind, "__slots__", ()))
    in_slots = {name: getattr(thing, name, None) for name in slots if not name.startswith("__")}
    return in_slots | getattr(thing, "__dict__", {})


class Difference(NamedTuple):
    path: tuple[str | int, ...]
    one: Any
    other: Any

    @property
    def field(self) -> str:
        """Such as `view.cups[1]`."""
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        return "".join(steps).removeprefix(".")

    def told(self, one_label: str, other_label: str) -> list[str]:
        """Two lines, with a value on each."""
        one, other = (json.dumps(value, ensure_ascii=False) for value in (self.one, self.other))
        same = next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)
        start = max(0, same - _LONGEST_VALUE // 2) if len(one + other) > _LONGEST_VALUE else 0
        labelled = (one_label, one), (other_label, other)
        return [f"{label}: {_excerpt(text, start)}" for label, text in labelled]


def _excerpt(text: str, start: int) -> str:
    end = start + _LONGEST_VALUE
    return "..." * bool(start) + text[start:end] + "..." * (end < len(text))


def differences(one: Any, other: Any, *path: str | int) -> Iterator[Difference]:
    """The smallest parts of two snapshots that differ. A list of scalars is one part."""
    if one == other:
        return
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            if one.get(key) == other.get(key) and (key in one) != (key in other):
                yield Difference(path, one, other)
            yield from differences(one.get(key), other.get(key), *path, key)
    elif _is_nested(one) and _is_nested(other) and len(one) == len(other):
        for index, pair in enumerate(zip(one, other, strict=True)):
            yield from differences(*pair, *path, index)
    else:
        yield Difference(path, one, other)


def first_difference(one: Any, other: Any, *path: str | int) -> Difference | None:
    return next(differences(one, other, *path), None)


def _is_nested(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(each, (list, dict)) for each in value)
