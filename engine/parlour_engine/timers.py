"""A set of deadlines. Its owner supplies the time, and asks which of them are due."""

import heapq
from collections.abc import Hashable, Iterator
from itertools import count
from math import inf
from typing import Generic, TypeVar

from parlour_engine.rollback import UndoLog

K = TypeVar("K", bound=Hashable)


class Timers(Generic[K]):
    """At most one deadline for each key. A cancelled one is dropped when it tops the heap."""

    def __init__(self) -> None:
        self.deadlines: dict[K, float] = {}
        self._heap: list[tuple[float, int, K]] = []
        self._order = count()

    def set(self, key: K, deadline: float) -> None:
        if self.deadlines.get(key) == deadline:
            return
        self.deadlines[key] = deadline
        heapq.heappush(self._heap, (deadline, next(self._order), key))
        # Long clocks and quick moves would otherwise fill the heap with cancelled deadlines.
        if len(self._heap) > 2 * len(self.deadlines) + 100:
            self._heap = sorted((at, next(self._order), key) for key, at in self.deadlines.items())

    def cancel(self, key: K) -> None:
        self.deadlines.pop(key, None)

    def earliest(self) -> float:
        while self._heap:
            deadline, _, key = self._heap[0]
            if self.deadlines.get(key) == deadline:
                return deadline
            heapq.heappop(self._heap)
        return inf

    def due(self, now: float) -> Iterator[K]:
        """Takes out the keys whose time has come, earliest first."""
        while self.earliest() <= now:
            key = heapq.heappop(self._heap)[2]
            del self.deadlines[key]
            yield key


class UndoableTimers(Timers[K]):
    def __init__(self, undo: UndoLog) -> None:
        super().__init__()
        self._undo = undo

    def set(self, key: K, deadline: float) -> None:
        self._record(key)
        super().set(key, deadline)

    def cancel(self, key: K) -> None:
        self._record(key)
        super().cancel(key)

    def _record(self, key: K) -> None:
        if key in self.deadlines:
            self._undo.record(super().set, key, self.deadlines[key])
        else:
            self._undo.record(super().cancel, key)
