"""Making do on a server that has what the protocol requires, and none of this one's additions."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from attrs import evolve, frozen

from parlour_protocol.codec import plain
from parlour_protocol.fields import Json
from parlour_protocol.games.spec import GameSpec
from parlour_protocol.names import HOUSE
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import GameInfo, Ok, TableView
from parlour_protocol.requests import Configure, Create, Request
from parlour_protocol.settings import Settings
from parlour_protocol.text.table_state import TableState
from parlour_protocol.validation import ValidationError, structure


@frozen
class AnySettings(Ok):
    settings: Mapping[str, Json]

    def understood(self) -> Settings:
        """One that has another form there keeps its default."""
        given = self.settings.items()
        fitting = {name: value for name, value in given if _fit({name: value}, Settings)}
        return structure(fitting, Settings, tolerant=True)


@frozen
class AskSettings(Request[AnySettings]):
    type = Configure.type
    set: Mapping[str, Json] | None = None


def described(registry: GameRegistry, game: GameInfo) -> GameInfo:
    """With a summary, and its options' ranges and choices, if it is a game that is known here."""
    if game.summary or game.name not in registry:
        return game
    known = registry[game.name].spec.info()
    options = {name: known.options.get(name, option) for name, option in game.options.items()}
    return evolve(game, summary=known.summary, options=options)


def view_of(registry: GameRegistry, seen: TableView, spec: GameSpec) -> Any:
    """The codec can give a view its class only if the reply names the game."""
    if seen.game or spec.name not in registry:
        return seen.view
    return structure(seen.view, spec.view, "view", tolerant=True)


def game_of(registry: GameRegistry, seen: TableView) -> str:
    """Empty if neither the reply nor the form of its view tells."""
    matching = (game.name for game in registry.values() if _fit(seen.view, game.spec.view))
    return seen.game or next(matching, "")


def rematch(sitting: TableState, view: Any) -> Create:
    """In place of `again`. A seat is left open unless its name shows it to be the house's."""
    others = [name if name in HOUSE else "open" for name in sitting.players]
    seats = ["me" if seat in sitting.mine else other for seat, other in enumerate(others)]
    return Create(sitting.spec.name, plain(view)["options"], seats)


def _fit(value: object, shape: type[Any]) -> Any:
    """The value as a `shape`, or None."""
    with suppress(ValidationError):
        return structure(value, shape, tolerant=True)
    return None
