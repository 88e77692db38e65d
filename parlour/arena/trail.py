"""What a worker is doing, in memory that its parent can read even after it has died."""

import marshal
import math
import mmap
import os
import time
from io import BytesIO

from attrs import asdict

from parlour.arena.results import Forfeit, Move, Step

# Room for a million moves. Pages that are never written cost nothing.
_SIZE = 2**27
_BOT, _DEADLINE, _END = range(3)
_HEADER = 3 * 8
_NOBODY = -1


class Trail:
    def __init__(self, descriptor: int) -> None:
        os.ftruncate(descriptor, _SIZE)
        self._memory = mmap.mmap(descriptor, _SIZE)
        # Each is one aligned word, so the reader never sees half of a write.
        self._header = memoryview(self._memory)[:_HEADER].cast("d")
        self.clear()

    def clear(self) -> None:
        self.leave()
        self._header[_END] = _HEADER

    def enter(self, bot: int, seconds: float | None) -> None:
        """The bot's own code is about to run, for at most this long."""
        self._header[_BOT] = bot
        self._header[_DEADLINE] = math.inf if seconds is None else time.monotonic() + seconds

    def leave(self) -> None:
        self._header[_DEADLINE] = math.inf
        self._header[_BOT] = _NOBODY

    def append(self, step: Step) -> None:
        data = marshal.dumps(step[:] if isinstance(step, Move) else asdict(step))
        start = int(self._header[_END])
        self._memory[start : start + len(data)] = data
        self._header[_END] = start + len(data)

    def is_overdue(self) -> bool:
        return time.monotonic() > self._header[_DEADLINE]

    def running(self) -> int | None:
        """The bot whose code is running."""
        bot = int(self._header[_BOT])
        return None if bot == _NOBODY else bot

    def steps(self) -> list[Step]:
        data = self._memory[_HEADER : int(self._header[_END])]
        stream = BytesIO(data)
        steps: list[Step] = []
        while stream.tell() < len(data):
            item = marshal.load(stream)
            steps.append(Move(*item) if isinstance(item, tuple) else Forfeit(**item))
        return steps
