"""What `expert` loses at hearts when it searches less.

    python benchmarks/hearts_effort.py [--deals N] [--mix SHARE SHARE SHARE SHARE]...

`expert` plays one seat of each deal with its full search, against its own policy. At each decision
it is also asked at every lower effort. Where that gives another move, both moves are played out in
deals that no search has seen, and the difference is that effort's loss. This needs far fewer deals
than playing matches would. A mix is the share of moves at each effort, as the `experts` load
benchmark prints it.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import NormalDist, fmean, stdev

import numpy as np

from parlour.installed_games import installed_games
from parlour_bots.hearts import expert
from parlour_bots.hearts.bitboards import to_bitboard
from parlour_bots.hearts.deal_sampling import sample_deals
from parlour_bots.hearts.search import results_of
from parlour_bots.hearts.trials import DEALS
from parlour_bots.house.effort import EFFORTS
from parlour_bots.luck import seed_for
from parlour_engine.running_game import GameConfig, RunningGame


def losses_in_deal(number: int, seconds: dict[float, list[float]]) -> dict[float, float]:
    """The points that each effort loses. The time of each decision is added to `seconds`."""
    config = GameConfig("hearts", 4, f"effort {number}", {"hands": 1})
    running, losses = RunningGame("effort", installed_games(), config), dict.fromkeys(EFFORTS, 0.0)
    while running.turns:
        prompt = running.prompt(min(running.turns))
        if prompt.seat != number % 4 or len(prompt.legal) == 1:
            running.act(prompt.seat, expert.decide_with_effort(prompt, 0))
            continue
        actions = {}
        for effort in EFFORTS:
            start = time.process_time()
            actions[effort] = expert.decide_with_effort(prompt, effort)
            seconds[effort].append(time.process_time() - start)
        if len(different := set(actions.values())) > 1:
            view, seat, rng = prompt.view, prompt.seat, np.random.default_rng(seed_for(prompt) + 1)
            deals = sample_deals(view, seat, DEALS, rng)
            results = {
                a: results_of(to_bitboard(a.split()[1:]), deals, view, seat) for a in different
            }
            points = {a: result.points[:, prompt.seat].mean() for a, result in results.items()}
            for effort, action in actions.items():
                losses[effort] += points[action] - points[actions[1]]
        running.act(prompt.seat, actions[1])
    return losses


def report(
    deals: Sequence[Mapping[float, float]],
    seconds: Mapping[float, Sequence[float]],
    mixes: Sequence[Sequence[float]],
) -> Iterator[str]:
    def loss(shares: Sequence[float]) -> str:
        points = [fmean([deal[effort] for effort in EFFORTS], shares) for deal in deals]
        error = NormalDist().inv_cdf(0.975) * stdev(points) / len(points) ** 0.5
        return f"loses {fmean(points):.2f} ± {error:.2f} points a deal"

    yield f"{len(deals):,} deals, with 95% intervals"
    for effort in EFFORTS:
        alone = [each == effort for each in EFFORTS]
        yield f"effort {effort:g}: {1000 * fmean(seconds[effort]):.1f} ms a choice, {loss(alone)}"
    for mix in mixes:
        yield f"mix {mix}: {loss(mix)}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures what less search costs at hearts.")
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--mix", type=float, nargs=len(EFFORTS), action="append", default=[])
    arguments = parser.parse_args()
    expert.warm_up()
    seconds = defaultdict[float, list[float]](list)
    deals = [losses_in_deal(number, seconds) for number in range(arguments.deals)]
    print(*report(deals, seconds, arguments.mix), sep="\n")


if __name__ == "__main__":
    main()
