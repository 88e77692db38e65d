"""Random decisions for a CPU second, from Python, each with an observation and its legal actions.

python benchmarks/batch_speed.py

The contestants take turns, so that a busy machine slows all of them alike. OpenSpiel's hearts has
its own default options, in which, as in Parlour's, a pass is three decisions.
"""

import argparse
from collections.abc import Callable
from random import Random
from statistics import median
from time import process_time

import pyspiel
from open_spiel.python.observation import make_observation

from parlour import envs

Play = Callable[[], tuple[int, float]]
"""Makes some decisions, and returns their number and their CPU time."""

RUNS = 7
PEER = "OpenSpiel's hearts"


def open_spiel_hearts() -> Play:
    """Plays one deal at each call. Its shuffling is not timed, though Parlour's is."""
    game, luck = pyspiel.load_game("hearts"), Random(0)
    observer = make_observation(game, pyspiel.IIGObservationType(perfect_recall=True))

    def play() -> tuple[int, float]:
        state, decisions = game.new_initial_state(), 0
        while state.is_chance_node():
            state.apply_action(luck.choice(state.legal_actions()))
        start = process_time()
        while not state.is_terminal():
            observer.set_from(state, state.current_player())
            state.apply_action(luck.choice(state.legal_actions()))
            decisions += 1
        return decisions, process_time() - start

    return play


def parlour_batch(name: str, n: int, **options: object) -> Play:
    env = envs.batch(name, n, **options)
    env.reset()

    def play() -> tuple[int, float]:
        start = process_time()
        for _ in range(16):
            env.step(env.random_actions())
        return 16 * n, process_time() - start

    play()  # The first step compiles.
    return play


def rate(play: Play, seconds: float) -> float:
    decisions = spent = 0.0
    while spent < seconds:
        more, time = play()
        decisions, spent = decisions + more, spent + time
    return decisions / spent


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures parlour.envs.batch beside OpenSpiel.")
    parser.add_argument("--seconds", type=float, default=0.3, help="of CPU, for each run")
    seconds = parser.parse_args().seconds
    contestants = {
        PEER: open_spiel_hearts(),
        "hearts, 1,024 games": parlour_batch("hearts", 1024),
        "hearts, 64 games": parlour_batch("hearts", 64),
        "hearts, 1,024, policy": parlour_batch("hearts", 1024, observer="policy"),
        "cribbage, 1,024 games": parlour_batch("cribbage", 1024),
        **{name: parlour_batch(name, 16) for name in ("pairs", "gambler", "chessguess")},
    }
    runs = [{name: rate(play, seconds) for name, play in contestants.items()} for _ in range(RUNS)]
    print(f"The median of {RUNS} runs, and the ratio to OpenSpiel in the same run, with its range")
    for name in contestants:
        ratios = [run[name] / run[PEER] for run in runs]
        speed, spread = median(run[name] for run in runs), f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"{name:<22} {speed:>10,.0f} {median(ratios):6.2f} ({spread})")


if __name__ == "__main__":
    main()
