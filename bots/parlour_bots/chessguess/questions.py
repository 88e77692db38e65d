"""The legal actions as questions: which is best, and what each would cost before the game ends."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from math import hypot, log2, nan

import numpy as np
from numpy.typing import NDArray

from parlour_bots.chessguess.candidates import Candidates
from parlour_bots.chessguess.planner import MISS, Planner, expected_gain

# All of `classic` is planned to the end. With more layouts, the rule of thumb does about as well.
_MAX_LAYOUTS_TO_PLAN = 120
# Trying more questions at each branch finds nothing better in `classic`. Its plans fit within the
# work allowed, which is about 50 ms; the long, thin plans of `hidden` may not.
_WIDTH = 16
_WORK_BUDGET = 10_000_000
# The plan that follows one given question gets this share of the work, since hundreds may be made.
_SHARE_FOR_EACH = 0.05
# What `expert` spends on each halving of the layouts, where it cannot plan. These are its mean
# scores, over the halvings that a new game needs.
_COST_OF_A_HALVING = {"classic": 0.48, "full": 0.44, "hidden": 0.57, "attacks": 0.57}
# A loss by the rule of thumb is about this far from the planned one, where both can be had.
_ERROR_WITHOUT_A_PLAN = 0.15


class Questions:
    def __init__(self, candidates: Candidates, legal: Sequence[str], effort: float) -> None:
        self.candidates, self._work = candidates, int(effort * _WORK_BUDGET)
        answers = candidates.answers(legal)
        is_guess = np.array([action.startswith("guess") for action in legal])
        self._free = list(compress(legal, is_guess & ~answers.any(axis=0)))
        informative = (answers != answers[0]).any(axis=0)
        self._actions = list(compress(legal, informative))
        self._answers, self._is_guess = answers[:, informative], is_guess[informative]
        is_small = candidates.share == 1 and len(candidates) <= _MAX_LAYOUTS_TO_PLAN
        self.is_planned = is_small and self._work > 0

    def best(self) -> str:
        return self._free[0] if self._free else self._actions[self._best_question[0]]

    def cost_to_finish(self, variant: str) -> float:
        """The queries and misses that are still to come, on average, with the best play."""
        if self.is_planned:
            return self._best_question[1] if self._actions else 0
        return _COST_OF_A_HALVING[variant] * log2(len(self.candidates) / self.candidates.share)

    def loss(self, action: str) -> tuple[float, float]:
        """How much more it would take to finish after this action, and the standard error."""
        if action in self._free:
            return 0, 0
        if action not in self._actions:
            return 1, 0  # Its answer is known already.
        question, (best, least) = self._actions.index(action), self._best_question
        if self.is_planned:
            return self._planner.cost_of(question, int(self._work * _SHARE_FOR_EACH)) - least, 0
        (price, halvings), (best_price, best_halvings) = map(self._by_layout, (question, best))
        # Its price, less what its answer would have cost at the best question's rate.
        rate = best_price.sum() / best_halvings.sum()
        losses = price - rate * halvings - (best_price - rate * best_halvings)
        sampling = losses.std() / len(losses) ** 0.5 if self.candidates.share < 1 else 0
        return float(losses.mean()), hypot(sampling, _ERROR_WITHOUT_A_PLAN)

    @cached_property
    def _planner(self) -> Planner:
        return Planner(self._answers, self._is_guess, _WIDTH)

    @cached_property
    def _best_question(self) -> tuple[int, float]:
        """With the mean cost of its plan, if there is one."""
        if self.is_planned:
            return self._planner.best(self._work)
        return int(expected_gain(self._answers, self._is_guess).argmax()), nan

    def _by_layout(self, question: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """What the question costs, and how many times its answer halves the layouts."""
        answers = self._answers[:, question]
        price = np.where(self._is_guess[question], answers == MISS, 1.0)
        return price, np.log2(len(answers) / np.bincount(answers)[answers])
