"""The pace at which a child process that keeps dying is started again."""

from collections.abc import AsyncIterator

import trio

# The pause doubles between these, until a process lasts long enough to be called steady.
_SHORTEST_PAUSE, _LONGEST_PAUSE, _STEADY_SECONDS = 0.1, 30, 10


class Restarts(AsyncIterator[None]):
    """An endless loop, whose body runs the process once."""

    def __init__(self) -> None:
        self._pause = _SHORTEST_PAUSE
        self._started: float | None = None

    async def __anext__(self) -> None:
        if self._started is not None:
            if trio.current_time() - self._started > _STEADY_SECONDS:
                self._pause = _SHORTEST_PAUSE
            await trio.sleep(self._pause)
            self._pause = min(2 * self._pause, _LONGEST_PAUSE)
        self._started = trio.current_time()
