"""python -m benchmarks.load [NAME...]"""

import gc
import sys

from benchmarks.load import budgets, cpu_per_move, endurance, experts, gateway, latency
from parlour_engine.server.sockets import allow_open_files

BENCHMARKS = {
    "cost": cpu_per_move.run,
    "lone": latency.lone,
    "crowded": latency.crowded,
    "house": latency.house,
    "experts": experts.run,
    "neighbours": latency.neighbours,
    "gateway": gateway.sockets,
    "first-load": gateway.first_load,
    "requests": budgets.requests,
    "abuses": budgets.abuses,
    "history": endurance.history,
    "soak": endurance.soak,
}

if __name__ == "__main__":
    names = sys.argv[1:] or list(BENCHMARKS)
    if not set(names) <= BENCHMARKS.keys():
        sys.exit(f"Choose from: {' '.join(BENCHMARKS)}")
    allow_open_files(10_000)
    # The load's own pauses would be counted as the server's.
    gc.disable()
    for name in names:
        print(f"== {name}", flush=True)
        for line in BENCHMARKS[name]():
            print(line, flush=True)
