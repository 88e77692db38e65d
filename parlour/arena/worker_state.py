"""A worker's current state, in shared memory that its parent can read even after the worker dies.

It holds which bot is running, that bot's deadline, and the steps of the current game. The parent
uses it to notice a hang, to find the bot that caused a crash, and to continue the game in another
worker.
"""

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


class WorkerState:
    def __init__(self, descriptor: int) -> None:
        os.ftruncate(descriptor, _SIZE)
        self._memory = mmap.mmap(descriptor, _SIZE)
        # Each header field is one aligned word, so the reader never sees a partial write.
        self._header = memoryview(self._memory)[:_HEADER].cast("d")
        self.clear()

    def clear(self) -> None:
        self.end_call()
        self._header[_END] = _HEADER

    def begin_call(self, bot: int, seconds: float | None) -> None:
        """Records that the bot's code is about to run, for at most this many seconds."""
        self._header[_BOT] = bot
        self._header[_DEADLINE] = math.inf if seconds is None else time.monotonic() + seconds

    def end_call(self) -> None:
        self._header[_DEADLINE] = math.inf
        self._header[_BOT] = _NOBODY

    def append(self, step: Step) -> None:
        data = marshal.dumps(step[:] if isinstance(step, Move) else asdict(step))
        start = int(self._header[_END])
        self._memory[start : start + len(data)] = data
        self._header[_END] = start + len(data)

    def is_overdue(self) -> bool:
        return time.monotonic() > self._header[_DEADLINE]

    def running_bot(self) -> int | None:
        """The bot whose code is running, if any."""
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
