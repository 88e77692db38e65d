"""The entry point of the house's processes, which hands each of them the installed games.

`parlour serve` runs this module to start the house. The house runs it again, with `--worker`, for
each process in which `expert` searches or compiles.
"""

import sys

from parlour.installed_games import installed_games

# -P keeps the working folder, which may hold any file, off the import path.
WORKER_COMMAND = [sys.executable, "-P", "-m", "parlour.house_main", "--worker"]


def main() -> None:
    # Each process imports only its own code: a worker, for one, has no use for trio.
    if "--worker" in sys.argv:
        from parlour_bots.house import worker_process

        worker_process.run(installed_games(), background="--background" in sys.argv)
    else:
        from parlour_bots.house import process

        # The settings are read first. If an installed game is broken, the server says so and
        # sends none, which keeps the house from reporting the same failure again.
        settings = process.read_settings()
        process.run(settings, installed_games(), WORKER_COMMAND)


if __name__ == "__main__":
    main()
