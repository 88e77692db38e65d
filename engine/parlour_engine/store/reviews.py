"""The reviews that have been made, one for each table. A review is deleted with its table."""

import zlib
from typing import Any

import orjson

from parlour_engine.store.database import Database
from parlour_protocol.codec import dumps
from parlour_protocol.reviews import Review


class Reviews:
    def __init__(self, database: Database) -> None:
        self._database = database

    def fields(self, table: str) -> dict[str, Any] | None:
        """A `Review` as plain JSON, since a long one is too slow to check all at once."""
        stored = self._database.value("SELECT review FROM reviews WHERE id = ?", table)
        return orjson.loads(zlib.decompress(stored)) if stored else None

    def save(self, review: Review) -> None:
        """Does nothing if the table has been deleted meanwhile."""
        self._database.write(
            "INSERT INTO reviews SELECT id, ? FROM tables WHERE id = ? ON CONFLICT DO NOTHING",
            *(zlib.compress(dumps(review), 1), review.table),
        )

    def delete(self, table: str) -> None:
        self._database.write("DELETE FROM reviews WHERE id = ?", table)
