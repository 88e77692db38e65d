"""A game's state and its declared secrets, in the names that its author gave them."""

from typing import Any

from parlour.authoring.declaration import Field
from parlour.authoring.draws import draws_made
from parlour.authoring.game import RulesGame
from parlour.game_check.snapshots import attributes, snapshot
from parlour.game_check.source_lines import line_of
from parlour_engine.games.game import AnyGame

_NEVER_CHANGE = ("options", "setup", "chance")


def state_of(game: AnyGame) -> dict[str, Any]:
    """A snapshot of every attribute."""
    if isinstance(game, RulesGame):
        parts = {name: getattr(game.state, name) for name in game.declaration.fields}
        parts |= {"sealed moves": game._sealed, "chance": draws_made(game.state.chance)}
    else:
        parts = {name: part for name, part in attributes(game).items() if name not in _NEVER_CHANGE}
    return {name: snapshot(part) for name, part in parts.items()}


def known_parts(game: AnyGame, viewer: int | None) -> dict[str, Any] | None:
    """What the viewer may know of each secret attribute, or None if the game does not say."""
    if not isinstance(game, RulesGame):
        known: dict[str, Any] | None = snapshot(game.may_know(viewer))
        return known
    secrets = (field for field in game.declaration.fields.values() if not field.is_public)
    known = {field.name: _known_entries(field, game.state, viewer) for field in secrets}
    return known | {"sealed moves": game._sealed.get(viewer) if viewer is not None else None}


def _known_entries(field: Field, state: Any, viewer: int | None) -> list[object]:
    """This shares no code with the making of views, since it is their judge."""
    spec, known = field.spec, []
    for owner, entry in field.entries(state):
        seats = {owner} - {None}
        if spec.seen_by and owner is not None:
            seats = set(spec.seen_by(state, owner))
        is_open = (spec.until and spec.until(state)) or seats >= {0, 1, *state.players}
        if is_open or viewer in seats:
            known.append(snapshot(entry))
        else:
            known.append(_outline(snapshot(entry)) if spec.has_source else None)
    return known


def _outline(value: Any) -> object:
    """How many cards or dice there are, and where."""
    if isinstance(value, dict):
        return {key: _outline(each) for key, each in value.items()}
    return list(map(_outline, value)) if isinstance(value, list) else value is None


def authors_class(rules: type[AnyGame]) -> type:
    return rules.authored if issubclass(rules, RulesGame) else rules


def method_line(rules: type[AnyGame], name: str) -> str:
    return line_of(getattr(authors_class(rules), name, None))
