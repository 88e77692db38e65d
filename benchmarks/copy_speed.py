"""The CPU time of `copy()` in the middle of each built-in game, beside that of `deepcopy`.

python benchmarks/copy_speed.py
"""

import argparse
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from random import Random
from time import process_time
from timeit import repeat

from parlour.built_in_games import BUILT_IN_GAMES
from parlour.installed_games import installed_games
from parlour_engine.games.game import AnyGame
from parlour_engine.running_game import GameConfig, RunningGame

RUNS = 7


def half_played(name: str, seats: int) -> AnyGame:
    game = RunningGame("bench", installed_games(), GameConfig(name, seats, "report")).game
    luck, positions = Random(0), []
    while acting := game.to_act():
        positions.append(game.copy())
        game.apply(acting[0], luck.choice(game.legal(acting[0])))
    return positions[len(positions) // 2]


def microseconds(copy: Callable[[], object], copies: int) -> str:
    runs = repeat(copy, timer=process_time, repeat=RUNS, number=copies)
    least, *_, most = times = sorted(1e6 * seconds / copies for seconds in runs)
    return f"{times[RUNS // 2]:.1f} ({least:.1f} to {most:.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures the cost of copying a game.")
    parser.add_argument("--copies", type=int, default=1000)
    copies = parser.parse_args().copies
    print(f"µs of CPU: the median of {RUNS} runs, and their range")
    for definition in BUILT_IN_GAMES:
        game = half_played(definition.name, definition.spec.seats[0])
        slow, own = microseconds(partial(deepcopy, game), copies), microseconds(game.copy, copies)
        print(f"{definition.name:<11} deepcopy {slow:<26} copy {own}")


if __name__ == "__main__":
    main()
