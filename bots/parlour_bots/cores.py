"""How many cores this process may use."""

import math
import os
from contextlib import suppress
from pathlib import Path


def usable_cores(root: Path = Path("/")) -> int:
    """Those that it may run on, or fewer if a container or a service has a quota of CPU time."""
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    with suppress(OSError):
        # With version 2 of control groups, the last line is `0::/the/group`.
        group = Path((root / "proc/self/cgroup").read_text().rpartition("::")[2].strip("/\n"))
        for each in (group, *group.parents):
            with suppress(OSError, ValueError):  # With no quota, the first word is `max`.
                quota, period = (root / "sys/fs/cgroup" / each / "cpu.max").read_text().split()
                cores = min(cores, math.ceil(int(quota) / int(period)))
    return cores
