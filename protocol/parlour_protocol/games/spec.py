"""`GameSpec`, which lists a game's wire types and spells its actions, and their base classes."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, TypeAlias

import attrs
from attrs import frozen

from parlour_protocol.cards import Card, first_repeat, read_card
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Event
from parlour_protocol.fields import Json, described
from parlour_protocol.replies import GameInfo, OptionInfo
from parlour_protocol.validation import NoUnknownKeys, ValidationError, structure


@frozen(getstate_setstate=False)  # Or a subclass that has no slots would be copied as empty.
class GameOptions(NoUnknownKeys):
    """The base of a game's options. Each has a default and a Help."""

    noun = "option"


@frozen
class GameSetup(NoUnknownKeys):
    """The base of a game's setup, which stacks the game. Every field's default stacks nothing."""


@frozen
class GameStats:
    """The base of a player's statistics in a game."""

    played: int
    won: int


def _read_deck(words: Sequence[str]) -> Sequence[Card]:
    """A setup can hold thousands of cards, so this takes the place of a check for each of them."""
    deck: list[Card] = []
    try:
        deck += map(read_card, words)
    except ValueError as error:
        raise ValidationError(f"is wrong: {error}").within(len(deck)) from None
    if len(set(deck)) < len(deck):
        raise ValidationError(f"is wrong: it has {first_repeat(deck)} twice.")
    return tuple(deck)


Deck: TypeAlias = Annotated[Sequence[Card], _read_deck]
"""The cards to put on top of a shuffled pack, in order."""


def words_of(action: str) -> tuple[str, list[str]]:
    """An action's verb, in lower case, and the words after it."""
    verb, *words = action.replace(",", " ").split() or [""]
    return verb.lower(), words


@frozen(kw_only=True)
class GameSpec:
    """Everything that a client needs to know about a game, which does not include its logic."""

    name: str
    title: str
    summary: str
    """One line for a menu."""
    rules: str
    """For a player to read: ASCII, within 80 columns."""
    seats: tuple[int, int]
    options: type[GameOptions]
    setup: type[GameSetup]
    view: type[Any]
    events: Sequence[type[Event]]
    detail: type[Any]
    stats: type[GameStats]
    spell: Callable[[str], str]
    """Gives an action's canonical spelling, or raises ValueError with a sentence for the player."""
    traits: Mapping[str, Sequence[str]] | None = None
    """What a client that has no screen for the game should know of each field of the view."""

    def read_options(self, given: Mapping[str, Json] | None) -> GameOptions:
        """All the options, with defaults filled in. Raises a `bad_option` Refusal."""
        try:
            return structure(dict(given or {}), self.options, "options")
        except ValidationError as error:
            raise Refusal("bad_option", str(error)) from None

    def read_setup(self, given: Mapping[str, Json] | None) -> GameSetup:
        """The setup, with defaults filled in. Raises a `bad_option` Refusal."""
        try:
            return structure(dict(given or {}), self.setup, "setup")
        except ValidationError as error:
            raise Refusal("bad_option", str(error)) from None

    def info(self) -> GameInfo:
        """The game's entry in the reply to `games`."""
        options = {}
        for field in attrs.fields(self.options):
            notes: dict[str, Any] = dict(described(field.type))
            options[field.name] = OptionInfo(field.default, **notes)
        return GameInfo(
            self.name, self.title, self.seats, options, self.rules, self.summary, self.traits
        )
