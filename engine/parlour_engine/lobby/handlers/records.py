"""`record`: everything that is needed to replay a finished game."""

from attrs import frozen

from parlour_engine.lobby.live_tables import LiveTables
from parlour_engine.lobby.session import Session
from parlour_engine.store.move_logs import MoveLogs
from parlour_protocol.errors import Refusal
from parlour_protocol.records import Record
from parlour_protocol.replies import GameRecord
from parlour_protocol.requests import GetRecord


@frozen
class Records:
    _logs: MoveLogs
    _tables: LiveTables

    def record(self, session: Session, request: GetRecord) -> GameRecord:
        details = self._tables.get(request.table).details
        config = details.config
        if not details.outcome:
            raise Refusal("not_allowed", "There is no record until the game is over.")
        if not details.shows_seed_to(session.player_id):
            raise Refusal("not_allowed", "Only its creator gets the record of a fixed table.")
        record = Record(
            table=details.id,
            game=config.game,
            rules=details.rules,
            options=config.options or {},
            setup=config.setup,
            players=details.players,
            commit=details.commit,
            seed=config.seed,
            salts=details.salts,
            log=list(self._logs.read(details.id)),
            result=details.outcome,
        )
        return GameRecord(record)
