"""The types that a game's state may have. Each knows how to copy its values and put them in JSON.

A value must have exactly its declared type. Otherwise a copy might share a list with the original,
and a bot would read back something other than what the rules wrote.
"""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from itertools import islice
from reprlib import repr as brief
from types import NoneType
from typing import (
    Annotated,
    Any,
    TypeAlias,
    TypeVar,
)

from parlour.authoring.declaration_error import DeclarationError
from parlour_protocol.json_schema import Schema
from parlour_protocol.validation import LARGEST_INTEGER

HIDDEN: Any = "?"
"""What a view has in place of each thing that its seat may not see."""
Seat: TypeAlias = Annotated[int, "seat"]
"""The number of a seat. Text shows the player's name instead."""

T = TypeVar("T")
Draw: TypeAlias = Callable[[], Any]
_HOLDERS = frozenset({list, set, dict})
# A set is filled by drawing until it has enough different items, which may be impossible.
_MOST_DRAWS_FOR_A_SET = 10_000


class ValueType:
    """The base is one thing that is hidden whole. Lists, sets and dicts hide each item instead."""

    name: str
    json_types: frozenset[type]
    schema: Schema
    copy: Callable[[Any], Any] | None = None
    """None if values never change, and so can be shared."""
    empty: Callable[[], Any] | None = None
    """Makes the value of a field that was given none."""

    def dump(self, value: Any) -> Any:
        """The value as JSON. Raises ValueError if it is not of this type."""
        raise NotImplementedError

    def load(self, data: Any) -> Any:
        """The reverse of `dump`. Raises ValueError."""
        return self.dump(data)

    def parts(self, value: Any) -> Iterable[tuple["ValueType", Any]]:
        """The values directly inside this one, with their types."""
        return ()

    def hidable(self) -> "ValueType":
        """The type of what `hide` returns, which includes the values of this type."""
        return OrWord(self, HIDDEN)

    def hide(self, value: Any) -> Any:
        return HIDDEN

    def fill(self, value: Any, draw: Draw) -> Any:
        """A copy of a value from a view, with something drawn in place of each HIDDEN."""
        value = draw() if value == HIDDEN else value
        return self.copy(value) if self.copy else value

    def copied(self, value: Any) -> Any:
        return self.copy(value) if self.copy else value

    def _require(self, fits: bool, value: object) -> None:
        if not fits:
            raise ValueError(f"{brief(value)} is not of type {self.name}")


class Scalar(ValueType):
    def __init__(self, shape: type, name: str = "") -> None:
        self._shape, self.name = shape, name or shape.__name__
        self.json_types = frozenset({int, float} if shape is float else {shape})
        names = {int: "integer", float: "number", bool: "boolean", str: "string"}
        self.schema = {"type": names[shape]}

    def dump(self, value: Any) -> Any:
        if type(value) is bool and self._shape is int:
            return int(value)
        self._require(type(value) in self.json_types, value)
        if type(value) is int and abs(value) > LARGEST_INTEGER:
            raise ValueError(f"{brief(value)} has more than the 53 bits that JSON can hold")
        if type(value) is float and not math.isfinite(value):
            raise ValueError(f"JSON cannot hold {value}")
        return value


SEAT = Scalar(int, "Seat")


class Choice(ValueType):
    """A Literal or an Enum. In JSON, a member of an Enum is its name."""

    def __init__(self, name: str, values: Sequence[Any]) -> None:
        self.name = name
        self._data = {each: each.name if isinstance(each, Enum) else each for each in values}
        self._values = {data: value for value, data in self._data.items()}
        self._types = set(map(type, values))
        self.json_types = frozenset(map(type, self._values))
        self.schema = {"enum": list(self._values)}

    def dump(self, value: Any) -> Any:
        self._require(type(value) in self._types and value in self._data, value)
        return self._data[value]

    def load(self, data: Any) -> Any:
        self._require(type(data) in self.json_types and data in self._values, data)
        return self._values[data]


class Items(ValueType):
    """A list, a set, a frozenset, or a tuple of any length."""

    json_types = frozenset({list})

    def __init__(self, shape: type, item: ValueType) -> None:
        self.shape, self.item, self.empty = shape, item, shape
        self.name = f"{shape.__name__}[{item.name}{', ...' * (shape is tuple)}]"
        self.schema = {"type": "array", "items": item.schema}
        if copy_item := item.copy:
            self.copy = lambda value: shape(map(copy_item, value))
        elif shape in (list, set):
            self.copy = shape

    def dump(self, value: Any) -> Any:
        self._require(type(value) is self.shape or self._is_hidden_set(value), value)
        return [self.item.dump(each) for each in in_order(value)]

    def load(self, data: Any) -> Any:
        self._require(type(data) is list, data)
        items = [self.item.load(each) for each in data]
        return items if self._is_hidden_set(items) else self.shape(items)

    def _is_hidden_set(self, value: Any) -> bool:
        """A set cannot hold HIDDEN twice, so a view has a list in its place."""
        hidable = self.shape is set and isinstance(self.item, OrWord)
        return hidable and type(value) is list and HIDDEN in value

    def parts(self, value: Any) -> Iterable[tuple[ValueType, Any]]:
        return ((self.item, each) for each in in_order(value))

    def hidable(self) -> ValueType:
        if self.shape not in (list, set):
            return super().hidable()
        return Items(self.shape, self.item.hidable())

    def hide(self, value: Any) -> Any:
        if self.shape not in (list, set):
            return HIDDEN
        return list(map(self.item.hide, value)) or self.shape()

    def fill(self, value: Any, draw: Draw) -> Any:
        if self.shape is list:
            return [self.item.fill(each, draw) for each in value]
        if self.shape is not set or type(value) is set:
            return super().fill(value, draw)
        drawn = set()
        for each in islice(iter(draw, None), _MOST_DRAWS_FOR_A_SET):
            drawn.add(each)
            if len(drawn) == len(value):
                break
        return drawn


class Table(ValueType):
    """A dict or a Counter. In JSON, a key that is not a string is written as JSON itself."""

    json_types = frozenset({dict})

    def __init__(self, shape: type, key: ValueType, item: ValueType) -> None:
        self._shape, self.key, self.item, self.empty = shape, key, item, shape
        self._plain_keys = key.json_types == {str}
        self.name = f"{shape.__name__}[{key.name}, {item.name}]"
        self.schema = {"type": "object", "additionalProperties": item.schema}
        self.copy = shape
        if copy_item := item.copy:
            self.copy = lambda value: {name: copy_item(each) for name, each in value.items()}

    def dump(self, value: Any) -> Any:
        self._require(type(value) is self._shape, value)
        write: Callable[[Any], str] = str if self._plain_keys else json.dumps
        return {write(self.key.dump(key)): self.item.dump(each) for key, each in value.items()}

    def load(self, data: Any) -> Any:
        self._require(type(data) is dict, data)
        read: Callable[[str], Any] = str if self._plain_keys else json.loads
        items = {self.key.load(read(key)): self.item.load(each) for key, each in data.items()}
        return self._shape(items)

    def parts(self, value: Any) -> Iterable[tuple[ValueType, Any]]:
        return ((self.item, each) for each in value.values())

    def hidable(self) -> ValueType:
        if self._shape is Counter:
            return super().hidable()
        return Table(dict, self.key, self.item.hidable())

    def hide(self, value: Any) -> Any:
        if self._shape is Counter:
            return HIDDEN
        return {key: self.item.hide(each) for key, each in value.items()}

    def fill(self, value: Any, draw: Draw) -> Any:
        if self._shape is Counter:
            return super().fill(value, draw)
        return {key: self.item.fill(each, draw) for key, each in value.items()}


class FixedTuple(ValueType):
    json_types = frozenset({list})

    def __init__(self, items: Sequence[ValueType]) -> None:
        self._items = items
        self.name = f"tuple[{', '.join(item.name for item in items)}]"
        schemas = [item.schema for item in items]
        self.schema = {"type": "array", "prefixItems": schemas, "items": False}
        self.schema["minItems"] = len(items)
        if any(item.copy for item in items):
            self.copy = lambda value: tuple(item.copied(each) for item, each in self.parts(value))

    def dump(self, value: Any) -> Any:
        self._require(type(value) is tuple and len(value) == len(self._items), value)
        return [item.dump(each) for item, each in self.parts(value)]

    def load(self, data: Any) -> Any:
        self._require(type(data) is list and len(data) == len(self._items), data)
        return tuple(item.load(each) for item, each in self.parts(data))

    def parts(self, value: Any) -> Iterable[tuple[ValueType, Any]]:
        return zip(self._items, value, strict=True)


class Record(ValueType):
    """A dataclass or a NamedTuple."""

    json_types = frozenset({dict})

    def __init__(self, shape: Any, fields: dict[str, ValueType]) -> None:
        self._shape, self.fields, self.name = shape, fields, shape.__name__
        properties = {name: field.schema for name, field in fields.items()}
        self.schema = {"type": "object", "properties": properties, "required": list(fields)}
        frozen = issubclass(shape, tuple) or shape.__dataclass_params__.frozen
        if not frozen or any(field.copy for field in fields.values()):
            self.copy = lambda value: shape(
                **{name: field.copied(getattr(value, name)) for name, field in fields.items()}
            )

    def dump(self, value: Any) -> Any:
        self._require(type(value) is self._shape, value)
        return {name: field.dump(getattr(value, name)) for name, field in self.fields.items()}

    def load(self, data: Any) -> Any:
        self._require(type(data) is dict and data.keys() >= self.fields.keys(), data)
        return self._shape(**{name: field.load(data[name]) for name, field in self.fields.items()})

    def parts(self, value: Any) -> Iterable[tuple[ValueType, Any]]:
        return ((field, getattr(value, name)) for name, field in self.fields.items())


class OrWord(ValueType):
    """A type with one more value, which is the same in JSON: None, HIDDEN, or the phase `over`."""

    def __init__(self, inner: ValueType, word: str | None) -> None:
        self.inner, self.word = inner, word
        self.name = f"{inner.name} | {word!r}"
        self.json_types = inner.json_types | {type(word)}
        self.schema = {"anyOf": [inner.schema, {"const": word}]}
        if word is None:
            self.empty = NoneType
        if copy_inner := inner.copy:
            self.copy = lambda value: value if value == word else copy_inner(value)

    def dump(self, value: Any) -> Any:
        return self.word if value == self.word else self.inner.dump(value)

    def load(self, data: Any) -> Any:
        return self.word if data == self.word else self.inner.load(data)

    def parts(self, value: Any) -> Iterable[tuple[ValueType, Any]]:
        return () if value == self.word else [(self.inner, value)]

    def hidable(self) -> ValueType:
        return OrWord(self.inner.hidable(), self.word)

    def hide(self, value: Any) -> Any:
        return value if value == self.word else self.inner.hide(value)

    def fill(self, value: Any, draw: Draw) -> Any:
        return value if value == self.word else self.inner.fill(value, draw)


class Either(ValueType):
    """A union. Its members differ in their JSON types, so reading one back is never a guess."""

    def __init__(self, members: Sequence[ValueType]) -> None:
        self._members = sorted(members, key=lambda member: bool not in member.json_types)
        self.name = " | ".join(member.name for member in members)
        self.json_types = frozenset().union(*(member.json_types for member in members))
        if len(self.json_types) < sum(len(member.json_types) for member in members):
            raise DeclarationError(f"the members of {self.name} look alike in JSON")
        self.schema = {"anyOf": [member.schema for member in members]}
        if any(member.copy for member in members):
            self.copy = lambda value: self._member_for(value).copied(value)

    def _member_for(self, value: Any) -> ValueType:
        for member in self._members:
            try:
                member.dump(value)
            except ValueError:
                continue
            return member
        raise ValueError(f"{brief(value)} is not of type {self.name}")

    def dump(self, value: Any) -> Any:
        return self._member_for(value).dump(value)

    def load(self, data: Any) -> Any:
        self._require(type(data) in self.json_types, data)
        return next(each for each in self._members if type(data) in each.json_types).load(data)

    def parts(self, value: Any) -> Iterable[tuple[ValueType, Any]]:
        return [(self._member_for(value), value)]


def in_order(items: Iterable[T]) -> Iterable[T]:
    """Sorts a set, whose own order differs from one process to the next."""
    if not isinstance(items, set | frozenset):
        return items
    if all(type(each) is int for each in items):
        return sorted(items)
    return sorted(items, key=_sort_key)


def _sort_key(item: object) -> str:
    return repr(in_order(item) if isinstance(item, frozenset) else item)


def things_in(value: Any) -> list[Any]:
    """The single things in lists, sets and dicts, however deep. None is not a thing."""
    if type(value) not in _HOLDERS:
        return [] if value is None else [value]
    items = list(value.values() if type(value) is dict else value)
    if _HOLDERS.isdisjoint(map(type, items)):
        return [each for each in items if each is not None]
    return [thing for each in items for thing in things_in(each)]
