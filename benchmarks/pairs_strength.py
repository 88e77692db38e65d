"""The share of shuffled deals that a house player wins at pairs.

    python benchmarks/pairs_strength.py expert --games 2000

It is given twice: as counted, and with the luck of the cards taken out. A draw's luck is how good
the expert's network thinks the position is after it, less the mean of that over every draw that
could have come. That averages exactly zero whether or not the network is right, so taking it from
each result leaves the estimate unbiased, and narrows the interval. The deal's luck is taken out in
the same way, but its mean is estimated from many other deals, and the interval allows for that.
"""

import argparse
from collections.abc import Callable, Sequence
from itertools import islice
from random import Random
from statistics import NormalDist, fmean, variance
from time import process_time
from typing import Any

from parlour.installed_games import installed_games
from parlour_bots.pairs.expert import chance_with, warm_up
from parlour_engine.games.pairs.grid import PLACES, closed_up, pair_in, touching_pairs
from parlour_engine.running_game import GameConfig, RunningGame
from parlour_protocol.cards import PACK
from parlour_protocol.games.pairs import PairsOptions, PairsView
from parlour_protocol.pushes import Prompt

# Evaluating a deal is far cheaper than playing it.
DEALS_FOR_EACH_GAME = 15


def estimated_chance(view: PairsView) -> float:
    replies = (closed_up(view.grid, pair) for pair in touching_pairs(view.grid))
    return max((chance_with(kept, view, draws=0) for kept in replies), default=0)


def chances_of_random_deals(number: int, seed: str) -> list[float]:
    rng = Random(seed)
    grids = filter(touching_pairs, iter(lambda: rng.sample(PACK, PLACES), []))
    views = (PairsView(PairsOptions(), "play", grid, len(PACK) - PLACES, ()) for grid in grids)
    return list(map(estimated_chance, islice(views, number)))


def luck_of_the_draw(before: PairsView, action: str, after: PairsView) -> float:
    if before.stock <= 1:
        return 0
    return estimated_chance(after) - chance_with(
        closed_up(before.grid, pair_in(action)), before, draws=1
    )


def play(seed: str, decide: Callable[[Prompt[Any]], str], times: list[float]) -> tuple[int, float]:
    """Whether the game was won, and its luck. Adds the CPU seconds of each choice to `times`."""
    table = RunningGame("bench", installed_games(), GameConfig("pairs", 1, seed))
    luck = estimated_chance(table.game.view(0))
    while table.outcome is None:
        prompt, before, began = table.prompt(0), table.game.view(0), process_time()
        action = decide(prompt)
        if len(prompt.legal) > 1:
            times.append(process_time() - began)
        table.act(0, action)
        luck += luck_of_the_draw(before, action, table.game.view(0))
    return len(table.outcome.winners), luck


def mean_with_interval(*samples: Sequence[float]) -> str:
    """The sum of the means of independent samples."""
    error = sum(variance(sample) / len(sample) for sample in samples) ** 0.5
    return f"{sum(map(fmean, samples)):.2%} ± {100 * NormalDist().inv_cdf(0.975) * error:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures a house player at pairs.")
    parser.add_argument("bot", choices=["beginner", "tyro", "expert"])
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", default="report")
    arguments = parser.parse_args()
    decide = installed_games()["pairs"].bot(arguments.bot).decide
    warm_up()
    times: list[float] = []
    games = [play(f"{arguments.seed} {n}", decide, times) for n in range(arguments.games)]
    deals = chances_of_random_deals(DEALS_FOR_EACH_GAME * len(games), arguments.seed)
    print(f"{arguments.bot}, {len(games):,} games, with 95% intervals")
    print(f"won:              {mean_with_interval([won for won, _ in games])}")
    print(f"won, less luck:   {mean_with_interval([won - luck for won, luck in games], deals)}")
    print(f"ms for a choice:  {1000 * fmean(times):.2f} mean, {1000 * max(times):.0f} worst")


if __name__ == "__main__":
    main()
