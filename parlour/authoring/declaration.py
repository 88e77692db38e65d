"""Reads what a `Rules` class declares, and finds the mistakes that show before it is played."""

import dis
import inspect
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, ClassVar, get_origin, get_type_hints

from attrs import NOTHING, evolve, frozen

from parlour.authoring.declaration_error import DeclarationError
from parlour.authoring.fields import FieldSpec, Option, option
from parlour.authoring.type_hints import value_type
from parlour.authoring.value_types import Items, ValueType
from parlour_protocol.names import HOUSE
from parlour_protocol.wording import listed

# `play` reads these itself, as in `play kuhn seed=x clock=30 private`.
_TABLE_ARGUMENTS = ("seed", "clock", "private")


@frozen
class Field:
    name: str
    type: ValueType
    spec: FieldSpec

    @property
    def entry_type(self) -> ValueType:
        """The type of one seat's entry, or of the whole field if it is not per seat."""
        return self.type.item if self.spec.per_seat and isinstance(self.type, Items) else self.type

    @property
    def is_public(self) -> bool:
        return self.spec.visibility == "public"

    def entries(self, state: object) -> Sequence[tuple[int | None, Any]]:
        """Each seat's entry with its owner, or the whole value with None."""
        value = getattr(state, self.name)
        return list(enumerate(value)) if self.spec.per_seat else [(None, value)]


@frozen
class Declaration:
    seats: tuple[int, int]
    options: Mapping[str, Option]
    fields: Mapping[str, Field]
    has_secrets: bool
    public_moves: bool | frozenset[str]

    def is_public_move(self, action: str) -> bool:
        told = self.public_moves
        return told if isinstance(told, bool) else action.partition(" ")[0] in told


def read_declaration(cls: Any, base: type) -> Declaration | None:
    """None for a class with no name, which is only a base. Raises a DeclarationError."""
    if not hasattr(cls, "name"):
        return None
    try:
        options, fields = _read_attributes(cls, base)
        _check_settings(cls)
        _check_methods(cls, base, fields)
        has_secrets = not all(field.is_public for field in fields.values())
        return Declaration(_seats(cls), options, fields, has_secrets, _told(cls, has_secrets))
    except DeclarationError as error:
        raise DeclarationError(f"In {cls.__name__}, {error}.") from None


def _read_attributes(cls: type, base: type) -> tuple[dict[str, Option], dict[str, Field]]:
    try:
        hints = get_type_hints(cls, include_extras=True)
    except NameError as error:
        raise DeclarationError(f"a type must be defined above the class: {error}") from None
    reserved = {*vars(base), *inspect.get_annotations(base), "options"}
    owners = [each for each in reversed(cls.__mro__) if each not in base.__mro__]
    annotated = [name for owner in owners for name in inspect.get_annotations(owner)]
    options, fields = {}, {}
    for name in dict.fromkeys([*annotated, *(name for owner in owners for name in vars(owner))]):
        given = _declared(name, owners)
        if ClassVar in (hints.get(name), get_origin(hints.get(name))) or name.startswith("__"):
            continue
        if name not in annotated and not isinstance(given, FieldSpec | Option):
            if isinstance(given, list | dict | set) and name not in reserved and name.islower():
                raise DeclarationError(f"`{name}` needs a type, or capitals if it is a constant")
        elif get_origin(inspect.get_annotations(base).get(name)) is ClassVar and name[0] != "_":
            raise DeclarationError(f"`{name}` is a setting, not a field, so it takes no type")
        elif name in reserved or name.startswith("_"):
            raise DeclarationError(f"the name `{name}` is kept for Rules itself: choose another")
        elif isinstance(given, Option):
            options[name] = _read_option(name, given)
        elif name not in annotated:
            raise DeclarationError(f"`{name}` needs a type, as in `{name}: list[int] = ...`")
        else:
            fields[name] = _read_field(name, hints[name], given)
    return options, fields


def _declared(name: str, owners: Sequence[type]) -> object:
    """A subclass that gives a plain value changes only the default, so a secret stays secret."""
    found: object = NOTHING
    for given in (vars(owner)[name] for owner in owners if name in vars(owner)):
        if isinstance(given, FieldSpec | Option) or not isinstance(found, FieldSpec | Option):
            found = given
        else:
            found = evolve(found, default=given)
    return found


def _read_option(name: str, given: Option) -> Option:
    if name in (*_TABLE_ARGUMENTS, "phase", "noun") or not name.islower():
        raise DeclarationError(f"an option cannot be called `{name}`")
    limits: dict[str, Any] = {"least": given.least, "most": given.most, "choices": given.choices}
    try:
        option(given.default, help=given.help, **limits)  # type: ignore[type-var]
    except DeclarationError:
        raise DeclarationError(f"the default of `{name}` is not one of its values") from None
    return given


def _read_field(name: str, annotation: object, given: object) -> Field:
    spec = given if isinstance(given, FieldSpec) else FieldSpec(default=given)
    try:
        field = Field(name, value_type(annotation), spec)
    except DeclarationError as error:
        raise DeclarationError(f"the type of `{name}` will not do: {error}") from None
    if spec.per_seat and not (isinstance(field.type, Items) and field.type.shape is list):
        raise DeclarationError(f"`{name}` has an entry for each seat, so it must be a list")
    if name == "phase" and not (
        field.is_public and field.type.json_types == {str} and not spec.per_seat
    ):
        raise DeclarationError("`phase` must be a public str, Literal or Enum")
    if spec.default is not NOTHING:
        try:
            field.entry_type.dump(spec.default)
        except ValueError as error:
            raise DeclarationError(f"the default of `{name}` is wrong: {error}") from None
    return field


def _seats(cls: Any) -> tuple[int, int]:
    match getattr(cls, "seats", None):
        case int(number) if number > 0:
            return number, number
        case (int(least), int(most)) if 0 < least <= most:
            return least, most
    raise DeclarationError("`seats` must be a number, or the least and the most, as in (2, 6)")


def _told(cls: Any, has_secrets: bool) -> bool | frozenset[str]:
    match cls.public_moves:
        case None:
            return not has_secrets
        case bool(told):
            return told
        case str(words):
            return frozenset(words.split())
        case tuple() | list() | set() | frozenset() as words:
            return frozenset(words)
    raise DeclarationError("`public_moves` must be True, False, or the first words of some moves")


def _check_settings(cls: Any) -> None:
    if not all(isinstance(each, str) for each in (cls.name, cls.title, cls.how_to_move)):
        raise DeclarationError("`name`, `title` and `how_to_move` must be strings")
    if type(cls.version) is not int or cls.version < 1:
        raise DeclarationError("`version` must be a whole number, from 1")
    if not (isinstance(cls.bots, Mapping) and set(cls.bots) <= set(HOUSE)):
        raise DeclarationError(f"`bots` must be a dict whose keys are {listed(HOUSE, 'or')}")


def _check_methods(cls: type, base: type, fields: Mapping[str, Field]) -> None:
    def has(method: str) -> bool:
        return getattr(cls, method) is not getattr(base, method)

    missing = [f"`{name}`" for name in ("to_act", "legal", "scores") if not has(name)]
    if missing := missing + ["`apply`"] * (not has("apply") and not has("apply_together")):
        raise DeclarationError(f"{listed(missing)} must be written")
    if has("__init__"):
        raise DeclarationError("`__init__` is never called: set the game up in `start`")
    for name in ("spell", "complete", "move_text", "statistics_text"):
        if inspect.isfunction(inspect.getattr_static(cls, name)):
            raise DeclarationError(f"`{name}` must be a @classmethod")
    for field in fields.values():
        if not (field.is_public or field.spec.has_source or has("imagine")):
            raise DeclarationError(
                f"a bot cannot imagine `{field.name}`: say where it comes from, with `pack`, "
                "`dice` or `one_of`, or write an `imagine` method that sets it"
            )
    for name, line in _assignments(cls, base):
        if name not in fields and not isinstance(getattr(cls, name, None), property):
            raise DeclarationError(f"line {line} sets {undeclared(name)}")


def undeclared(name: str) -> str:
    return f"`self.{name}`, which is not a field: declare it in the class, as in `{name}: int = 0`"


def _assignments(cls: type, base: type) -> Iterator[tuple[str, int | None]]:
    """The name and line of each `self.name = ...` in the class's methods."""
    owners = (each for each in cls.__mro__ if each not in base.__mro__)
    for method in (each for owner in owners for each in vars(owner).values()):
        steps = dis.get_instructions(method) if inspect.isfunction(method) else ()
        for before, step in pairwise(steps):
            # From Python 3.13, one instruction can load two names.
            loaded = before.argval if isinstance(before.argval, tuple) else (before.argval,)
            if step.opname == "STORE_ATTR" and loaded[-1:] == ("self",):
                yield step.argval, step.positions and step.positions.lineno
