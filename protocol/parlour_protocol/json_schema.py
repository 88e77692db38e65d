"""attrs classes as JSON Schema: the rules that `validation` enforces, for other programs to use."""

import ast
import inspect
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, Union, get_args, get_origin

import attrs

from parlour_protocol.fields import Between, Help, Items, JsonSchema, Length
from parlour_protocol.validation import LARGEST_INTEGER, NoUnknownKeys

Schema: TypeAlias = dict[str, Any]

_SIMPLE_TYPES: dict[object, str] = {
    bool: "boolean", float: "number", str: "string", NoneType: "null",
}  # fmt: skip


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


class Definitions:
    """A schema's `$defs`. A class that is met inside another is added under its own name."""

    def __init__(self, names: Mapping[type, str]) -> None:
        """`names` is for classes that are better known by their place in the protocol."""
        self._names = names
        self.by_name: dict[str, Schema] = {
            "integer": {"type": "integer", "minimum": -LARGEST_INTEGER, "maximum": LARGEST_INTEGER}
        }

    def add(self, name: str, schema: Schema) -> Schema:
        """Returns a reference to it."""
        if self.by_name.setdefault(name, schema) != schema:
            raise TypeError(f"Two different things are called {name}.")
        return ref(name)

    def of_class(self, shape: type, **constants: object) -> Schema:
        """An object with the class's fields, after some that have just one value."""
        properties: Schema = {name: {"const": value} for name, value in constants.items()}
        required = list(constants)
        for field in attrs.fields(attrs.resolve_types(shape)):
            if field.default is attrs.NOTHING:
                required.append(field.name)
            properties[field.name] = self._of_field(shape, field)
        closed = {"additionalProperties": False} if issubclass(shape, NoUnknownKeys) else {}
        parts = {"type": "object", "properties": properties, "required": required, **closed}
        return _described(shape.__doc__) | parts

    def of(self, shape: Any) -> Schema:
        origin, arguments = get_origin(shape), get_args(shape)
        if origin is Annotated:
            return self.of(arguments[0]) | _limits(arguments[1:])
        if origin is Literal:
            return {"enum": list(arguments)}
        if origin in (Union, UnionType):
            return {"anyOf": [self.of(member) for member in arguments]}
        if origin is Sequence or (origin is tuple and ... in arguments):
            return {"type": "array", "items": self.of(arguments[0])}
        if origin is tuple:
            items = [self.of(item) for item in arguments]
            return {"type": "array", "prefixItems": items, "minItems": len(items), "items": False}
        if origin is Mapping:
            return {"type": "object", "additionalProperties": self.of(arguments[1])}
        return self._of_plain(origin or shape)

    def _of_plain(self, shape: Any) -> Schema:
        if shape is object or isinstance(shape, TypeVar):
            return {}
        if shape is int:
            return ref("integer")
        if shape in _SIMPLE_TYPES:
            return {"type": _SIMPLE_TYPES[shape]}
        if shape in self._names:
            return ref(self._names[shape])
        return self.add(shape.__name__, self.of_class(shape))

    def _of_field(self, shape: type, field: "attrs.Attribute[object]") -> Schema:
        schema, default = self.of(field.type), field.default
        notes = _described(schema.pop("description", None) or _field_notes(shape).get(field.name))
        if default is attrs.NOTHING:
            return notes | schema
        if isinstance(default, bool | int | float | str):
            notes["default"] = default
        # A null counts as absent.
        members = [each for each in schema.get("anyOf", [schema]) if each != {"type": "null"}]
        return notes | {"anyOf": [*members, {"type": "null"}]}


def _limits(notes: Sequence[object]) -> Schema:
    schema: Schema = {}
    for note in notes:
        match note:
            case Help(text):
                schema["description"] = text
            case Items(most):
                schema["maxItems"] = most
            case JsonSchema(keywords):
                schema |= keywords
            case Length(least, most):
                schema |= {"minLength": least, "maxLength": most}
            case Between(low, high, step):
                schema |= {"minimum": low, "maximum": high} | ({"multipleOf": step} if step else {})
    return schema


def _described(text: str | None) -> Schema:
    return {"description": inspect.cleandoc(text)} if text else {}


def _field_notes(shape: type) -> dict[str, str]:
    """The docstrings under a class's fields, which Python itself throws away."""
    bodies = (
        _class_bodies(base.__module__).get(base.__name__, []) for base in shape.__mro__[-2::-1]
    )
    return {
        statement.target.id: str(below.value.value)
        for body in bodies
        for statement, below in pairwise(body)
        if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name)
        if isinstance(below, ast.Expr) and isinstance(below.value, ast.Constant)
    }


@cache
def _class_bodies(module: str) -> dict[str, list[ast.stmt]]:
    if not module.startswith(f"{__package__}."):
        return {}
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: node.body for node in tree.body if isinstance(node, ast.ClassDef)}
