"""The server's time to create a table, for every game and each choice of each option.

A creation is reading the options, dealing, any redraws, and encoding the opening events and
prompts. The first of each kind is timed in a new process, in which nothing is cached.

    python benchmarks/table_creation.py [--tables 300]
"""

import argparse
import gc
import statistics
import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from time import process_time

from parlour.installed_games import installed_games
from parlour_engine.running_game import GameConfig, RunningGame
from parlour_protocol import codec
from parlour_protocol.fields import Json
from parlour_protocol.pushes import TableEvent
from parlour_protocol.registry import GameRegistry

LIMIT_MS = 10


def variants() -> Iterator[tuple[str, Mapping[str, Json]]]:
    for game, definition in installed_games().items():
        yield game, {}
        for name, option in definition.spec.info().options.items():
            values = (True, False) if isinstance(option.default, bool) else option.choices or ()
            yield from ((game, {name: value}) for value in values if value != option.default)


def milliseconds(
    registry: GameRegistry, game: str, options: Mapping[str, Json], seed: int
) -> float:
    seats = registry[game].spec.seats[1]
    began = process_time()
    table = RunningGame(
        "bench",
        registry,
        GameConfig(game, seats, f"creation {seed}", options),
    )
    for event in table.opening:
        codec.encode(TableEvent(table.id, game, event))
    for seat in table.turns:
        codec.encode(table.prompt(seat))
    return (process_time() - began) * 1000


def timings(game: str, options: Mapping[str, Json], tables: int) -> list[float]:
    # As the server does when it starts.
    registry = installed_games()
    _ = registry[game].rules
    gc.freeze()
    return [milliseconds(registry, game, options, seed) for seed in range(tables)]


def main() -> int:
    parser = argparse.ArgumentParser(description="Times the creation of tables.")
    parser.add_argument("--tables", type=int, default=300, help="of each variant")
    tables = max(2, parser.parse_args().tables)
    print(f"{'ms of CPU':36}{'first':>8}{'mean':>8}{'worst':>8}")
    slowest = 0.0
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for game, options in variants():
            first, *later = pool.submit(timings, game, options, tables).result()
            name = " ".join([game, *(f"{name}={value}" for name, value in options.items())])
            print(f"{name:36}{first:8.2f}{statistics.mean(later):8.2f}{max(later):8.2f}")
            slowest = max(slowest, first, *later)
    return int(slowest >= LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main())
