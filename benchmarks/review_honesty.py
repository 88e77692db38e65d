"""Whether the costs in a review agree with the results of the games.

    python benchmarks/review_honesty.py cribbage --games 400

Each bot plays the same seeds in the same seats, so that gaps are paired, as they are in the arena.
The other seats play as the values assume. If the values are right, the costs that a bot runs up in
a game add up, on average, to how far it finishes behind `expert`.

It also reports how many more games it takes to tell two bots apart by their results than by their
costs. For a close pair, `slipping` is `tyro` with one move in ten at random.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from statistics import fmean
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from parlour.installed_games import installed_games
from parlour_bots.luck import luck_for_turn
from parlour_bots.review import appraise
from parlour_engine.running_game import GameConfig, RunningGame
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameDefinition

Decide: TypeAlias = Callable[[Prompt[Any]], str]
Floats: TypeAlias = NDArray[np.float64]

_SLIPS = 0.1
_Z = 1.96
_RESAMPLES = 2000


def slipping(tyro: Decide, prompt: Prompt[Any]) -> str:
    luck = luck_for_turn(prompt)
    return luck.choice(prompt.legal) if luck.random() < _SLIPS else tyro(prompt)


def play(game: GameDefinition, bot: Decide, seed: str, number: int) -> tuple[float, float, int]:
    """The bot's result in the unit of the values, its summed costs, and its count of decisions."""
    seats, expert, is_hearts = game.spec.seats[0], game.bot("expert"), game.name == "hearts"
    # The playouts of hearts assume that the others follow the policy, with no search.
    rival = partial(expert.decide_with_effort, effort=0) if is_hearts else expert.decide
    config = GameConfig(game.name, seats, f"{seed} {number}", {"hands": 1} if is_hearts else {})
    table, seat, costs = RunningGame("bench", installed_games(), config), number % seats, []
    while table.outcome is None:
        prompt = table.prompt(min(table.turns))
        action = (bot if prompt.seat == seat else rival)(prompt)
        if prompt.seat == seat and len(prompt.legal) > 1:
            costs.append(appraise(game, prompt, action).cost)
        table.act(prompt.seat, action)
    scores, result = table.outcome.scores, 100.0 * (seat in table.outcome.winners)
    if game.rules.lowest_wins:
        result = (fmean(scores) if seats > 1 else 0) - scores[seat]
    return result, sum(costs), len(costs)


def interval(values: Floats) -> str:
    return f"{values.mean():.2f} +/- {_Z * values.std(ddof=1) / len(values) ** 0.5:.2f}"


def games_saved(by_result: Floats, by_cost: Floats) -> str:
    """To find one gap, the games needed are in proportion to the variance of its measure."""
    picks = np.random.default_rng(0).integers(len(by_cost), size=(_RESAMPLES, len(by_cost)))
    with np.errstate(all="ignore"):
        ratio = by_result.var() / by_cost.var()
        ratios = by_result[picks].var(axis=1) / by_cost[picks].var(axis=1)
        low, high = np.percentile(ratios, [2.5, 97.5])
    return f"{ratio:.1f} times as many games ({low:.1f} to {high:.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=list(installed_games()))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", default="report")
    args = parser.parse_args()

    game = installed_games()[args.game]
    bots = {level: game.bot(level).decide for level in ("expert", "tyro", "beginner")}
    bots["slipping"] = partial(slipping, bots["tyro"])
    results, costs, began = {}, {}, time.process_time()
    for name, bot in bots.items():
        games = np.array([play(game, bot, args.seed, number) for number in range(args.games)])
        results[name], costs[name], decisions = games.T
        print(
            f"{name}: result {interval(results[name])}, cost {interval(costs[name])} a game, "
            f"{costs[name].sum() / decisions.sum():.3f} a decision"
        )
    for better, worse in ("expert", "tyro"), ("expert", "beginner"), ("tyro", "slipping"):
        by_result, by_cost = results[better] - results[worse], costs[worse] - costs[better]
        print(
            f"{worse} behind {better}: by result {interval(by_result)}, by cost "
            f"{interval(by_cost)}, difference {interval(by_result - by_cost)}; "
            f"results need {games_saved(by_result, by_cost)}"
        )
    print(f"{time.process_time() - began:.0f} s of CPU")


if __name__ == "__main__":
    main()
