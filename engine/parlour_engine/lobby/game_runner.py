"""Moves games on. Each change is logged, applied, and then announced."""

from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from parlour_engine.game_results import no_scores, result_of
from parlour_engine.games.game import AnyGame
from parlour_engine.lobby.clocks import Clocks
from parlour_engine.lobby.live_table import LiveTable
from parlour_engine.lobby.live_tables import LiveTables
from parlour_engine.lobby.notifier import Notifier
from parlour_engine.lobby.sessions import Sessions
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.running_game import TIMEOUTS_TO_RESIGN, RunningGame
from parlour_engine.store import Store
from parlour_engine.table_details import Seat, TableDetails
from parlour_protocol.events import Event, Resigned, Start, TimedOut
from parlour_protocol.pushes import Series
from parlour_protocol.records import Entry, Outcome

SUCCESSOR = "tyro"
"""The level of the house that takes over the seat of a player who resigns."""
# With two seats, the player who is left has simply won.
_FEWEST_SEATS_TO_PLAY_ON = 3


@frozen
class GameRunner:
    _transaction: Transaction
    _store: Store
    _sessions: Sessions
    _tables: LiveTables
    _notifier: Notifier
    _clocks: Clocks

    def start(self, table: LiveTable, running: RunningGame) -> None:
        table.loaded_game = running
        players = [seat.display_name for seat in table.details.seats if seat]
        self._publish(table, running, [Start(players), *running.opening], since_turn=0)

    def start_midgame(self, table: LiveTable, running: RunningGame, log: Sequence[Entry]) -> None:
        """For a game that has had these moves at another table."""
        for entry in log:
            self._store.logs.append(table.id, entry)
        running.id, running.opening = table.id, []
        self.start(table, running)

    def enter(self, table: LiveTable, running: RunningGame, entry: Entry, *first: Event) -> None:
        """Makes a valid change. The events in `first` are announced before those that it causes."""
        since_turn, details = running.latest_turn, table.details
        # The log comes first, so that a low disk refuses the move before the game has changed.
        self._store.logs.append(details.id, entry)
        events = table.apply(running, entry)
        if details.clock and entry.seat is not None:
            self._clocks.stop(details.id, entry.seat)
        self._tables.mark_changed(table)
        self._publish(table, running, [*first, *events], since_turn)

    def time_out(self, id: str, seat: int) -> None:
        table = self._tables.get(id)
        running = table.running_game
        has_new_clock = self._clocks.left(id, seat, self._transaction.now) is not None
        if running is None or seat not in running.turns or has_new_clock:
            return  # The seat moved while its game was being loaded.
        if not self._store.has_space:
            # The seat could not have moved either.
            self._clocks.restart(table.details, seat)
        elif running.timeouts[seat] + 1 < TIMEOUTS_TO_RESIGN:
            entry = Entry("timeout", seat, running.game.legal(seat)[0])
            self.enter(table, running, entry, TimedOut(seat))
        else:
            self._notifier.announce(table, [TimedOut(seat)])
            self.resign(table, running, seat, on_time=True)

    def resign(
        self, table: LiveTable, running: RunningGame, seat: int, on_time: bool = False
    ) -> None:
        """The house takes the seat over if other people can play on. Otherwise the game ends."""
        details = table.details
        resigner, house = details.occupant(seat), self._sessions.house(SUCCESSOR)
        others = details.people - {resigner.player}
        if not (
            house and house.player and others and len(details.seats) >= _FEWEST_SEATS_TO_PLAY_ON
        ):
            self.enter(table, running, Entry("resign", seat), Resigned(seat, None, on_time))
            return
        # The stand-in's play counts for nobody, so the resigner's game is counted now.
        if details.seats_of(resigner.player) == [seat]:
            self._add_to_statistics(details, running.game, [seat], winners=())
        self._notifier.announce(table, [Resigned(seat, SUCCESSOR, on_time)])
        if watcher := self._notifier.session_in(table, seat):
            watcher.watching.add(table.id)
        successor = Seat(house.player.id, SUCCESSOR, house=True, invited=True)
        details = evolve(details, resigners=[*details.resigners, (seat, resigner)])
        self._tables.save(table, details.with_seat(seat, successor))
        self._tables.admit(table, house)
        self._transaction.send(house, table.seated(seat))
        self.enter(table, running, Entry("hand_over", seat))

    def forfeit(self, id: str) -> None:
        """Resigns the player for whom a game has waited too long. Of several, one who is behind."""
        table = self._tables.get(id)
        running = table.running_game
        assert running, "only a game that has started can stall"
        if late := sorted(running.turns.keys() - table.details.house_seats):
            scores, worst = running.game.scores(), max if running.game.lowest_wins else min
            self.resign(table, running, worst(late, key=scores.__getitem__), on_time=True)
        else:
            self._store.tables.keep_from_expiring(id, self._transaction.now)

    def abandon(self, id: str) -> None:
        table = self._tables.get(id)
        if running := table.running_game:
            self.enter(table, running, Entry("abandon"))
        else:
            self._store.logs.append(id, Entry("abandon"))
            self._finish(table, no_scores(len(table.details.seats)))

    def _publish(
        self, table: LiveTable, running: RunningGame, events: Sequence[Event], since_turn: int
    ) -> None:
        """Sends the events, and then either the new prompts or the result."""
        self._notifier.announce(table, events)
        for seat, turn in running.turns.items():
            if turn > since_turn:
                self._notifier.prompt(table, running, seat)
        outcome, details = running.outcome, table.details
        if outcome and outcome.reason == "abandoned":
            self._finish(table, outcome)
        elif outcome:
            self._finish(table, outcome, running.game)
            gone = dict([*details.resigners, *details.absent])
            seats = set(range(len(details.seats))) - gone.keys()
            self._add_to_statistics(details, running.game, seats, outcome.winners)

    def _finish(self, table: LiveTable, outcome: Outcome, game: AnyGame | None = None) -> None:
        """An abandoned table is given no `game`. It has no result, and ends the running score."""
        details = table.details.with_players_back(dict(table.details.absent), end=None)
        series = _series_after(details, game, outcome.winners) if game else None
        details = evolve(details, outcome=outcome, series=series)
        if game and (result := result_of(details, game.lowest_wins, self._transaction.now)):
            self._store.results.add(result)
            if result.rated:
                details = evolve(details, rating_changes=self._store.ratings.apply(result))
        self._tables.save(table, details)
        for seat in range(len(table.details.seats)):
            self._clocks.stop(table.id, seat)
        for session in table.audience:
            self._transaction.send(session, table.result(session))

    def _add_to_statistics(
        self, details: TableDetails, game: AnyGame, seats: Iterable[int], winners: Sequence[int]
    ) -> None:
        """Counts the game as it now stands. A player who has several seats counts by the worst."""
        if details.fixed:
            return
        worst_last = sorted(seats, key=lambda seat: (seat not in winners, -seat))
        resigners = {seat.player for _, seat in details.resigners}
        for player, seat in {details.occupant(seat).player: seat for seat in worst_last}.items():
            totals = self._store.players.totals(player)
            of_game = totals.setdefault(details.config.game, Counter())
            won = seat in winners and player not in resigners
            of_game.update(played=1, won=int(won))
            game.tally(seat, won, of_game)
            self._store.players.set_totals(player, totals)


def _series_after(details: TableDetails, game: AnyGame, winners: Sequence[int]) -> Series:
    before = details.running_score or Series(0, [0] * len(details.seats))
    wins = [won + game.games_won() * (seat in winners) for seat, won in enumerate(before.wins)]
    return Series(before.games + 1, wins)
