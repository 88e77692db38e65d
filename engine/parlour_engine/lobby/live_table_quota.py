"""The limits on how many tables are live, in all and for each address."""

from parlour_engine.config import Limits
from parlour_engine.lobby.live_table import LiveTable
from parlour_engine.rollback import UndoableDict, UndoLog
from parlour_protocol.errors import Refusal

# A setup of this size takes about as much memory as a table without one.
_SETUP_BYTES_A_TABLE = 4096
_IN_ALL = ""


class LiveTableQuota:
    def __init__(self, undo: UndoLog, limits: Limits) -> None:
        self._limits = limits
        self._used = UndoableDict[str, int](undo)

    def take(self, table: LiveTable) -> None:
        """Raises a `limit` Refusal if there is no room for the table."""
        address, weight = table.woken_from, _weight(table)
        if address and self._add(address, weight) > self._limits.live_tables_per_address:
            raise Refusal("limit", "Too many tables from your address are in play. Finish some.")
        if self._add(_IN_ALL, weight) > self._limits.live_tables:
            raise Refusal("limit", "The server has too many tables in play. Try again later.")

    def give_back(self, table: LiveTable) -> None:
        self._add(_IN_ALL, -_weight(table))
        if table.woken_from and not self._add(table.woken_from, -_weight(table)):
            self._used.discard(table.woken_from)

    def _add(self, key: str, weight: int) -> int:
        used = self._used[key] = self._used.get(key, 0) + weight
        return used


def _weight(table: LiveTable) -> int:
    return 1 + table.details.setup_bytes // _SETUP_BYTES_A_TABLE
