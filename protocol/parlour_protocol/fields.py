"""Notes on a field's type, given through `Annotated`.

The codec enforces them, and the schema and `games` report them, so a limit is stated once.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, Literal, TypeAlias, get_args, get_origin

from attrs import frozen

Json: TypeAlias = object
"""A part of a message whose type depends on the game. `validation.structure` converts it."""

Scalar: TypeAlias = bool | int | str

LEFT_OUT_AT_DEFAULT = {"omit_if_default": True}
"""As a field's `metadata`: it is sent only when it is not its default.

A message that does not use a newer field then stays as it was, byte for byte. Earlier releases
refuse a record with an unknown option, and the house draws its luck from the bytes of its view.
"""


@frozen
class Help:
    """What the field means, in a sentence for a person."""

    text: str
    meanings: tuple[str, ...] = ()
    """A few words for each of the field's choices, in their order."""


@frozen
class Between:
    """The number lies from `least` to `most`, and is a multiple of `step` if that is given."""

    least: float
    most: float
    step: int | None = None

    def __call__(self, number: float) -> float:
        if not self.least <= number <= self.most:
            raise ValueError(f"must be from {self.least:,} to {self.most:,}")
        if self.step and number % self.step:
            raise ValueError(f"must be a multiple of {self.step}")
        return number


@frozen
class Length:
    """The string has from `least` to `most` characters."""

    least: int
    most: int

    def __call__(self, text: str) -> str:
        if not self.least <= len(text) <= self.most:
            span = f"{self.least} to" if self.least else "at most"
            raise ValueError(f"must have {span} {self.most} characters")
        return text


@frozen
class Items:
    """The list has at most `most` items. This is checked before any of them is read."""

    most: int


@frozen
class Read:
    """The value goes through `function`, which tidies it or raises ValueError with a sentence."""

    function: Callable[[Any], Any]

    def __call__(self, value: object) -> object:
        try:
            return self.function(value)
        except ValueError as error:
            raise ValueError(f"is wrong: {error}") from None


@frozen(eq=False)
class JsonSchema:
    """The field's schema, where it cannot be derived from its type."""

    keywords: Mapping[str, object]


def described(annotation: object) -> Iterator[tuple[str, object]]:
    """What can be told of a simple field's values, as the entries of an option in `games`."""
    if get_origin(annotation) is Annotated:
        annotation, *notes = get_args(annotation)
        for note in notes:
            if isinstance(note, Help):
                yield from (("help", note.text), ("meanings", note.meanings or None))
            elif isinstance(note, Between):
                yield from (("least", note.least), ("most", note.most), ("step", note.step))
    if get_origin(annotation) is Literal:
        yield "choices", get_args(annotation)
