"""Gathers everything that is derived from a `Rules` class into the game's definition."""

import inspect
import re
import sys
import textwrap
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal

import attrs

from parlour.authoring.declaration import Declaration, Field
from parlour.authoring.declaration_error import DeclarationError
from parlour.authoring.events import PRIVATE_EVENTS, PUBLIC_EVENTS
from parlour.authoring.fields import Option
from parlour.authoring.game import RulesGame
from parlour.authoring.house import OwnBot, general_bot
from parlour.authoring.rules import Rules
from parlour.authoring.spelling import tidied
from parlour.authoring.statistics import RulesStats
from parlour.authoring.value_types import SEAT
from parlour.authoring.views import view_class
from parlour_protocol.fields import Between, Help
from parlour_protocol.games.spec import GameOptions, GameSetup, GameSpec
from parlour_protocol.names import HOUSE
from parlour_protocol.registry import GameDefinition
from parlour_protocol.wording import printable, printable_lines

if TYPE_CHECKING:
    from parlour_protocol.text.renderer import Renderer

_WIDTH = 79
_definitions: dict[type[Rules], GameDefinition] = {}


def definition_of(rules: type[Rules]) -> GameDefinition:
    """Always the same object for one class. Raises a DeclarationError if it has no `name`."""
    if rules not in _definitions:
        _definitions[rules] = _new_definition(rules)
    return _definitions[rules]


def _new_definition(rules: type[Rules]) -> GameDefinition:
    declaration = rules._declaration
    if declaration is None:
        raise DeclarationError(f'{rules.__name__} needs a `name`, as in name = "mygame".')
    fields = declaration.fields.values()
    spec = _spec(rules, declaration)
    variables = {
        "__module__": rules.__module__,
        "spec": spec,
        "version": rules.version,
        "lowest_wins": rules.lowest_wins,
        "authored": rules,
        "declaration": declaration,
        "stats": spec.stats,
        "copiers": [(field.name, field.type.copy) for field in fields if field.type.copy],
        "sorts_moves": any("set[" in field.type.name for field in fields),
    }
    return _RulesDefinition(
        spec,
        rules=type(f"{rules.__name__}Game", (RulesGame,), variables),
        text=rules.renderer,
        screen=rules.screen,
        bots={level: rules.bots.get(level) for level in HOUSE},
    )


class _RulesDefinition(GameDefinition):
    """Makes the default text and bots only when they are used."""

    @cached_property
    def text(self) -> "type[Renderer[Any]]":
        from parlour.authoring.renderer import renderer_for

        return self._load(self._text) or renderer_for(self.rules)

    @cached_property
    def _house(self) -> dict[str, object]:
        return {}

    def bot(self, level: str) -> Any:
        if level not in self._house:
            own = super().bot(level)
            self._house[level] = OwnBot(own) if own else general_bot(self.rules, level)
        return self._house[level]


def _spec(rules: type[Rules], declaration: Declaration) -> GameSpec:
    """Each game has classes of its own, since the schema names a class after its game."""
    prefix = rules.__name__
    title = printable(rules.title) or re.sub("(?<=[a-z])(?=[A-Z])", " ", prefix)
    summary, _, rest = (_docstring(rules) or f"{title}.").partition("\n")
    fields = {name: _option_field(option) for name, option in declaration.options.items()}
    options = attrs.make_class(f"{prefix}Options", fields, (GameOptions,), frozen=True)
    is_private = declaration.has_secrets or declaration.public_moves is not True
    return GameSpec(
        name=rules.name,
        title=title,
        summary=summary,
        rules=_wrapped(rest.strip("\n") or summary),
        seats=declaration.seats,
        options=options,
        setup=attrs.make_class(f"{prefix}Setup", {}, (GameSetup,), frozen=True),
        view=view_class(rules, declaration, options, "View"),
        events=PUBLIC_EVENTS + PRIVATE_EVENTS * is_private,
        detail=view_class(rules, declaration, options, "Detail"),
        stats=attrs.make_class(f"{prefix}Stats", {}, (RulesStats,), frozen=True),
        traits={name: _traits(field) for name, field in declaration.fields.items()},
        spell=lambda action: rules.spell(tidied(printable(action))),
    )


def _traits(field: Field) -> list[str]:
    """`seat` says that the value is a seat, or that a dict's keys are."""
    spec, entry = field.spec, field.entry_type
    has = {
        "per_seat": spec.per_seat,
        "secret": not field.is_public,
        "quiet": spec.quiet,
        "pack": spec.pack,
        "dice": spec.dice,
        "seat": SEAT in (entry, getattr(entry, "inner", None), getattr(entry, "key", None)),
    }
    return [trait for trait, holds in has.items() if holds]


def _docstring(rules: type[Rules]) -> str:
    """That of the class, of a base, or else of its module, with nothing that a terminal obeys."""
    owners = [*rules.__mro__[: rules.__mro__.index(Rules)], sys.modules.get(rules.__module__)]
    text = next((each.__doc__ for each in owners if each and each.__doc__), "")
    return printable_lines(inspect.cleandoc(text))


def _wrapped(text: str) -> str:
    """Fits each paragraph to a terminal, unless it has indented lines or a list."""
    return "\n\n".join(
        paragraph if re.search(r"^[ *-]", paragraph, re.M) else textwrap.fill(paragraph, _WIDTH)
        for paragraph in text.split("\n\n")
    )


def _option_field(option: Option) -> Any:
    shape: Any = type(option.default)
    notes: list[object] = [Help(printable(option.help))]
    if shape is str:
        shape = Literal[tuple(option.choices)]
    elif shape is int and option.least is not None and option.most is not None:
        notes.append(Between(option.least, option.most))
    shape = Annotated[shape, *notes]
    return attrs.field(default=option.default, type=shape)
