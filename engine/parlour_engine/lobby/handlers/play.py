"""`act`, `resign`, `abandon`, `view` and `standin`: what can be asked during a game."""

from attrs import evolve, frozen

from parlour_engine.lobby.game_runner import GameRunner
from parlour_engine.lobby.live_tables import LiveTables
from parlour_engine.lobby.presence import Presence
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.stand_ins import StandIns
from parlour_protocol.errors import Refusal
from parlour_protocol.records import Entry
from parlour_protocol.replies import Ok, TableView
from parlour_protocol.requests import Abandon, Act, CallStandIn, Resign, View
from parlour_protocol.wording import listed


@frozen
class Play:
    _tables: LiveTables
    _runner: GameRunner
    _presence: Presence
    _stand_ins: StandIns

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
            view = table.view(None)
        else:
            view = table.view(table.own_seats(session, request.seat)[0])
        gone = self._stand_ins.gone(table.details)
        return evolve(view, gone=gone) if gone else view

    def stand_in(self, session: Session, request: CallStandIn) -> Ok:
        self._presence.count_request(session)
        self._stand_ins.call(self._tables.get(request.table), session, request.seat)
        return Ok()
