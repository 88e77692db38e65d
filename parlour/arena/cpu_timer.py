"""Measures the CPU time of an `exec:` program. Wall time would overstate it on a busy machine."""

import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


class ProcessCpuTimer:
    """Call it for the CPU seconds used so far by a process and its descendants.

    Descendants count because a launcher script often starts the real bot as a child. Only those
    that exist when the timer is created are counted. On systems other than Linux it gives wall
    time.
    """

    def __init__(self, pid: int) -> None:
        self.pid = pid
        # This is how Linux's clock_getcpuclockid computes a clock id. Python has no binding for it.
        self._clocks = [~member << 3 | 2 for member in _process_tree(pid)]

    def __call__(self) -> float:
        if sys.platform != "linux":
            return time.monotonic()
        seconds = 0.0
        for clock in self._clocks:
            with suppress(OSError):
                seconds += time.clock_gettime(clock)
        return seconds


def _process_tree(pid: int) -> Iterator[int]:
    yield pid
    with suppress(OSError):
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from _process_tree(int(child))
