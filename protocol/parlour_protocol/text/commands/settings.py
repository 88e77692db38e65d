"""The command `set`, which shows and changes the player's settings."""

from collections.abc import Mapping, Sequence

import attrs

from parlour_protocol.fields import Json, described
from parlour_protocol.games.spec import GameSpec
from parlour_protocol.names import HOUSE
from parlour_protocol.registry import GameRegistry
from parlour_protocol.requests import Configure, Stats
from parlour_protocol.settings import Settings
from parlour_protocol.text.arguments import (
    closest_match,
    format_options,
    format_value,
    named_game,
    read_table_arguments,
    read_value,
)
from parlour_protocol.text.command_error import CommandError
from parlour_protocol.text.command_generators import Script, ask
from parlour_protocol.text.commands.help_pages import with_choices
from parlour_protocol.text.layout import columns
from parlour_protocol.text.user_state import UserState
from parlour_protocol.wording import listed, quoted

_SIMPLE_SETTINGS = {
    field.name: dict(described(field.type))
    for field in attrs.fields(Settings)
    if not isinstance(field.default, attrs.Factory)  # type: ignore[arg-type]
}
_SPELLINGS = {"color": "colour", "checkered": "chequered", "checked": "chequered"}


def set_(user: UserState, rest: str) -> Script[None]:
    game, words = named_game(user.registry, rest.split())
    if game:
        spec = game.spec
        if words:
            yield from _set_game(user, spec, words)
        user.show(f"{spec.title}: {_defaults(spec, user.settings) or 'the usual defaults'}")
    elif words:
        yield from _set_simple(user, rest)
    else:
        user.show(_overview(user.registry, user.settings))


def _set_simple(user: UserState, rest: str) -> Script[None]:
    words = [_SPELLINGS.get(word, word) for word in rest.lower().replace("=", " ").split()]
    name, *values = words or [rest]
    if name not in _SIMPLE_SETTINGS:
        guess = closest_match(name, [*_SIMPLE_SETTINGS, *user.registry])
        advice = (
            f"Did you mean {guess}?"
            if guess
            else f"Try {listed([*_SIMPLE_SETTINGS, 'a game'], 'or')}."
        )
        raise CommandError(f"There is no setting called {quoted(name)}. {advice}")
    if values:
        value = read_value(" ".join(values))
        if isinstance(getattr(user.settings, name), bool) and not isinstance(value, bool):
            raise CommandError(f"Type set {name} on, or set {name} off.")
        yield from _configure(user, {name: value})
    user.show(f"{name.capitalize()} is {format_value(getattr(user.settings, name))}.")


def _configure(user: UserState, changes: Mapping[str, Json]) -> Script[None]:
    user.settings = (yield from ask(Configure(changes))).settings


def _set_game(user: UserState, spec: GameSpec, words: Sequence[str]) -> Script[None]:
    game = spec.name
    if [word.lower() for word in words] == ["reset"]:
        yield from _configure(user, {"options": {game: {}}, "opponents": {game: []}})
        return
    if len(words) == 2 and words[0].lower() in spec.info().options and "=" not in words[1]:
        words = ["=".join(words)]
    arguments = read_table_arguments(spec, words)
    if arguments.seed is not None or arguments.clock is not None or arguments.private:
        raise CommandError(
            "A seed, a clock or private belongs to one table: give it to play or host."
        )
    if arguments.rated:
        raise CommandError(f"Ask for each rated game as you start it: {spec.name} rated")
    if any(sitter.player in ("me", "open") for sitter in arguments.sitters):
        raise CommandError(
            "Default opponents are computer players: beginner, tyro, expert or a bot."
        )
    for sitter in arguments.sitters[: spec.seats[1]]:
        if sitter.player not in HOUSE:
            # The bot may be offline, but it must exist, or a typo would be saved as an opponent.
            yield from ask(Stats(sitter.player))
    changes: dict[str, Json] = {
        "options": {game: {**user.settings.options.get(game, {}), **arguments.options}}
    }
    if arguments.sitters:
        changes["opponents"] = {game: arguments.sitters}
    yield from _configure(user, changes)


def _defaults(spec: GameSpec, settings: Settings) -> str:
    """A game's stored defaults, as they would be typed."""
    words = format_options(settings.options.get(spec.name, {})).split()
    for opponent in settings.opponents.get(spec.name, ()):
        words.append(f"{opponent.player}:{opponent.label}" if opponent.label else opponent.player)
    return " ".join(words)


def _overview(registry: GameRegistry, settings: Settings) -> str:
    rows = []
    for name, notes in _SIMPLE_SETTINGS.items():
        meaning = with_choices(str(notes["help"]), notes.get("choices"))
        rows.append((name, format_value(getattr(settings, name)), meaning))
    defaults = [(game.name, _defaults(game.spec, settings)) for game in registry.values()]
    parts = [
        columns(rows),
        columns(row for row in defaults if row[1]),
        "To change one: set speed 200, set colour on, set hearts target=50 expert:Alice",
    ]
    return "\n".join(filter(None, parts))
