"""`record`: everything that is needed to replay a finished game."""

from itertools import islice
from typing import Any

import orjson
from attrs import frozen

from parlour_engine.config import Limits
from parlour_engine.lobby.live_tables import LiveTables
from parlour_engine.lobby.session import InPieces, Session
from parlour_engine.lobby.stored_games import game_at_start
from parlour_engine.running_game import RunningGame
from parlour_engine.store import Store
from parlour_engine.table_details import TableDetails
from parlour_protocol.codec import dumps
from parlour_protocol.errors import Refusal
from parlour_protocol.records import Record
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import GameRecord
from parlour_protocol.requests import GetRecord

# About two milliseconds of work.
_ENTRIES_AT_ONCE = 1000


@frozen
class Records:
    _store: Store
    _registry: GameRegistry
    _limits: Limits
    _tables: LiveTables

    def record(self, session: Session, request: GetRecord) -> InPieces[GameRecord]:
        details = self.finished_details(session, request.table)
        assert details.outcome, "the game is known to be over"
        log = yield from self._encoded_log(session, details.id)
        config = self._store.tables.config_with_setup(details)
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
            log=log,
            result=details.outcome,
            fingerprint=details.fingerprint,
            inherited=details.inherited,
            assisted=details.assisted,
            standins=tuple(details.stand_ins),
        )
        return GameRecord(record)

    def finished_details(self, session: Session, id: str, thing: str = "record") -> TableDetails:
        """Raises a Refusal unless the session may know everything about this table."""
        details = self._tables.get(id).details
        if not details.outcome:
            raise Refusal("not_allowed", f"There is no {thing} until the game is over.")
        if not details.shows_seed_to(session.player_id):
            raise Refusal("not_allowed", f"Only its creator gets the {thing} of a fixed table.")
        if details.twin:
            twin = self._store.tables.details(details.twin)
            if twin and not twin.outcome:
                message = f"There is no {thing} while another table is playing the same deal."
                raise Refusal("not_allowed", message)
        return details

    def start_again(self, details: TableDetails) -> tuple[str, RunningGame]:
        """The name of a finished table's rules, and its game before the first move."""
        if not all(details.seats):
            raise Refusal("not_allowed", f"The game at table {details.id} never started.")
        if (game := self._tables.held.name_of_rules(details)) is None:
            raise self._tables.held.refusal(details)
        return game, game_at_start(self._store, self._registry, details, game)

    def count_bytes(self, session: Session, size: int, advice: str = "") -> None:
        """Raises a Refusal if the reply that is being made has grown too long to send."""
        session.reply_bytes += size
        if session.reply_bytes > self._limits.output_bytes:
            most = f"{self._limits.output_bytes:,} bytes"
            message = f"The record is longer than this server's limit of {most}. {advice}"
            raise Refusal("limit", message.rstrip())

    def _encoded_log(self, session: Session, table: str) -> InPieces[list[Any]]:
        """Runs of entries that are JSON already, and which the codec will only join."""
        entries = self._store.logs.read(table)
        runs: list[orjson.Fragment] = []
        while piece := list(islice(entries, _ENTRIES_AT_ONCE)):
            encoded = dumps(piece)[1:-1]
            runs.append(orjson.Fragment(encoded))
            self.count_bytes(session, len(encoded))
            if len(piece) == _ENTRIES_AT_ONCE:
                yield
        return runs
