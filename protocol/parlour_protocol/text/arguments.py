"""Parses the words after a command: a game, its options, and the players to seat."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches

from attrs import Factory, define

from parlour_protocol.fields import Scalar
from parlour_protocol.games.spec import GameSpec
from parlour_protocol.names import RESERVED, name_key, read_label, read_name
from parlour_protocol.registry import GameDefinition, GameRegistry
from parlour_protocol.replies import OptionInfo
from parlour_protocol.requests import Sitter
from parlour_protocol.text.command_error import CommandError
from parlour_protocol.wording import listed, quoted

# Short enough for `crib` and `chess`, and long enough that no move looks like a game's name.
_SHORTEST_ABBREVIATION = 4
# A longer word is not a typo of anything, and comparing it would be slow.
_LONGEST_TYPO = 30
# A message can hold fifteen digits. The output writes `$1,000`, so people type that form too.
_INTEGER = re.compile(r"[-+]?\$?([0-9]{1,15}|[0-9]{1,3}([,_][0-9]{3}){1,4})")
_DECIMAL = re.compile(r"[0-9]{1,15}\.?[0-9]*|\.[0-9]+")
_SWITCHES = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


def closest_match(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely an abbreviation or a typo of."""
    word, known = word.lower()[:_LONGEST_TYPO], list(known)
    begun = [each for each in known if each.startswith(word)] if len(word) > 1 else []
    return next(iter(begun or get_close_matches(word, known, n=1)), None)


def named_game(
    registry: GameRegistry, words: Sequence[str]
) -> tuple[GameDefinition | None, Sequence[str]]:
    """The game that the first words name, if they do, and the words that are left."""
    if len(words) > 1 and (game := registry.get((words[0] + words[1]).lower())):
        return game, words[2:]
    if words and words[0].lower() in list(registry):
        return registry[words[0].lower()], words[1:]
    if words and len(words[0]) >= _SHORTEST_ABBREVIATION:
        for name, game in registry.items():
            if name.startswith(words[0].lower()):
                return game, words[1:]
    return None, words


def read_game(registry: GameRegistry, words: Sequence[str]) -> tuple[GameDefinition, Sequence[str]]:
    """A game, by name or by its number on the menu, and the words that are left."""
    if not words:
        raise CommandError(f"Say which game: {listed(registry, 'or')}.")
    game, rest = named_game(registry, words)
    if game:
        return game, rest
    if game := numbered_game(registry, words[0]):
        return game, words[1:]
    guess = closest_match(words[0], registry)
    advice = f"Did you mean {guess}?" if guess else f"Try {listed(registry, 'or')}."
    raise CommandError(f"There is no game called {quoted(words[0])}. {advice}")


def numbered_game(registry: GameRegistry, word: str) -> GameDefinition | None:
    return {str(number): game for number, game in enumerate(registry.values(), 1)}.get(word)


def read_value(word: str) -> Scalar:
    if _INTEGER.fullmatch(word):
        return int(word.replace("$", "").replace(",", ""))
    return _SWITCHES.get(word.lower(), word.lower())


def format_value(value: object) -> str:
    """Formats a value as a person would type it."""
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def format_options(options: Mapping[str, object]) -> str:
    return " ".join(f"{name}={format_value(value)}" for name, value in options.items())


def format_terms(
    options: Mapping[str, object], usual: Mapping[str, OptionInfo], clock: float
) -> str:
    """A table's clock and those of its options that are not the defaults, as they are typed."""
    unusual = {
        name: value
        for name, value in options.items()
        if name not in usual or value != usual[name].default
    }
    return format_options(unusual | ({"clock": f"{clock:.10g}"} if clock else {}))


def refuse_extra(words: Sequence[str], usage: str) -> None:
    """Raises a CommandError if there are any `words`, which the command has no use for."""
    if words:
        raise CommandError(f"Nothing was done: {quoted(' '.join(words))} does not belong. {usage}")


@define
class TableArguments:
    """The parsed arguments of a command that describes a table, such as `play` or `host`."""

    options: dict[str, Scalar] = Factory(dict)
    sitters: list[Sitter] = Factory(list)
    seed: str | None = None
    clock: float | None = None
    private: bool = False
    rated: bool = False


def read_table_arguments(spec: GameSpec, words: Sequence[str]) -> TableArguments:
    """Reads `option=value`, `PLAYER:LABEL`, `private` and `rated`, in any order."""
    arguments = TableArguments()
    shorthand, given = _shorthand(spec), dict[str, str]()
    for word in re.sub(r" ?= ?", "=", " ".join(words)).split():
        name, equals, value = shorthand.get(word.lower(), word).partition("=")
        name = name.lower()
        if equals and given.setdefault(name, value) != value:
            raise CommandError(f"Give {quoted(name)} one value, not two.")
        if not equals and name == "private":
            arguments.private = True
        elif not equals and name == "rated":
            arguments.rated = True
        elif not equals:
            arguments.sitters.append(read_sitter(word))
        elif name == "seed":
            arguments.seed = value
        elif name == "clock":
            if not _DECIMAL.fullmatch(value):
                raise CommandError("The clock is the seconds for each move, as in clock=30.")
            arguments.clock = float(value)
        else:
            arguments.options[name] = read_value(value)
    return arguments


def _shorthand(spec: GameSpec) -> dict[str, str]:
    """Maps each short form to its full form: `jack` to `jack=on`, `hidden` to `variant=hidden`."""
    shorthand = {}
    for name, option in spec.info().options.items():
        if isinstance(option.default, bool):
            shorthand[name] = f"{name}=on"
        shorthand |= {choice: f"{name}={choice}" for choice in option.choices or ()}
    return shorthand


def read_sitter(word: str) -> Sitter:
    player, colon, label = word.rstrip(",").partition(":")
    try:
        player = read_name(player)
    except ValueError:
        raise CommandError(
            f"{quoted(word)} is neither an option=value nor a player's name."
        ) from None
    if name_key(player) in RESERVED:
        player = name_key(player)
    if player == "open" and colon:
        raise CommandError("An open seat cannot have a label: whoever takes it brings a name.")
    try:
        return Sitter(player, read_label(label) if colon else None)
    except ValueError as error:
        raise CommandError(f"{quoted(word)} will not do: {error}") from None
