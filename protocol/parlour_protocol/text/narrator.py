"""Puts a table's events into sentences, for a client that draws its own pictures."""

from collections.abc import Iterable, Sequence

from parlour_protocol.events import Event, PrivateEvent, Said
from parlour_protocol.registry import GameDefinition
from parlour_protocol.settings import Settings
from parlour_protocol.text.table_state import TableState


class Narrator:
    """It speaks to the player of `seats`, or else to a watcher, in the text dialect's words."""

    def __init__(
        self,
        table: str,
        game: GameDefinition,
        players: Sequence[str | None],
        seats: Sequence[int] = (),
    ) -> None:
        self._state = TableState(table, game.spec, players, game.text)
        self._state.mine = list(seats)
        self._state.update_scene(Settings(suits="symbols"))
        self._seats = seats

    def catch_up(self, view: object) -> None:
        """For a narrator that begins in the middle of a game. A renderer learns as it draws."""
        self._state.renderer.table(view, None)

    def words(self, events: Iterable[Event]) -> list[str]:
        """Leaves out talk, which is the players' own words, and other seats' private events."""
        lines = (
            " ".join(line.split())
            for event in events
            if not isinstance(event, Said)
            if not isinstance(event, PrivateEvent) or event.seat in self._seats
            for beat in self._state.narrate(event)
            if not beat.fleeting
            for line in (beat.text if beat.words is None else beat.words).split("\n")
        )
        return [line for line in lines if line]
