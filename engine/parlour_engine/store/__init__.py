"""What is kept on disk: an SQLite database in a folder that one server locks, or PostgreSQL.

No SQL leaves this package. The lobby reads and writes through the parts of `Store`, and
sees its own writes at once. After each request it calls `keep_changes` or `undo_changes`. A write
raises an `unavailable` Refusal while the disk is low.

`commit` is the only call that waits for the disk. The server makes it between rounds of requests,
and sends nothing until it has returned.
"""

from pathlib import Path

from parlour_engine.game_results import GameResult
from parlour_engine.store.database import Database, StoreError, low_disk
from parlour_engine.store.entrants import Entrants
from parlour_engine.store.files import back_up
from parlour_engine.store.ladder import Ladder
from parlour_engine.store.move_logs import MoveLogs
from parlour_engine.store.opponents import Opponents
from parlour_engine.store.players import Players
from parlour_engine.store.ratings import Ratings
from parlour_engine.store.results import Results
from parlour_engine.store.reviews import Reviews
from parlour_engine.store.sanctions import Sanctions
from parlour_engine.store.sqlite import SqliteDatabase
from parlour_engine.store.tables import Tables

__all__ = ["Store", "StoreError", "back_up"]


class Store:
    def __init__(self, place: Path | Database, free_bytes: int = 0) -> None:
        """A path is the data folder. Raises StoreError if it cannot be used."""
        self._database = SqliteDatabase(place, free_bytes) if isinstance(place, Path) else place
        self.name = self._database.name
        self.longest_idle = self._database.longest_idle
        """The most seconds that may pass before `dirty` is looked at again."""
        self.players = Players(self._database)
        self.tables = Tables(self._database)
        self.reviews = Reviews(self._database)
        self.logs = MoveLogs(self._database)
        self.opponents = Opponents(self._database)
        self.entrants = Entrants(self._database)
        self.results = Results(self._database, self.tables, self.opponents, self.entrants)
        self.ratings = Ratings(self._database, self.results)
        self.ladder = Ladder(self._database)
        self.sanctions = Sanctions(self._database)

    def has_used_id(self, id: str) -> bool:
        """Whether a table has this id, or had it and left a result."""
        return bool(self.tables.number(id)) or self.results.has_table(id)

    def void(self, result: GameResult) -> None:
        """Takes a result out of all that is derived from it. The ratings follow when rebuilt."""
        self.results.mark_void(result)
        if result.rated:
            self.ratings.start_rebuild()

    def delete_player(self, player: int) -> None:
        """Their results stay, under an id with no name, since others' ratings rest on them."""
        self.players.delete(player)
        self.opponents.forget(player)
        self.ratings.unlist(player)
        self.ladder.forget(player)
        self.sanctions.forget(player)
        self.entrants.forget(player)

    def require_space(self) -> None:
        """Raises the Refusal that a write would, for a request that has slow work to do first."""
        if not self.has_space:
            raise low_disk()

    @property
    def has_space(self) -> bool:
        return self._database.has_space()

    @property
    def dirty(self) -> bool:
        return self.logs.dirty or self._database.dirty

    def keep_changes(self) -> None:
        """Makes the changes so far part of the next commit, beyond the reach of `undo_changes`."""
        self._database.keep_changes()

    def undo_changes(self) -> None:
        """Reverses every change since the last `keep_changes` or `commit`."""
        self._database.undo_changes()

    def commit(self) -> None:
        """Returns when every change is on disk. After a StoreError, nothing more may be sent."""
        self._database.keep_changes()
        self.logs.write_batch()
        self._database.commit()

    def close(self) -> None:
        """Drops whatever is not committed."""
        self._database.close()
