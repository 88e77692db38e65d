"""Measures how far each move is behind the one that the search chose.

The move that wins a noisy search has had more than its share of luck, so the search's own figures
would make every other move look worse than it is. The trials use a fresh sample of deals.
"""

from collections.abc import Sequence
from functools import cached_property
from math import hypot
from statistics import median
from typing import Self

import numpy as np
from attrs import evolve, frozen

from parlour_bots.hearts import tyro
from parlour_bots.hearts.bitboards import Deals, cards_in, to_bitboard
from parlour_bots.hearts.deal_sampling import sample_deals
from parlour_bots.hearts.evaluation import Floats, PlayoutResults
from parlour_bots.hearts.search import best_move, card_dislikes, results_of
from parlour_bots.luck import seed_for
from parlour_protocol.costs import is_clear
from parlour_protocol.games.hearts import HeartsView
from parlour_protocol.pushes import Prompt

DEALS = 800
"""How many the costs are measured in, at full effort."""
# There are 286 passes. They are tried in this share of the deals, and then the best so many go on.
_ROUNDS = ((0.03, 40), (0.2, 6))
_FEWEST_DEALS = 8


@frozen
class Cost:
    mean: float
    noise: float
    """The standard error of the mean."""
    is_rough: bool = False

    @classmethod
    def of(cls, gaps: Floats, is_rough: bool = False) -> Self:
        return cls(float(gaps.mean()), float(gaps.std() / len(gaps) ** 0.5), is_rough)

    def at_least(self, least: float) -> Self:
        """A mean that has to be moved is that much less certain."""
        shift = max(0, least - self.mean)
        return evolve(self, mean=self.mean + shift, noise=hypot(self.noise, shift))


class Trials:
    def __init__(self, prompt: Prompt[HeartsView], effort: float) -> None:
        self.view, self.seat, self._seed = prompt.view, prompt.seat, seed_for(prompt)
        self.best = best_move(self.view, self.seat, self._seed, effort)
        self._deals = self._sample(1, round(effort * DEALS))
        self.moves = {action: to_bitboard(action.split()[1:]) for action in prompt.legal}
        """By action. Of cards that are as good as each other, the lowest stands for all."""
        if self.view.phase != "pass":
            distinct = card_dislikes(self.view, self.seat)
            for action, card in self.moves.items():
                self.moves[action] = max(each for each in distinct if each <= card)
        self.novice = self.moves[tyro.decide(prompt)]
        """The move that a learner is likely to think of."""
        self._results: dict[int, PlayoutResults] = {}

    def results(self, move: int) -> PlayoutResults:
        if move not in self._results:
            self._results[move] = results_of(move, self._deals, self.view, self.seat)
        return self._results[move]

    def gap(self, move: int) -> Floats:
        """How much worse than the best the move did, in each of the deals."""
        return self.results(move).cost - self.results(self.best).cost

    def rough_costs(self, moves: Sequence[int], share: float = 0) -> dict[int, Cost]:
        """From a few other deals, so that a move which was lucky in them is measured afresh."""
        deals = self._sample(2, max(_FEWEST_DEALS, int(share * len(self._deals))))
        costs = {m: results_of(m, deals, self.view, self.seat).cost for m in {self.best, *moves}}
        return {move: Cost.of(costs[move] - costs[self.best], is_rough=True) for move in moves}

    @cached_property
    def all_costs(self) -> dict[int, Cost]:
        """Of every move. A pass that starts badly gets only a rough one."""
        others = [move for move in dict.fromkeys(self.moves.values()) if move != self.best]
        costs = self._narrow_down(others, _ROUNDS if self.view.phase == "pass" else ())
        return costs | {self.best: Cost(0, 0)}

    def runners_up(self) -> list[int]:
        """The other moves that were tried in all of the fresh deals, the least costly first."""
        costs = self.all_costs
        in_full = (move for move in costs if move != self.best and not costs[move].is_rough)
        return sorted(in_full, key=lambda move: costs[move].mean)

    def best_swaps(self, ranked: Sequence[int]) -> list[int]:
        """For each card of the best pass, the first of these that passes another in its place."""
        pairs = (self.best & ~to_bitboard([card]) for card in cards_in(self.best))
        return [next(move for move in ranked if move & self.best == pair) for pair in pairs]

    def _narrow_down(
        self, moves: Sequence[int], rounds: Sequence[tuple[float, int]]
    ) -> dict[int, Cost]:
        if not rounds:
            return {move: Cost.of(self.gap(move)) for move in moves}
        (share, survivors), *later = rounds
        costs = self.rough_costs(moves, share)
        ranked = sorted(moves, key=lambda move: costs[move].mean)
        going_on = {*ranked[:survivors], *self.best_swaps(ranked), self.novice} - {self.best}
        closer = self._narrow_down(sorted(going_on), later)
        # A pass that was dropped may have been lucky too. It is no better than most that beat it.
        least = median(closer[move].mean for move in ranked[:survivors])
        return {move: cost.at_least(least) for move, cost in costs.items()} | closer

    def _sample(self, stream: int, count: int) -> Deals:
        return sample_deals(self.view, self.seat, count, np.random.default_rng(self._seed + stream))


def is_clear_gap(gaps: Floats) -> bool:
    cost = Cost.of(gaps)
    return is_clear(cost.mean, cost.noise)
