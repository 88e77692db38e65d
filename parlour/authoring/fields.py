"""The functions that declare a game's options, and who may see each field of its state.

Every field takes `help`, which describes it in the schema, and `schema`, which adds keywords of
JSON Schema to those derived from its type. A `quiet` field is left out of the default text.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypeVar, cast

from attrs import NOTHING, frozen

from parlour.authoring.declaration_error import DeclarationError
from parlour.authoring.value_types import HIDDEN, in_order
from parlour_protocol.wording import printable

OptionT = TypeVar("OptionT", bool, int, str)
Pack: TypeAlias = Iterable[Any] | Callable[[Any], Iterable[Any]]
"""All the cards of a pack, or a function that gives them from the game's options and seats."""


@frozen
class Option:
    default: bool | int | str
    help: str
    least: int | None
    most: int | None
    choices: Sequence[str]


@frozen(kw_only=True)
class FieldSpec:
    """What the author said of a field, apart from its name and type."""

    default: Any = NOTHING
    visibility: Literal["public", "secret", "hidden"] = "public"
    per_seat: bool = False
    pack: Any = None
    dice: Any = None
    one_of: Any = None
    until: Callable[[Any], object] | None = None
    seen_by: Callable[[Any, int], Iterable[int]] | None = None
    quiet: bool = False
    help: str = ""
    schema: Mapping[str, object] | None = None

    def __attrs_post_init__(self) -> None:
        if sum(each is not None for each in (self.pack, self.dice, self.one_of)) > 1:
            raise DeclarationError("Give only one of `pack`, `dice` and `one_of`.")
        sides = self.dice
        if not (sides is None or callable(sides) or (type(sides) is int and sides > 1)):
            raise DeclarationError("`dice` is the number of sides of each die, as in dice=6.")
        for name in ("until", "seen_by"):
            if not (getattr(self, name) is None or callable(getattr(self, name))):
                raise DeclarationError(f"`{name}` must be a function, such as lambda game: ...")

    def __get__(self, state: object, _: object = None) -> "FieldSpec":
        """Python comes here only if the state has no value of its own for the field."""
        if state is not None:
            raise DeclarationError("This field has no value yet: give it a default, or set it.")
        return self

    @property
    def has_source(self) -> bool:
        """Whether it is known where the field's values come from, so that they can be redrawn."""
        return any(each is not None for each in (self.pack, self.dice, self.one_of))


def option(
    default: OptionT,
    *,
    help: str,
    least: int | None = None,
    most: int | None = None,
    choices: Iterable[str] = (),
) -> OptionT:
    """Something that a table's creator chooses: a switch, a number in a range, or a word."""
    choices = tuple(choices)
    if type(default) not in (bool, int, str):
        raise DeclarationError("An option is True or False, a whole number or a word.")
    if type(default) is int and (least is None or most is None or not least <= default <= most):
        raise DeclarationError("A number needs `least` and `most`, with its default between them.")
    if type(default) is str and default not in choices:
        raise DeclarationError("A word needs `choices`, with its default among them.")
    if not all(type(each) is str and printable(each).lower().split() == [each] for each in choices):
        raise DeclarationError("Each of an option's `choices` must be one word in lower case.")
    return cast(OptionT, Option(default, help, least, most, choices))


def public(
    default: object = NOTHING,
    *,
    pack: Pack | None = None,
    quiet: bool = False,
    help: str = "",
    schema: Mapping[str, object] | None = None,
) -> Any:
    """A field that everybody sees. With `pack`, its cards are known to be in nobody's hand."""
    pack = _values("pack", pack)
    return FieldSpec(default=default, pack=pack, quiet=quiet, help=help, schema=schema)


def per_seat(
    default: object = NOTHING,
    *,
    pack: Pack | None = None,
    quiet: bool = False,
    help: str = "",
    schema: Mapping[str, object] | None = None,
) -> Any:
    """A list with an entry for each seat, which everybody sees. Each starts as `default`."""
    pack = _values("pack", pack)
    return FieldSpec(
        default=default, per_seat=True, pack=pack, quiet=quiet, help=help, schema=schema
    )


def secret(
    default: object = NOTHING,
    *,
    pack: Pack | None = None,
    dice: int | Callable[[Any], int] | None = None,
    one_of: Iterable[Any] | Callable[[Any, int], Iterable[Any]] | None = None,
    until: Callable[[Any], object] | None = None,
    seen_by: Callable[[Any, int], Iterable[int]] | None = None,
    quiet: bool = False,
    help: str = "",
    schema: Mapping[str, object] | None = None,
) -> Any:
    """A list with an entry for each seat, which only that seat sees. Each starts as `default`.

    The things in an entry are cards from `pack`, rolls of `dice` with that many sides, or each
    `one_of` some values. Others see how many there are. Everybody sees them while `until(game)` is
    true. `seen_by(game, owner)` gives the seats that see an entry, in place of its owner.
    """
    return FieldSpec(
        default=default, visibility="secret", per_seat=True, until=until, seen_by=seen_by,
        pack=_values("pack", pack), dice=dice, one_of=_values("one_of", one_of),
        quiet=quiet, help=help, schema=schema,
    )  # fmt: skip


def hidden(
    default: object = NOTHING,
    *,
    pack: Pack | None = None,
    dice: int | Callable[[Any], int] | None = None,
    one_of: Iterable[Any] | Callable[[Any], Iterable[Any]] | None = None,
    until: Callable[[Any], object] | None = None,
    quiet: bool = False,
    help: str = "",
    schema: Mapping[str, object] | None = None,
) -> Any:
    """A field that nobody sees, such as a stock. The arguments are those of `secret`."""
    return FieldSpec(
        default=default, visibility="hidden", until=until,
        pack=_values("pack", pack), dice=dice, one_of=_values("one_of", one_of),
        quiet=quiet, help=help, schema=schema,
    )  # fmt: skip


def _values(keyword: str, given: Any) -> Any:
    """A tuple, unless it is a function or None. An Enum class stands for its members."""
    if not isinstance(given, Iterable):
        if given is None or callable(given):
            return given
        raise DeclarationError(f"`{keyword}` must be a list of values, or a function.")
    values = tuple(in_order(given))
    if not values or None in values or HIDDEN in values:
        raise DeclarationError(f"`{keyword}` must have some values, and neither None nor '?'.")
    try:
        hash(values)
    except TypeError:
        advice = "strings, numbers, tuples, Enums or frozen dataclasses"
        raise DeclarationError(f"The values of `{keyword}` must be {advice}.") from None
    return values
