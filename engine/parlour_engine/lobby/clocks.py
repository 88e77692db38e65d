"""The clocks of open prompts."""

from parlour_engine.rollback import UndoableDict, UndoLog
from parlour_engine.table_details import TableDetails
from parlour_engine.timers import UndoableTimers

_Key = tuple[str, int]
"""A table and a seat."""


class Clocks:
    """A clock is set when its prompt is made, but runs only once the prompt has been sent."""

    def __init__(self, undo: UndoLog) -> None:
        self._waiting = UndoableDict[_Key, float](undo)
        self.running = UndoableTimers[_Key](undo)

    def restart(self, table: TableDetails, seat: int) -> float | None:
        """Returns the seconds that the seat has, or None if it is not on a clock."""
        if not (table.clock and table.occupant(seat).capabilities.plays_on_the_clock):
            return None
        self.running.cancel((table.id, seat))
        self._waiting[table.id, seat] = table.clock
        return table.clock

    def stop(self, table: str, seat: int) -> None:
        self.running.cancel((table, seat))
        self._waiting.discard((table, seat))

    def start_waiting(self, now: float) -> None:
        for key, seconds in list(self._waiting.items()):
            self.running.set(key, now + seconds)
            self._waiting.discard(key)

    def left(self, table: str, seat: int, now: float) -> float | None:
        deadline = self.running.deadlines.get((table, seat))
        if deadline is None:
            return self._waiting.get((table, seat))
        return round(max(0, deadline - now), 3)
