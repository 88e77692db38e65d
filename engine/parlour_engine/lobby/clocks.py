"""The clocks of open prompts."""

from collections.abc import Iterator

from parlour_engine.timers import Timers

_Key = tuple[str, int]


class Clocks:
    """A clock is set when its prompt is made, but runs only once the prompt has been sent."""

    def __init__(self) -> None:
        self._set: dict[_Key, float] = {}
        self._running = Timers[_Key]()

    def set(self, table: str, seat: int, seconds: float) -> None:
        self._running.cancel((table, seat))
        self._set[table, seat] = seconds

    def stop(self, table: str, seat: int) -> None:
        self._running.cancel((table, seat))
        self._set.pop((table, seat), None)

    def start(self, now: float) -> None:
        for key, seconds in self._set.items():
            self._running.set(key, now + seconds)
        self._set.clear()

    def left(self, table: str, seat: int, now: float) -> float | None:
        deadline = self._running.deadlines.get((table, seat))
        return (
            self._set.get((table, seat)) if deadline is None else round(max(0, deadline - now), 3)
        )

    def earliest(self) -> float:
        return self._running.earliest()

    def run_out(self, now: float) -> Iterator[_Key]:
        return self._running.due(now)
