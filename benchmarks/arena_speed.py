"""Games of cribbage a second in the arena, between two bots that move at random.

The figures are for the whole command, start-up included. Run it on an idle machine.

    python benchmarks/arena_speed.py [GAMES]
"""

import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from parlour_bots.cores import usable_cores

BOT = "import random\ndef decide(prompt): return random.choice(prompt.legal)\n"


def cpu_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main(games: int = 3000) -> None:
    with TemporaryDirectory() as folder:
        bot = Path(folder, "quick.py")
        bot.write_text(BOT)
        arena = [sys.executable, "-m", "parlour", "arena", "cribbage", str(bot), str(bot)]
        for workers in sorted({1, min(2, usable_cores()), usable_cores()}):
            flags = [f"--games={games}", f"--workers={workers}", "--seed=speed"]
            wall, cpu = time.perf_counter(), cpu_time()
            subprocess.run([*arena, *flags], check=True, capture_output=True)
            wall, cpu = time.perf_counter() - wall, cpu_time() - cpu
            print(
                f"--workers {workers}: {games / wall:.0f} games a second, "
                f"{1000 * cpu / games:.1f} ms of CPU a game",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
