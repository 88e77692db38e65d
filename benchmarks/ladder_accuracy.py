"""How well the ladder ranks bots of known strengths, with its own pairing, totals and fit.

Only the games are simulated: each seat draws a performance around its strength, and the best
finishes first. The fit is made again after ten games, or a tenth more if that is longer.

    python benchmarks/ladder_accuracy.py [RUNS]
"""

import sys
import time
from math import exp, log
from random import Random
from statistics import fmean, stdev

import numpy as np
from attrs import frozen
from scipy.stats import spearmanr

from parlour.ladder_fit.ratings import rate
from parlour_engine.ladder.fit_messages import FitJob, Rated
from parlour_engine.ladder.head_to_head import Finisher, head_to_heads
from parlour_engine.ladder.pairing import Estimate, choose_lineup
from parlour_engine.rating_model import POINTS_PER_LOG_ODDS

RUNS = int(sys.argv[1]) if len(sys.argv) > 1 else 60
BOTS, MEAN_RATING = 30, 1600
HOUSE_RATINGS = 1100, 1500, 1900
HOUSE = range(BOTS, BOTS + 3)
TYRO = HOUSE[1]
FEWEST_GAMES_BETWEEN_FITS = 10
CHECKED_AT = 300, 1000
NEWCOMER_MARGIN = 200


@frozen
class Field:
    title: str
    seats: int
    spread: float
    """The standard deviation of the bots' ratings."""
    ties: float = 0
    """The share of games between two equals that are tied."""


FIELDS = (
    Field("2 seats, spread 150", 2, 150),
    Field("2 seats, spread 300", 2, 300),
    Field("2 seats, spread 300, ties", 2, 300, ties=0.5),
    Field("4 seats, spread 150", 4, 150),
    Field("4 seats, spread 300", 4, 300),
)


class SimulatedLadder:
    def __init__(self, field: Field, seed: int, at_random: bool) -> None:
        self.field, self.at_random, self.random = field, at_random, Random(seed)
        self.truth = [self.random.gauss(MEAN_RATING, field.spread) for _ in range(BOTS)]
        self.truth += HOUSE_RATINGS
        self.totals = np.zeros((len(self.truth), len(self.truth), 4), int)
        self.ratings: list[Rated] = []
        self.games = 0

    def play_and_fit(self, games: int) -> None:
        # With no estimates, no lineup is worth more than another.
        known = [] if self.at_random else self.ratings
        estimates = {id: Estimate(each.strength, each.variance) for id, each in enumerate(known)}
        for _ in range(games):
            lineup = choose_lineup(range(BOTS), HOUSE, self.field.seats, estimates, self.random)
            for entrant, opponent, *added in head_to_heads(self._finishers(lineup)):
                self.totals[entrant, opponent] += added
        self.games += games
        pairs = self.totals[:, :, 0].nonzero()
        job = FitJob(range(len(self.truth)), self.field.seats, TYRO, self.truth[TYRO])
        self.ratings = rate(job, np.column_stack([*pairs, self.totals[pairs]]).tolist())

    def _finishers(self, lineup: list[int]) -> list[Finisher]:
        """With Gumbel's distribution, each two seats' results follow the Bradley-Terry model."""
        ranks = [
            log(self.random.expovariate(1)) - self.truth[id] / POINTS_PER_LOG_ODDS for id in lineup
        ]
        if self.field.ties:
            # Ties take as much from the wins as from the losses, so the expected score is kept.
            lead = (self.truth[lineup[0]] - self.truth[lineup[1]]) / POINTS_PER_LOG_ODDS
            chance = 1 / (1 + exp(lead if ranks[1] < ranks[0] else -lead))
            if self.random.random() < self.field.ties * min(chance, 1 - chance) / chance:
                ranks = [0, 0]
        return list(map(Finisher, lineup, ranks))

    def correlation(self) -> float:
        return spearmanr(self.truth[:BOTS], [each.rating for each in self.ratings[:BOTS]])[0]

    def coverage(self) -> float:
        bots = zip(self.truth[:BOTS], self.ratings, strict=False)
        return fmean(each.low <= true <= each.high for true, each in bots)

    def games_to_place_a_newcomer(self) -> int:
        """A bot is replaced by a new one. Counts all the games until its interval is narrow."""
        self.truth[0] = self.random.gauss(MEAN_RATING, self.field.spread)
        self.totals[0], self.totals[:, 0], before = 0, 0, self.games
        self.play_and_fit(0)
        while self.ratings[0].high - self.ratings[0].rating > NEWCOMER_MARGIN:
            self.play_and_fit(games_to_next_fit(self.games - before))
        return self.games - before


def games_to_next_fit(played: int) -> int:
    return max(FEWEST_GAMES_BETWEEN_FITS, played // 10)


def mean_with_margin(values: list[float]) -> str:
    margin = 1.96 * stdev(values) / len(values) ** 0.5
    return f"{fmean(values):.1f} ± {margin:.1f}"


def run_once(ladder: SimulatedLadder) -> dict[str, float]:
    figures: dict[str, float] = {}
    ranked_at = None
    for games in CHECKED_AT:
        while ladder.games < games:
            ladder.play_and_fit(min(games_to_next_fit(ladder.games), games - ladder.games))
            if ranked_at is None and ladder.correlation() > 0.9:
                ranked_at = ladder.games
        figures[f"% held after {games}"] = 100 * ladder.coverage()
    figures[f"% correlation after {games}"] = 100 * ladder.correlation()
    while ranked_at is None:
        ladder.play_and_fit(games_to_next_fit(ladder.games))
        ranked_at = ladder.games if ladder.correlation() > 0.9 else None
    figures["games to pass 0.9"] = ranked_at
    figures["games for a newcomer"] = ladder.games_to_place_a_newcomer()
    return figures


def report_on(field: Field, at_random: bool) -> None:
    runs = [run_once(SimulatedLadder(field, seed, at_random)) for seed in range(RUNS)]
    print(f"{field.title}, {'random' if at_random else 'chosen'} lineups")
    for name in runs[0]:
        print(f"  {name:<26}{mean_with_margin([run[name] for run in runs])}", flush=True)


def time_the_largest_fit(size: int = 303, games_a_pair: int = 100) -> None:
    random = np.random.default_rng(1)
    strengths = random.normal(0, 1.5, size)
    rows = []
    for a in range(size):
        wins = random.binomial(games_a_pair, 1 / (1 + np.exp(strengths[:a] - strengths[a])))
        for b, net in enumerate((2 * wins - games_a_pair).tolist()):
            rows += [(a, b, games_a_pair, net, net, games_a_pair)]
            rows += [(b, a, games_a_pair, -net, -net, games_a_pair)]
    began = time.process_time()
    rate(FitJob(range(size), 2, 0, 1500), rows)
    games = len(rows) // 2 * games_a_pair
    print(f"A fit of {size} entrants and {games:,} games: {time.process_time() - began:.2f} s")


if __name__ == "__main__":
    time_the_largest_fit()
    for each in FIELDS:
        report_on(each, at_random=False)
        report_on(each, at_random=True)
