"""`act`, `resign`, `abandon`, `view` and `say`: what can be asked during a game."""

from parlour_engine.config import Limits
from parlour_engine.lobby.game_runner import GameRunner
from parlour_engine.lobby.live_table import LiveTable
from parlour_engine.lobby.live_tables import LiveTables
from parlour_engine.lobby.notifier import Notifier
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.rate_limit import RateLimit
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Away, Back, Said
from parlour_protocol.records import Entry
from parlour_protocol.replies import Ok, TableView
from parlour_protocol.requests import Abandon, Act, Resign, Say, StepAway, View
from parlour_protocol.wording import composed, listed, printable


class Play:
    def __init__(
        self,
        transaction: Transaction,
        limits: Limits,
        tables: LiveTables,
        notifier: Notifier,
        runner: GameRunner,
    ) -> None:
        self._transaction = transaction
        self._limits = limits
        self._tables = tables
        self._notifier = notifier
        self._runner = runner
        self.talk = RateLimit(
            transaction.undo,
            limits.says_per_ten_seconds,
            10,
            "You are talking too fast. Wait a few seconds.",
        )

    def act(self, session: Session, request: Act) -> Ok:
        table = self._tables.get(request.table)
        seats = table.own_seats(session)
        if running := table.running_game:
            for seat in seats:
                if running.is_repeat(seat, request.turn, request.action):
                    return Ok()
        running, seat = table.prompted(seats, request.turn)
        action = running.game.read_action(seat, request.action)
        self._runner.enter(table, running, Entry("act", seat, action))
        return Ok()

    def resign(self, session: Session, request: Resign) -> Ok:
        if request.table in self._tables.held:
            return self._tables.held.give_up(session, request.table)
        table = self._tables.get(request.table)
        seats = table.own_seats(session, request.seat)
        if table.details.outcome:
            raise Refusal("not_allowed", "The game is over.")
        if table.running_game is None:
            raise Refusal("not_allowed", "The game has not started: you can simply leave.")
        if len(seats) > 1:
            message = f"`seat` is missing: you have seats {listed(seats)}, so say which resigns."
            raise Refusal("bad_request", message)
        self._runner.resign(table, table.running_game, seats[0])
        return Ok()

    def abandon(self, session: Session, request: Abandon) -> Ok:
        if request.table in self._tables.held:
            return self._tables.held.give_up(session, request.table)
        details = self._tables.get(request.table).details
        if session.player_id != details.creator:
            raise Refusal("not_allowed", f"Only the creator of table {details.id} can abandon it.")
        if details.outcome:
            raise Refusal("not_allowed", "The game is over.")
        if details.people:
            message = f"Table {details.id} has a player, who must resign or leave to end it."
            raise Refusal("not_allowed", message)
        self._runner.abandon(details.id)
        return Ok()

    def view(self, session: Session, request: View) -> TableView:
        table = self._tables.get(request.table)
        if request.seat is None and not table.details.seats_of(session.player_id):
            return table.view(None)
        return table.view(table.own_seats(session, request.seat)[0])

    def say(self, session: Session, request: Say) -> Ok:
        most = self._limits.say_characters
        text = composed(request.text, most)
        if len(text) > most:
            raise Refusal("bad_request", f"`text` must have at most {most:,} characters.")
        text = printable(text)
        if not text:
            raise Refusal("bad_request", "`text` has nothing in it that can be shown.")
        table = self._tables.get(request.table)
        seat = table.own_seats(session)[0]
        self._count_as_talk(session, table)
        self._notifier.announce(table, [Said(seat, text)])
        return Ok()

    def step_away(self, session: Session, request: StepAway) -> Ok:
        """It counts as talk, since it too puts a line on the others' screens."""
        table = self._tables.get(request.table)
        seats = table.own_seats(session)
        self._count_as_talk(session, table)
        self._notifier.announce(table, map(Back if request.back else Away, seats), but=session)
        return Ok()

    def _count_as_talk(self, session: Session, table: LiveTable) -> None:
        if table.details.outcome:
            raise Refusal("not_allowed", "The game is over, and its table is closed.")
        self.talk.spend(session.player_id, self._transaction.now)
