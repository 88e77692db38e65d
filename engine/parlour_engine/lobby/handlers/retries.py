"""`retry`: a new table that has the deals of a finished game, and its moves up to one decision.

The new table's seed gives away the whole of the old game. So only somebody who may have the old
record can retry it, and the new table is private and fixed, with the asker as its creator.
"""

from collections.abc import Sequence
from itertools import islice

from attrs import evolve, frozen

from parlour_engine.config import Limits
from parlour_engine.lobby.game_runner import GameRunner
from parlour_engine.lobby.handlers.records import Records
from parlour_engine.lobby.handlers.seating import DEFAULT_OPPONENT, Seating
from parlour_engine.lobby.session import InPieces, Session, in_pieces
from parlour_engine.store import Store
from parlour_engine.table_details import Seat
from parlour_protocol.errors import Refusal
from parlour_protocol.records import Entry
from parlour_protocol.replies import Created
from parlour_protocol.requests import Create, Retry, Sitter


@frozen
class Retries:
    _store: Store
    _limits: Limits
    _records: Records
    _seating: Seating
    _runner: GameRunner

    def retry(self, session: Session, request: Retry) -> InPieces[Created]:
        old = self._records.finished_details(session, request.table, "retry")
        game, running = self._records.start_again(old)
        config = self._store.tables.config_with_setup(old)
        if game != config.game:
            raise Refusal("not_allowed", f"The rules of {config.game} have changed since.")
        most = self._limits.reviewed_moves
        log = yield from in_pieces(islice(self._store.logs.read(old.id), most + 1))
        if len(log) > most and request.index >= most:
            raise Refusal("limit", f"This server retries only the first {most:,} moves of a game.")
        seat = _seat_that_moved(log, request.index)
        # Nobody at the new table has resigned or run out of time.
        moves = [evolve(each, cause="act") for each in log[: request.index] if each.action]
        yield from in_pieces(map(running.enter, moves))
        sitters = [_opponent(each) for each in old.original_seats]
        sitters[seat] = Sitter("me")
        create = Create(
            config.game, config.options, sitters, private=True, seed=config.seed, setup=config.setup
        )
        table, assignments = self._seating.new_table(session, create)
        table.details = evolve(table.details, inherited=len(moves))
        salted = [evolve(each, salt=old.salts[each.number]) for each in assignments]
        self._seating.fill_seats(table, salted)
        self._runner.start_midgame(table, running, moves)
        return Created(table.id, table.details.commit)


def _seat_that_moved(log: Sequence[Entry], index: int) -> int:
    if not 0 <= index < len(log):
        raise Refusal("bad_request", f"`index` must be from 0 to {len(log) - 1} in this game.")
    entry = log[index]
    if entry.seat is None or entry.action is None:
        raise Refusal("bad_request", f"`log[{index}]` is not a move: its cause is `{entry.cause}`.")
    return entry.seat


def _opponent(seat: Seat | None) -> Sitter:
    return Sitter(seat.name, seat.label) if seat and seat.house else Sitter(DEFAULT_OPPONENT)
