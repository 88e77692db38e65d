"""Support for other servers, which follow the protocol but lack this server's additions."""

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
class LenientSettingsReply(Ok):
    settings: Mapping[str, Json]

    def to_settings(self) -> Settings:
        """The settings. Any that the server has in an unexpected form keeps its default."""
        given = self.settings.items()
        fitting = {name: value for name, value in given if _try_structure({name: value}, Settings)}
        return structure(fitting, Settings, tolerant=True)


@frozen
class LenientConfigure(Request[LenientSettingsReply]):
    """The `settings` request, with a reply that accepts settings of any form."""

    type = Configure.type
    set: Mapping[str, Json] | None = None


def complete_game_info(registry: GameRegistry, game: GameInfo) -> GameInfo:
    """Adds the summary and the options' ranges and choices, if the game is installed here."""
    if game.summary or game.name not in registry:
        return game
    known = registry[game.name].spec.info()
    options = {name: known.options.get(name, option) for name, option in game.options.items()}
    return evolve(game, summary=known.summary, options=options)


def typed_view(registry: GameRegistry, seen: TableView, spec: GameSpec) -> Any:
    """The view, as the game's class. The codec converts it only if the reply names the game."""
    if seen.game or spec.name not in registry:
        return seen.view
    return structure(seen.view, spec.view, "view", tolerant=True)


def identify_game(registry: GameRegistry, seen: TableView) -> str:
    """The game that the reply names, or else the first that fits its view. Empty if none does."""
    matching = (
        game.name for game in registry.values() if _try_structure(seen.view, game.spec.view)
    )
    return seen.game or next(matching, "")


def rematch_request(state: TableState, view: Any) -> Create:
    """A `create` to replace `again`. Other seats are left open, except the house's."""
    others = [name if name in HOUSE else "open" for name in state.players]
    seats = ["me" if seat in state.mine else other for seat, other in enumerate(others)]
    return Create(state.spec.name, plain(view)["options"], seats)


def _try_structure(value: object, shape: type[Any]) -> Any:
    """The value as a `shape`, or None."""
    with suppress(ValidationError):
        return structure(value, shape, tolerant=True)
    return None
