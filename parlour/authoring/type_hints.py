"""Reads the annotation of a field as a `ValueType`."""

import dataclasses
from collections import Counter
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from parlour.authoring.declaration_error import DeclarationError
from parlour.authoring.value_types import (
    SEAT,
    Choice,
    Either,
    FixedTuple,
    Items,
    OrWord,
    Record,
    Scalar,
    Seat,
    Table,
    ValueType,
)
from parlour_protocol.wording import listed


def value_type(annotation: Any, within: tuple[type, ...] = ()) -> ValueType:
    """Raises a DeclarationError, with a clause that says why, if state cannot have this type."""

    def inner(each: Any) -> ValueType:
        return value_type(each, within)

    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation in (int, float, bool, str):
        return Scalar(annotation)
    if origin is Annotated:
        return SEAT if annotation == Seat else inner(arguments[0])
    if origin is Literal:
        return Choice(listed(map(repr, arguments), "or"), arguments)
    if origin in (Union, UnionType):
        members = [inner(each) for each in arguments if each is not NoneType]
        union = Either(members) if len(members) > 1 else members[0]
        return OrWord(union, None) if NoneType in arguments else union
    if origin is tuple and arguments and ... not in arguments:
        return FixedTuple(list(map(inner, arguments)))
    if origin in (list, set, frozenset, tuple) and arguments:
        return Items(origin, inner(arguments[0]))
    if origin in (dict, Counter) and arguments:
        return Table(origin, inner(arguments[0]), inner([*arguments, int][1]))
    if not origin and isinstance(annotation, type):
        return _class_type(annotation, within)
    # A NewType, or an alias made by a `type` statement.
    if meaning := getattr(annotation, "__supertype__", getattr(annotation, "__value__", None)):
        return inner(meaning)
    raise _unsupported(annotation)


def _class_type(shape: type, within: tuple[type, ...]) -> ValueType:
    if issubclass(shape, Enum):
        return Choice(shape.__name__, list(shape))
    if shape in (list, set, frozenset, tuple, dict, Counter):
        raise DeclarationError(f"it does not say what the {shape.__name__} holds, as in list[int]")
    if shape in within:
        raise DeclarationError(f"{shape.__name__} contains itself")
    if dataclasses.is_dataclass(shape) and all(each.init for each in dataclasses.fields(shape)):
        names = [each.name for each in dataclasses.fields(shape)]
    elif issubclass(shape, tuple) and hasattr(shape, "_fields"):
        names = list(shape._fields)
    else:
        raise _unsupported(shape.__name__)
    hints = get_type_hints(shape, include_extras=True)
    fields = {name: value_type(hints.get(name, Any), (*within, shape)) for name in names}
    return Record(shape, fields)


def _unsupported(what: object) -> DeclarationError:
    return DeclarationError(
        f"{what} cannot be sent as JSON. Use int, float, bool, str, None, Literal, list, tuple, "
        "set, dict, Counter, or an Enum, NamedTuple or dataclass"
    )
