"""Measures the CPU time and the memory that a bot's processes use. Both need Linux."""

import os
import re
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

_MB = 2**20


def cpu_seconds(pids: Sequence[int]) -> float:
    """The CPU time that these processes have used so far. On other systems it is wall time."""
    if sys.platform != "linux":
        return time.monotonic()
    seconds = 0.0
    for pid in pids:
        with suppress(OSError):
            # This is how Linux's clock_getcpuclockid computes a clock. Python has no binding.
            seconds += time.clock_gettime(~pid << 3 | 2)
    return seconds


def uses_more_than(megabytes: int, pids: Sequence[int], other_bytes: int) -> bool:
    """Whether these processes hold more memory than this, or one of them ever did."""
    room = megabytes * _MB - other_bytes
    peaks = [_bytes_in(pid, "status", "VmHWM") for pid in pids]
    if sum(peaks) <= room or max(peaks, default=0) > room:
        return sum(peaks) > room
    # This is slower, but it counts a page that several processes share only once.
    return sum(_bytes_in(pid, "smaps_rollup", "Pss") for pid in pids) > room


def bytes_in_files(pid: int, mounts: Sequence[str]) -> int:
    """The size of the files in some file systems, as that process sees them."""
    with suppress(OSError):
        systems = [os.statvfs(f"/proc/{pid}/root{mount}") for mount in mounts]
        return sum((each.f_blocks - each.f_bfree) * each.f_frsize for each in systems)
    return 0


def _bytes_in(pid: int, file: str, field: str) -> int:
    with suppress(OSError):
        text = Path(f"/proc/{pid}/{file}").read_text(errors="replace")
        if found := re.search(rf"(?m)^{field}:\s*(\d+) kB", text):
            return 1024 * int(found[1])
    return 0
