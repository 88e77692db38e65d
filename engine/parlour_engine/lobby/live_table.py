"""A table in memory: its details, its game, and the sessions that are at it."""

from collections.abc import Iterator

from attrs import Factory, define, field

from parlour_engine.lobby.session import Session
from parlour_engine.rollback import UndoableSet, UndoLog, undoable
from parlour_engine.running_game import RunningGame
from parlour_engine.table_details import TableDetails
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Event
from parlour_protocol.pushes import Attendance, Result, Seated
from parlour_protocol.records import Entry
from parlour_protocol.replies import TableView
from parlour_protocol.text.narrator import Narrator


class GameNotLoaded(Exception):
    """The work needs a game that is not in memory. The lobby loads it, and runs the work again."""

    def __init__(self, table: "LiveTable") -> None:
        self.table = table


@define(eq=False, on_setattr=undoable)
class LiveTable:
    undo: UndoLog
    details: TableDetails
    game: str
    """The name of its rules in the registry and in messages: `liars@1` for an older version."""
    loaded_game: RunningGame | None = None
    replay: Iterator[RunningGame | None] | None = None
    """While the game is being loaded, the rest of that work."""
    woken_from: str | None = None
    """While it is live, the address whose limit it counts against."""
    attendance: Attendance | None = None
    """What the house was last told of who is here."""
    narrators: dict[tuple[int, ...], Narrator] = Factory(dict)
    """For those who get frames, by their seats."""
    audience: UndoableSet[Session] = field()
    """The players and watchers who get its events."""

    @audience.default
    def _nobody(self) -> UndoableSet[Session]:
        return UndoableSet(self.undo)

    @property
    def id(self) -> str:
        return self.details.id

    @property
    def running_game(self) -> RunningGame | None:
        """None until every seat is taken. Raises GameNotLoaded."""
        if self.loaded_game is None and all(self.details.seats):
            raise GameNotLoaded(self)
        return self.loaded_game

    def apply(self, running: RunningGame, entry: Entry) -> list[Event]:
        """The rules cannot take a move back. To undo one, the game is loaded again from its log."""
        self.undo.record(object.__setattr__, self, "loaded_game", None)
        return running.enter(entry)

    @property
    def is_in_play(self) -> bool:
        """Whether somebody is here, a clock is running, or the house is to move."""
        details, running = self.details, self.loaded_game
        if details.outcome:
            return False
        for session in self.audience:
            if session.capabilities.keeps_tables_live:
                return True
        if details.clock and all(details.seats):
            return True
        return bool(running and running.turns.keys() & details.house_seats)

    def own_seats(self, session: Session, seat: int | None = None) -> list[int]:
        """The session's seats, or just the given one. Raises `not_seated` rather than give none."""
        seats = self.details.seats_of(session.player_id)
        if not seats:
            raise Refusal("not_seated", f"You have no seat at table {self.id}.")
        if seat is not None and seat not in seats:
            raise Refusal("not_seated", f"Seat {seat} at table {self.id} is not yours.")
        return seats if seat is None else [seat]

    def prompted(self, seats: list[int], turn: int) -> tuple[RunningGame, int]:
        """The game, and the one of these seats whose open prompt has this turn."""
        if running := self.running_game:
            for seat in seats:
                if running.turns.get(seat) == turn:
                    return running, seat
        if self.details.state != "playing":
            cause = "is over" if self.details.outcome else "has not started"
            raise Refusal("stale_turn", f"The game at table {self.id} {cause}.")
        raise Refusal("stale_turn", f"Turn {turn} is not an open prompt of yours.")

    def seated(self, seat: int, sought: bool = False) -> Seated:
        details = self.details
        return Seated(
            table=self.id,
            game=self.game,
            seat=seat,
            players=details.players,
            commit=details.commit,
            fixed=details.fixed,
            creator=details.creator_name,
            rated=details.rated,
            ladder=details.ladder,
            sought=sought,
        )

    def view(self, seat: int | None) -> TableView:
        details, running = self.details, self.running_game
        return TableView(
            view=running.game.view(seat) if running else None,
            players=details.players,
            commit=details.commit,
            game=self.game,
            waiting=sorted(running.turns) if running else (),
            house=details.house_seats,
            options=None if running else details.options_to_show,
            clock=details.clock,
            rated=details.rated,
            series=details.running_score,
        )

    def result(self, session: Session) -> Result:
        details, outcome, running = self.details, self.details.outcome, self.running_game
        assert outcome, "the game is known to be over"
        return Result(
            table=self.id,
            game=self.game,
            reason=outcome.reason,
            players=details.players,
            scores=outcome.scores,
            winners=outcome.winners,
            resigned=outcome.resigned,
            detail=running.game.detail() if running else outcome.detail,
            seed=details.config.seed if details.shows_seed_to(session.player_id) else None,
            salts=details.salts,
            ratings=details.rating_changes,
            assisted=details.assisted,
            series=details.running_score,
        )
