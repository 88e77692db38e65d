"""Strict conversion of parsed JSON into attrs classes.

Left to itself cattrs coerces: `"3"` becomes 3, `true` passes for an integer, and a string passes
for a list of its letters. The hooks here refuse all that, and say which field was at fault.
"""

from collections.abc import Callable, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, TypeVar, Union, get_args, get_origin

import attrs
import cattrs

from parlour_protocol.fields import Items
from parlour_protocol.wording import listed, printable, quoted

T = TypeVar("T")
_Hook = Callable[[Any, Any], Any]
_Converter = cattrs.BaseConverter

# Larger integers do not survive a trip through JavaScript.
LARGEST_INTEGER = 2**53 - 1


class NoUnknownKeys:
    """Marks a class in which an unknown key is a mistake. Elsewhere unknown keys are ignored."""

    __slots__ = ()
    noun: ClassVar[str] = "key"


class ValidationError(ValueError):
    """A value does not fit its type. As the error travels outwards, it collects the path."""

    def __init__(self, complaint: str) -> None:
        super().__init__(complaint)
        self.complaint = complaint
        self.path: list[str | int] = []

    def within(self, step: str | int) -> "ValidationError":
        self.path.insert(0, step)
        return self

    def __str__(self) -> str:
        steps = (f"[{s}]" if isinstance(s, int) else f".{printable(s[:40])}" for s in self.path)
        path = "".join(steps).removeprefix(".")
        return f"{f'`{path}`' if path else 'The value'} {self.complaint.removesuffix('.')}."


def structure(value: object, shape: type[T], name: str = "", *, tolerant: bool = False) -> T:
    """Converts `value` to the type `shape`. Raises ValidationError, which calls the value `name`.

    A client is `tolerant`: it ignores unknown keys even in a NoUnknownKeys class, since a later
    server may have more, and it takes a missing field for null where null is allowed.
    """
    try:
        return (_tolerant if tolerant else _strict).structure(value, shape)
    except ValidationError as error:
        raise (error.within(name) if name else error) from None


_JSON_NAMES: dict[type, str] = {
    bool: "true or false",
    int: "an integer",
    float: "a number",
    str: "a string",
    list: "a list",
    dict: "an object",
}


def _expected(description: str, value: object) -> ValidationError:
    if isinstance(value, bool | None):
        found = {True: "true", False: "false", None: "null"}[value]
    elif isinstance(value, int | float):
        found = str(value)
    else:
        found = _JSON_NAMES.get(type(value), type(value).__name__)
    return ValidationError(f"must be {description}, not {found}")


def _json_type(shape: Any) -> type:
    """The type that JSON parsing gives to values of this shape."""
    origin = get_origin(shape) or shape
    if origin is Annotated:
        return _json_type(get_args(shape)[0])
    if origin is Literal:
        return type(get_args(shape)[0])
    if origin in (Sequence, tuple):
        return list
    return dict if origin is Mapping or attrs.has(origin) else origin


def _exactly(value: object, shape: type) -> object:
    if type(value) is not shape:
        raise _expected(_JSON_NAMES[shape], value)
    return value


def _integer(value: object, _: object) -> int:
    if type(value) is not int or abs(value) > LARGEST_INTEGER:
        too_large = isinstance(value, int | float) and abs(value) > LARGEST_INTEGER
        raise _expected("an integer of at most 53 bits" if too_large else "an integer", value)
    return value


def _number(value: object, _: object) -> object:
    if type(value) not in (int, float):
        raise _expected("a number", value)
    return value


def _choice(value: object, shape: object) -> object:
    choices = get_args(shape)
    tidied = value.strip().lower() if isinstance(value, str) else value
    for choice in choices:
        if type(choice) is type(value) and choice in (value, tidied):
            return choice
    if isinstance(value, str):
        raise ValidationError(f"must be {listed(choices, 'or')}, not {quoted(value)}")
    raise _expected(listed(choices, "or"), value)


def _annotated_hook(shape: Any, converter: _Converter) -> _Hook:
    base, *notes = get_args(shape)
    hook = converter.get_structure_hook(base)
    checks = [note for note in notes if callable(note)]
    most = next((note.most for note in notes if isinstance(note, Items)), None)

    def convert(value: object, _: object) -> object:
        if most is not None and type(value) is list and len(value) > most:
            raise ValidationError(f"must have at most {most:,} items, not {len(value):,}")
        value = hook(value, base)
        try:
            for check in checks if value is not None else ():
                value = check(value)
        except ValidationError:
            raise
        except ValueError as error:
            raise ValidationError(str(error)) from None
        return value

    return convert


def _union_hook(shape: Any, converter: _Converter) -> _Hook:
    """The members of a union must differ in their JSON type, which is what picks one."""
    members = {_json_type(member): member for member in get_args(shape)}
    description = listed((_JSON_NAMES[kind] for kind in members if kind is not NoneType), "or")
    if float in members:
        members.setdefault(int, members[float])
    hooks = {kind: converter.get_structure_hook(member) for kind, member in members.items()}

    def convert(value: object, _: object) -> object:
        kind = type(value)
        if kind not in members:
            raise _expected(description, value)
        return hooks[kind](value, members[kind])

    return convert


def _sequence_hook(shape: Any, converter: _Converter) -> _Hook:
    item_shape = get_args(shape)[0]
    hook = converter.get_structure_hook(item_shape)

    def convert(value: Any, _: object) -> object:
        _exactly(value, list)
        # Much of a prompt is lists of strings, which can be checked with no call for each item.
        if item_shape is str and {str}.issuperset(map(type, value)):
            return tuple(value)
        items = []
        try:
            for item in value:
                items.append(hook(item, item_shape))
        except ValidationError as error:
            raise error.within(len(items)) from None
        return tuple(items)

    return convert


def _tuple_hook(shape: Any, converter: _Converter) -> _Hook:
    if ... in get_args(shape):
        return _sequence_hook(shape, converter)
    parts = [(part, converter.get_structure_hook(part)) for part in get_args(shape)]

    def convert(value: Any, _: object) -> object:
        _exactly(value, list)
        if len(value) != len(parts):
            raise ValidationError(f"must have {len(parts)} items, not {len(value)}")
        items: list[object] = []
        try:
            for part, hook in parts:
                items.append(hook(value[len(items)], part))
        except ValidationError as error:
            raise error.within(len(items)) from None
        return tuple(items)

    return convert


def _mapping_hook(shape: Any, converter: _Converter) -> _Hook:
    key_shape, item_shape = get_args(shape)
    key_hook, item_hook = map(converter.get_structure_hook, (key_shape, item_shape))

    def convert(value: Any, _: object) -> object:
        _exactly(value, dict)
        items = {}
        for name, item in value.items():
            try:
                key = key_hook(name, key_shape)
                items[key] = item_hook(item, item_shape)
            except ValidationError as error:
                raise error.within(name) from None
        if len(items) < len(value):
            raise ValidationError("has one key twice, in different spellings")
        return items

    return convert


def _class_hook(shape: Any, converter: _Converter) -> _Hook:
    fields = attrs.fields(attrs.resolve_types(shape))
    names = [field.name for field in fields]
    parts = [
        (f.name, f.type, converter.get_structure_hook(f.type), f.default is attrs.NOTHING)
        for f in fields
    ]
    closed = issubclass(shape, NoUnknownKeys) and converter is _strict
    nullable = {f.name for f in fields if NoneType in get_args(f.type) and converter is _tolerant}

    def convert(value: Any, _: object) -> object:
        _exactly(value, dict)
        for name in value if closed else ():
            if name not in names:
                known = f"try {listed(names, 'or')}" if names else "there are none"
                raise ValidationError(f"is not a known {shape.noun}: {known}").within(name)
        arguments = {}
        for name, part, hook, required in parts:
            given = value.get(name)
            try:
                if given is not None or (required and (name in value or name in nullable)):
                    arguments[name] = hook(given, part)
                elif required:
                    raise ValidationError("is missing")
            except ValidationError as error:
                raise error.within(name) from None
        try:
            return shape(**arguments)
        except ValueError as error:
            raise ValidationError(f"is wrong: {error}") from None

    return convert


def _origin_in(*origins: object) -> Callable[[Any], bool]:
    return lambda shape: get_origin(shape) in origins


def _new_converter() -> _Converter:
    converter = _Converter(detailed_validation=False)
    converter.register_structure_hook_func(
        lambda shape: shape in (object, NoneType) or isinstance(shape, TypeVar),
        lambda value, _: value,
    )
    for shape, hook in ((str, _exactly), (bool, _exactly), (int, _integer), (float, _number)):
        converter.register_structure_hook(shape, hook)
    converter.register_structure_hook_func(_origin_in(Literal), _choice)
    for applies, factory in (
        (_origin_in(Annotated), _annotated_hook),
        (_origin_in(Union, UnionType), _union_hook),
        (_origin_in(Sequence), _sequence_hook),
        (_origin_in(tuple), _tuple_hook),
        (_origin_in(Mapping), _mapping_hook),
        (lambda shape: isinstance(shape, type) and attrs.has(shape), _class_hook),
    ):
        converter.register_structure_hook_factory(applies, factory)
    return converter


_strict, _tolerant = _new_converter(), _new_converter()
