"""`set`: the settings that are kept with the player."""

from collections.abc import Mapping, Sequence

import attrs

from parlour_protocol.fields import Json, described
from parlour_protocol.games.spec import GameSpec
from parlour_protocol.names import HOUSE
from parlour_protocol.registry import GameRegistry
from parlour_protocol.requests import Configure, Stats
from parlour_protocol.settings import Settings
from parlour_protocol.text.arguments import (
    named_game,
    nearest,
    read_value,
    read_wishes,
    written,
    written_options,
)
from parlour_protocol.text.commands.manual import explained
from parlour_protocol.text.layout import columns
from parlour_protocol.text.mistake import Mistake
from parlour_protocol.text.session import Script, Session, ask
from parlour_protocol.wording import listed, quoted

_SIMPLE = {
    field.name: dict(described(field.type))
    for field in attrs.fields(Settings)
    if not isinstance(field.default, attrs.Factory)  # type: ignore[arg-type]
}
_SPELLINGS = {"color": "colour", "checkered": "chequered", "checked": "chequered"}


def set_(session: Session, rest: str) -> Script[None]:
    game, words = named_game(session.registry, rest.split())
    if game:
        spec = game.spec
        if words:
            yield from _set_game(session, spec, words)
        session.show(f"{spec.title}: {_defaults(spec, session.settings) or 'the usual defaults'}")
    elif words:
        yield from _set_simple(session, rest)
    else:
        session.show(_overview(session.registry, session.settings))


def _set_simple(session: Session, rest: str) -> Script[None]:
    words = [_SPELLINGS.get(word, word) for word in rest.lower().replace("=", " ").split()]
    name, *values = words or [rest]
    if name not in _SIMPLE:
        guess = nearest(name, [*_SIMPLE, *session.registry])
        advice = f"Did you mean {guess}?" if guess else f"Try {listed([*_SIMPLE, 'a game'], 'or')}."
        raise Mistake(f"There is no setting called {quoted(name)}. {advice}")
    if values:
        value = read_value(" ".join(values))
        if isinstance(getattr(session.settings, name), bool) and not isinstance(value, bool):
            raise Mistake(f"Type set {name} on, or set {name} off.")
        yield from _configure(session, {name: value})
    session.show(f"{name.capitalize()} is {written(getattr(session.settings, name))}.")


def _configure(session: Session, changes: Mapping[str, Json]) -> Script[None]:
    session.settings = (yield from ask(Configure(changes))).settings


def _set_game(session: Session, spec: GameSpec, words: Sequence[str]) -> Script[None]:
    game = spec.name
    if [word.lower() for word in words] == ["reset"]:
        yield from _configure(session, {"options": {game: {}}, "opponents": {game: []}})
        return
    if len(words) == 2 and words[0].lower() in spec.info().options and "=" not in words[1]:
        words = ["=".join(words)]
    wishes = read_wishes(spec, words)
    if wishes.seed is not None or wishes.clock or wishes.private:
        raise Mistake("A seed, a clock or private belongs to one table: give it to play or host.")
    if any(sitter.player in ("me", "open") for sitter in wishes.sitters):
        raise Mistake("Default opponents are computer players: beginner, tyro, expert or a bot.")
    for sitter in wishes.sitters[: spec.seats[1]]:
        if sitter.player not in HOUSE:
            # A bot need not be connected now, but a slip must not be kept as an opponent.
            yield from ask(Stats(sitter.player))
    changes: dict[str, Json] = {
        "options": {game: {**session.settings.options.get(game, {}), **wishes.options}}
    }
    if wishes.sitters:
        changes["opponents"] = {game: wishes.sitters}
    yield from _configure(session, changes)


def _defaults(spec: GameSpec, settings: Settings) -> str:
    """A game's stored defaults, as they would be typed."""
    words = written_options(settings.options.get(spec.name, {})).split()
    for opponent in settings.opponents.get(spec.name, ()):
        words.append(f"{opponent.player}:{opponent.label}" if opponent.label else opponent.player)
    return " ".join(words)


def _overview(registry: GameRegistry, settings: Settings) -> str:
    rows = []
    for name, notes in _SIMPLE.items():
        meaning = explained(str(notes["help"]), notes.get("choices"))
        rows.append((name, written(getattr(settings, name)), meaning))
    defaults = [(game.name, _defaults(game.spec, settings)) for game in registry.values()]
    parts = [
        columns(rows),
        columns(row for row in defaults if row[1]),
        "To change one: set speed 200, set colour on, set hearts target=50 expert:Alice",
    ]
    return "\n".join(filter(None, parts))
