"""The entry point of the house's processes, which hands each of them the installed games.

`parlour serve` runs this module to start the house. The house runs it again, with `--worker`, for
each process in which a bot searches or compiles.
"""

import os
import sys
from typing import BinaryIO

from parlour.built_in_games import BUILT_IN_GAMES
from parlour.garbage_collection import collect_less_often
from parlour.installed_games import installed_games

# -P keeps the working folder, which may hold any file, off the import path.
WORKER_COMMAND = [sys.executable, "-P", "-m", "parlour.house_main", "--worker"]


def _take_standard_output() -> BinaryIO:
    """The pipe to the parent. Whatever a bot or a library prints from now on goes to the log."""
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return pipe


def main() -> None:
    collect_less_often()
    pipe = _take_standard_output()
    # Each process imports only its own code: a worker, for one, has no use for trio.
    if "--worker" in sys.argv:
        from parlour_bots.house import worker_process

        worker_process.run(installed_games, pipe, background="--background" in sys.argv)
    else:
        from parlour_bots.house import process

        # The settings are read first. If an installed game is broken, the server says so and
        # sends none, which keeps the house from reporting the same failure again.
        settings = process.read_settings()
        built_in = [game.name for game in BUILT_IN_GAMES]
        process.run(settings, installed_games(), built_in, WORKER_COMMAND, pipe)


if __name__ == "__main__":
    main()
