"""`settings` and `stats`: what is kept with a player."""

from collections import Counter
from collections.abc import Mapping

import attrs

from parlour_engine.games import RULES
from parlour_engine.lobby.hall import Hall
from parlour_engine.lobby.roll import Roll
from parlour_engine.lobby.visitor import Visitor
from parlour_protocol.errors import Refusal
from parlour_protocol.fields import Json
from parlour_protocol.games import find_game
from parlour_protocol.replies import CurrentSettings, Statistics
from parlour_protocol.requests import Configure, Stats
from parlour_protocol.settings import Settings
from parlour_protocol.validation import ValidationError, structure
from parlour_protocol.wording import counted, quoted


class Profiles:
    def __init__(self, hall: Hall, roll: Roll) -> None:
        self._store = hall.store
        self._players = hall.store.players
        self._roll = roll

    def settings(self, visitor: Visitor, request: Configure) -> CurrentSettings:
        settings = self._players.settings(visitor.player.id) if visitor.player else Settings()
        if request.set:
            settings = _changed(settings, request.set)
            self._players.set_settings(self._roll.identify(visitor).id, settings)
        return CurrentSettings(settings)

    def stats(self, visitor: Visitor, request: Stats) -> Statistics:
        player = visitor.player
        if request.name is not None:
            player = self._players.named(request.name)
            if player is None:
                raise Refusal("unknown_player", f"There is no player {quoted(request.name)}.")
        totals = self._players.totals(player.id) if player else {}
        if request.reset is not False:
            if player and player.id != visitor.player_id:
                raise Refusal("not_allowed", "You can reset only your own statistics.")
            games = list(totals) if request.reset is True else [find_game(request.reset).name]
            totals = {game: totals[game] for game in totals if game not in games}
            if player:
                self._store.require_space()
                self._players.set_totals(player.id, totals)
        return Statistics(
            {game: rules.statistics(totals.get(game, Counter())) for game, rules in RULES.items()}
        )


def _changed(settings: Settings, changes: Mapping[str, Json]) -> Settings:
    """A game's entry in `options` or `opponents` is replaced whole, and an empty one removes it."""
    try:
        given = structure(dict(changes), Settings, "set")
    except ValidationError as error:
        raise Refusal("bad_request", str(error)) from None
    options, opponents = dict(settings.options), dict(settings.opponents)
    for game, values in given.options.items():
        spec = find_game(game)
        checked = spec.read_options(values)
        options[spec.name] = {name: getattr(checked, name) for name in values}
    for game, chosen in given.opponents.items():
        spec = find_game(game)
        if len(chosen) >= spec.seats[1]:
            most = counted(spec.seats[1] - 1, "opponent")
            raise Refusal("bad_option", f"{spec.title} has room for {most}, not {len(chosen)}.")
        opponents[spec.name] = chosen
    new = {name: getattr(given, name) for name, value in changes.items() if value is not None}
    new["options"] = {game: values for game, values in options.items() if values}
    new["opponents"] = {game: chosen for game, chosen in opponents.items() if chosen}
    return attrs.evolve(settings, **new)
