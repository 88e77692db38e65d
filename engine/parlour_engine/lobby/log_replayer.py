"""Rebuilding a table's game by replaying its log, a piece at a time."""

from collections.abc import Iterator
from time import perf_counter

from parlour_engine.lobby.held_tables import HeldTables
from parlour_engine.lobby.live_table import LiveTable
from parlour_engine.lobby.stored_games import game_at_start
from parlour_engine.running_game import RunningGame
from parlour_engine.store import Store
from parlour_engine.table_details import TableDetails
from parlour_protocol.registry import GameRegistry

# About two milliseconds of work, so that a long game holds nobody else up.
ENTRIES_AT_ONCE = 100
# A game that is not built in may be far slower, so a piece of its log also ends after this long.
_SECONDS = 0.005
_LARGE_SETUP_BYTES = 10_000


class LogReplayer:
    def __init__(self, store: Store, registry: GameRegistry, held: HeldTables) -> None:
        self._store = store
        self._registry = registry
        self._held = held

    def load_some(self, table: LiveTable) -> bool:
        """Replays the next piece of the log, and says whether the game is now loaded.

        The log cannot grow in the meantime, because every move needs the loaded game.
        """
        replay, table.replay = table.replay or self._replay(table.details), None
        table.loaded_game = next(replay)
        if table.loaded_game is None:
            table.replay = replay
        return table.loaded_game is not None

    def _replay(self, details: TableDetails) -> Iterator[RunningGame | None]:
        """Yields None after each piece, and at last the game."""
        if (game := self._held.name_of_rules(details)) is None:
            raise self._held.refusal(details)
        is_timed, began = self._registry[game].origin, perf_counter()
        running = game_at_start(self._store, self._registry, details, game)
        if details.setup_bytes > _LARGE_SETUP_BYTES:
            yield None
        for count, entry in enumerate(self._store.logs.read(details.id), start=1):
            running.enter(entry)
            if count % ENTRIES_AT_ONCE == 0 or (is_timed and perf_counter() > began + _SECONDS):
                yield None
                began = perf_counter()
        yield running
