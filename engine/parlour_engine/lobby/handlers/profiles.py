"""`settings` and `stats`: what is kept with a player."""

from collections import Counter
from collections.abc import Callable, Mapping

import attrs
from attrs import field, frozen

from parlour_engine.game_faults import with_fallback
from parlour_engine.lobby.presence import Presence
from parlour_engine.lobby.session import Session
from parlour_engine.store import Store
from parlour_protocol.errors import Refusal
from parlour_protocol.fields import Json
from parlour_protocol.games.spec import GameStats
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import CurrentSettings, Statistics
from parlour_protocol.requests import Configure, Stats
from parlour_protocol.settings import Settings
from parlour_protocol.validation import ValidationError, structure
from parlour_protocol.wording import counted, quoted


@frozen
class Profiles:
    _store: Store
    _registry: GameRegistry
    _presence: Presence
    _statistics: Mapping[str, Callable[[Counter[str]], GameStats]] = field(init=False)

    @_statistics.default
    def _guarded_statistics(self) -> Mapping[str, Callable[[Counter[str]], GameStats]]:
        """A fault in an added game's statistics must not cost a player those of the others."""
        return {
            name: with_fallback(name, game.rules.statistics, _played_and_won)
            if game.origin
            else game.rules.statistics
            for name, game in self._registry.items()
        }

    def settings(self, session: Session, request: Configure) -> CurrentSettings:
        settings = self._store.players.settings(session.player.id) if session.player else Settings()
        if request.set:
            settings = _changed(settings, request.set, self._registry)
            self._store.players.set_settings(self._presence.player_or_guest(session).id, settings)
        return CurrentSettings(settings)

    def stats(self, session: Session, request: Stats) -> Statistics:
        player = session.player
        if request.name is not None:
            player = self._store.players.named(request.name)
            if player is None:
                raise Refusal("unknown_player", f"There is no player {quoted(request.name)}.")
        totals = self._store.players.totals(player.id) if player else {}
        if request.reset is not False:
            if player and player.id != session.player_id:
                raise Refusal("not_allowed", "You can reset only your own statistics.")
            reset = request.reset
            games = list(totals) if reset is True else [self._registry.find(reset).name]
            totals = {game: totals[game] for game in totals if game not in games}
            if player:
                self._store.players.set_totals(player.id, totals)
        stats = {name: each(totals.get(name, Counter())) for name, each in self._statistics.items()}
        if player is None:
            return Statistics(stats)
        store, id = self._store, player.id
        ratings = {game: rating for game in stats if (rating := store.ratings.of(id, game))}
        opponents = {game: met for game in stats if (met := store.opponents.most_met(id, game))}
        return Statistics(stats, ratings or None, opponents or None)


def _played_and_won(totals: Counter[str]) -> GameStats:
    return GameStats(totals["played"], totals["won"])


def _changed(settings: Settings, changes: Mapping[str, Json], registry: GameRegistry) -> Settings:
    """A game's entry in `options` or `opponents` is replaced whole, and an empty one removes it."""
    try:
        given = structure(dict(changes), Settings, "set")
    except ValidationError as error:
        raise Refusal("bad_request", str(error)) from None
    options, opponents = dict(settings.options), dict(settings.opponents)
    for game, values in given.options.items():
        spec = registry.find(game).spec
        checked = spec.read_options(values)
        options[spec.name] = {name: getattr(checked, name) for name in values}
    for game, chosen in given.opponents.items():
        spec = registry.find(game).spec
        if len(chosen) >= spec.seats[1]:
            most = counted(spec.seats[1] - 1, "opponent")
            raise Refusal("bad_option", f"{spec.title} has room for {most}, not {len(chosen)}.")
        opponents[spec.name] = chosen
    new = {name: getattr(given, name) for name, value in changes.items() if value is not None}
    new["options"] = {game: values for game, values in options.items() if values}
    new["opponents"] = {game: chosen for game, chosen in opponents.items() if chosen}
    return attrs.evolve(settings, **new)
