"""Says what is to be fitted, stores each fit, and tells the bots where they stand."""

from collections.abc import Sequence

from attrs import frozen

from parlour_engine.ladder.fit_messages import FitJob, Rated
from parlour_engine.ladder.matches import entrants_in_a_match
from parlour_engine.ladder.pairing import Estimate
from parlour_engine.lobby.ladder.entries import Entries
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.rating_model import HOUSE_PLAYERS, anchors
from parlour_engine.store import Store
from parlour_engine.store.entrants import Entrant
from parlour_engine.store.ladder import Fitted
from parlour_protocol.names import HOUSE
from parlour_protocol.pushes import LadderStanding
from parlour_protocol.registry import GameRegistry

# The other levels are measured like any bot. To fix them too would bend the fit wherever their
# ratings are only guesses, as they are for an added game.
_ANCHOR = "tyro"


@frozen
class WantedFit:
    game: str
    changes: int
    """How many changes the game's totals had had."""
    entrants: Sequence[Entrant]
    job: FitJob


@frozen
class Standings:
    _transaction: Transaction
    _store: Store
    _registry: GameRegistry
    _entries: Entries

    def wanted_fits(self) -> list[WantedFit]:
        unfitted = self._store.entrants.unfitted()
        return [self._want(game, unfitted[game]) for game in self._registry if game in unfitted]

    def _want(self, game: str, changes: int) -> WantedFit:
        entrants = self._store.entrants.of_game(game)
        house = {
            HOUSE_PLAYERS[each.player]: each for each in entrants if each.player in HOUSE_PLAYERS
        }
        anchor = house[_ANCHOR] if any(level.games for level in house.values()) else None
        entrants = [each for each in entrants if each.games or each is anchor]
        seats = entrants_in_a_match(self._registry[game].spec)
        ids = [each.id for each in entrants]
        job = FitJob(ids, seats, anchor.id if anchor else None, anchors(game)[_ANCHOR])
        return WantedFit(game, changes, entrants, job)

    def save(self, wanted: WantedFit, ratings: Sequence[Rated]) -> None:
        store, game = self._store, wanted.game
        fit = list(zip(wanted.entrants, ratings, strict=True))
        estimates = [(each.id, Estimate(rated.strength, rated.variance)) for each, rated in fit]
        store.entrants.save_estimates(game, wanted.changes, estimates)
        shown = store.ladder.games_counted(game)
        store.ladder.save_fit(
            game, [Fitted(each.player, each.version, *rated[:3], each.games) for each, rated in fit]
        )
        moved = [e for e in wanted.entrants if e.games != shown.get((e.player, e.version), 0)]
        self._tell(wanted, [each for each in moved if each.player not in HOUSE_PLAYERS])

    def _tell(self, wanted: WantedFit, bots: Sequence[Entrant]) -> None:
        board = self._store.ladder.page(wanted.game, 0, len(wanted.entrants))
        lines = {(line.name, line.version or ""): line for line in board}
        house = [line for line in board if line.name in HOUSE]
        for bot in bots:
            session = self._entries.session_of(bot, wanted.game)
            if session and session.player:
                name = session.player.name
                earlier = [e for e in wanted.entrants if e.player == bot.player and e is not bot]
                others = [*house, *(lines[name, each.version] for each in earlier[-1:])]
                others.sort(key=lambda line: line.place)
                standing = LadderStanding(wanted.game, lines[name, bot.version], len(board), others)
                self._transaction.send(session, standing)
