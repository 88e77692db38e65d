"""The CPU time of another program, which wall time would overstate on a busy machine."""

import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


class ProgramClock:
    """Counts a process, and the children that it has now: a launcher's child does the thinking."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        # What clock_getcpuclockid gives on Linux. Python has no binding for it.
        self._clocks = [~member << 3 | 2 for member in _family(pid)]

    def __call__(self) -> float:
        if sys.platform != "linux":
            return time.monotonic()
        seconds = 0.0
        for clock in self._clocks:
            with suppress(OSError):
                seconds += time.clock_gettime(clock)
        return seconds


def _family(pid: int) -> Iterator[int]:
    yield pid
    with suppress(OSError):
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from _family(int(child))
