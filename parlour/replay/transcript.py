"""Turns a verified record into text, move by move, with every hand shown."""

from collections.abc import Iterable, Iterator

from parlour_engine.record_verification import rules_of, start_game
from parlour_protocol.events import Event, PrivateEvent
from parlour_protocol.records import Entry, Record
from parlour_protocol.registry import GameRegistry
from parlour_protocol.settings import Settings
from parlour_protocol.text.layout import columns, wrapped
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.table_state import told_apart
from parlour_protocol.wording import listed, printable


class Transcript:
    def __init__(self, record: Record, registry: GameRegistry) -> None:
        self._record = record
        self._running = start_game(record, registry)
        self._game = self._running.game
        self._names = told_apart([printable(name or "") for name in record.players])
        self._scene = Scene(self._names, (), Settings())
        self._renderer = registry[rules_of(record, registry)].text(self._scene)

    def lines(self) -> Iterator[str]:
        for passage in self._passages():
            for line in passage.split("\n"):
                yield from wrapped(line)

    def _passages(self) -> Iterator[str]:
        record, game = self._record, self._game
        yield f"{game.spec.title} at table {printable(record.table)}: {listed(self._names)}."
        yield from self._narration(self._running.opening)
        for index, entry in enumerate(record.log):
            # In a solitaire, show the board before each move. The opening has shown the first.
            if game.seats == 1 and index and entry.action:
                yield f"\n{self._renderer.table(game.view(0), None)}\n"
            yield self._describe_entry(entry, record.stand_in_at(index))
            yield from self._narration(self._running.enter(entry))
        if ending := self._renderer.ending(game.detail(), game.scores()):
            yield f"\n{ending}"
        scores = zip(self._names, game.scores(), strict=True)
        winners = listed(self._names[seat] for seat in record.result.winners)
        verdict = f"won by {winners}" if winners else "there is no winner"
        verdict += ", assisted by hints" * record.assisted
        yield f"\nGame over: {verdict}.\n{columns(scores, '<>')}\n"

    def _describe_entry(self, entry: Entry, stand_in: str | None) -> str:
        if entry.seat is None:
            return "The game is abandoned."
        name = self._names[entry.seat]
        if entry.action is None:
            suffix = ", and the house plays on" if entry.cause == "hand_over" else ""
            return f"{name} (seat {entry.seat}) resigns{suffix}."
        hand = self._hand(entry.seat)
        note = " (out of time)" if entry.cause == "timeout" else ""
        note += f" (played by {printable(stand_in)})" if stand_in else ""
        return f"{name}{f' [{hand}]' if hand else ''}> {entry.action}{note}"

    def _narration(self, events: Iterable[Event]) -> Iterator[str]:
        cards_moved = False
        for event in events:
            if isinstance(event, PrivateEvent):
                cards_moved = True
            else:
                yield from (
                    beat.text for beat in self._renderer.narrate(event) if not beat.fleeting
                )
        if cards_moved:
            yield columns((name, self._hand(seat)) for seat, name in enumerate(self._names)) + "\n"

    def _hand(self, seat: int) -> str:
        return self._renderer.hand(self._game.view(seat), seat)
