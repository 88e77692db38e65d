"""`replay`: the positions of a finished game, with every hand open, to step through."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

import orjson
from attrs import frozen

from parlour_engine.lobby.handlers.records import Records
from parlour_engine.lobby.overruns import Overruns
from parlour_engine.lobby.session import InPieces, Session, in_pieces
from parlour_engine.record_verification import InvalidRecord, checked_log, rules_of, start_game
from parlour_engine.running_game import RunningGame
from parlour_engine.store import Store
from parlour_protocol.codec import dumps, encode
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Event, Resigned, TimedOut
from parlour_protocol.pushes import TableEvent
from parlour_protocol.records import Entry, Record
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Position, Positions
from parlour_protocol.requests import Replay
from parlour_protocol.text.narrator import Narrator
from parlour_protocol.text.table_state import told_apart
from parlour_protocol.wording import printable


@frozen
class _Source:
    game: str
    players: Sequence[str]
    running: RunningGame
    """The game before its first move."""
    log: Iterable[Entry]


@frozen
class Replays:
    _store: Store
    _registry: GameRegistry
    _overruns: Overruns
    _records: Records

    def replay(self, session: Session, request: Replay) -> InPieces[Positions]:
        try:
            if request.table and request.record is None:
                source = self._of_table(session, request.table)
            elif request.record and request.table is None:
                source = self._of_record(session, request.record)
            else:
                raise Refusal("bad_request", "Give either `table` or `record`.")
            return (yield from self._positions(session, request, source))
        except InvalidRecord as error:
            raise Refusal("bad_request", f"`record` cannot be replayed. {error}") from None

    def _of_table(self, session: Session, id: str) -> _Source:
        details = self._records.finished_details(session, id)
        game, running = self._records.start_again(details)
        return _Source(game, details.original_names, running, self._store.logs.read(id))

    def _of_record(self, session: Session, record: Record) -> _Source:
        game = rules_of(record, self._registry)
        self._overruns.check(self._registry[game].name, session)
        if None in record.players:
            raise InvalidRecord("Its game never started.")
        running = start_game(record, self._registry)
        players = [printable((name or "")[:100]) or "?" for name in record.players]
        return _Source(game, players, running, checked_log(record, running))

    def _positions(self, session: Session, request: Replay, source: _Source) -> InPieces[Positions]:
        """The whole log is played, to learn its length and, in a record, that it is sound."""
        running, wanted = source.running, range(request.start, request.start + request.count)
        narrator = Narrator(running.id, self._registry[source.game], source.players)
        positions: list[Any] = []

        def note(index: int, entry: Entry | None, events: Sequence[Event]) -> None:
            words = narrator.words(events) if index < wanted.stop else []
            if index in wanted:
                encoded = dumps(_position(source, index, entry, events, words))
                self._records.count_bytes(session, len(encoded), "Ask for a smaller `count`.")
                positions.append(orjson.Fragment(encoded))

        def play(index: int, entry: Entry) -> None:
            note(index, entry, [*_causes(entry), *running.enter(entry)])

        note(0, None, running.opening)
        played = yield from in_pieces(map(play, count(1), source.log))
        return Positions(source.game, told_apart(source.players), len(played), positions)


def _position(
    source: _Source, index: int, entry: Entry | None, events: Sequence[Event], words: list[str]
) -> Position:
    running, game = source.running, source.running.game
    pushes: list[Any] = [
        orjson.Fragment(encode(TableEvent(running.id, source.game, event)).rstrip())
        for event in events
    ]
    views = [game.view(seat) for seat in range(game.seats)]
    return Position(index, views, game.view(None), sorted(running.turns), entry, pushes, words)


def _causes(entry: Entry) -> list[Event]:
    """What the table was told before the game's own events."""
    if entry.seat is not None and entry.cause == "timeout":
        return [TimedOut(entry.seat)]
    if entry.seat is not None and entry.cause in ("resign", "hand_over"):
        return [Resigned(entry.seat)]
    return []
