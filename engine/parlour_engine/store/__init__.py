"""What is kept on disk: one SQLite database, in a folder that one server locks.

The lobby reads and writes through one connection, inside one open transaction, which costs no wait.
`Store.commit` is the only call that waits for the disk. The server makes it between rounds of
requests, and sends nothing until it has returned.
"""

from pathlib import Path

from parlour_engine.store.database import Database
from parlour_engine.store.files import StoreError, back_up
from parlour_engine.store.logs import Logs
from parlour_engine.store.players import Players
from parlour_engine.store.tables import Tables

__all__ = ["Store", "StoreError", "back_up"]


class Store:
    def __init__(self, folder: Path, free_bytes: int = 0) -> None:
        """Raises StoreError if the folder cannot be used."""
        self._database = Database(folder, free_bytes)
        self.players = Players(self._database)
        self.tables = Tables(self._database)
        self.logs = Logs(self._database)

    def require_space(self) -> None:
        """To be called before a change. Raises an `unavailable` Refusal if the disk is low."""
        self._database.require_space()

    @property
    def has_space(self) -> bool:
        return self._database.has_space()

    @property
    def dirty(self) -> bool:
        return self.logs.dirty or self._database.dirty

    def commit(self) -> None:
        """Returns when every change is on disk. After a StoreError, nothing more may be sent."""
        self.logs.write_journal()
        self._database.commit()

    def close(self) -> None:
        """Drops whatever is not committed."""
        self._database.close()
