"""What is kept on disk: one SQLite database, in a folder that one server locks.

No SQL leaves this package. The lobby reads and writes through `players`, `tables` and `logs`, and
sees its own writes at once. After each request it calls `keep_changes` or `undo_changes`. A write
raises an `unavailable` Refusal while the disk is low.

`commit` is the only call that waits for the disk. The server makes it between rounds of requests,
and sends nothing until it has returned.
"""

from pathlib import Path

from parlour_engine.store.database import Database, low_disk
from parlour_engine.store.files import StoreError, back_up
from parlour_engine.store.move_logs import MoveLogs
from parlour_engine.store.players import Players
from parlour_engine.store.tables import Tables

__all__ = ["Store", "StoreError", "back_up"]


class Store:
    def __init__(self, folder: Path, free_bytes: int = 0) -> None:
        """Raises StoreError if the folder cannot be used."""
        self._database = Database(folder, free_bytes)
        self.players = Players(self._database)
        self.tables = Tables(self._database)
        self.logs = MoveLogs(self._database)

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
