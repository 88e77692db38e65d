"""Limits of the form "so many in so many seconds"."""

from bisect import bisect_right
from collections.abc import Hashable

from parlour_engine.rollback import UndoableDict, UndoLog
from parlour_protocol.errors import Refusal


class RateLimit:
    """A sliding window for each key. The uses of a request that fails are not counted."""

    def __init__(self, undo: UndoLog, most: int, seconds: float, message: str) -> None:
        self._most = most
        self._seconds = seconds
        self._message = message
        self._times = UndoableDict[Hashable, tuple[float, ...]](undo)

    def spend(self, key: Hashable, now: float, uses: int = 1) -> None:
        """Counts the uses, or raises a `limit` Refusal."""
        times = self._times.get(key, ())
        recent = times[bisect_right(times, now - self._seconds) :]
        if len(recent) + uses > self._most:
            raise Refusal("limit", self._message)
        self._times[key] = recent + (now,) * uses

    def refund(self, key: Hashable) -> None:
        self._times[key] = self._times.get(key, ())[:-1]

    def forget_idle(self, now: float) -> None:
        for key, times in list(self._times.items()):
            if not times or times[-1] <= now - self._seconds:
                self._times.discard(key)
