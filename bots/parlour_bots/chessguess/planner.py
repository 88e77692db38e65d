"""Choosing the question that will tell some layouts apart at the least cost.

A query and a guess are both questions. A query always costs one; a guess costs one only when its
answer is a miss. Once one layout is left, the rest is free. The planner builds whole trees of
questions, trying at each branch the few that look best by the rule of thumb in `expected_gain`.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from parlour_bots.jit import jit_cached

Answers: TypeAlias = NDArray[np.uint8]
"""For each layout and each question, the answer: a count, or for a guess 0 (right) or MISS."""
Numbers: TypeAlias = NDArray[np.int64]

MISS = 1
# A byte of one integer counts the layouts for each answer. A count of 7 or 8 is taken as 6, which
# leaves the sign alone, and can only hide a difference that a guess will still find.
_HIGHEST_ANSWER = 6
_MAX_LAYOUTS = 255
# In well-played games, halving the layouts costs about this much, whether 2 are left or 120.
_COST_OF_A_HALVING = 0.48
_LIKELY_COST = np.array(
    [_COST_OF_A_HALVING * n * np.log2(max(n, 1)) for n in range(_MAX_LAYOUTS + 1)]
)
# A question is dropped if it would lose even though its unplanned branches cost only this share.
_BEST_CASE = 0.9
# Finished plans are cached in this many slots. A new plan replaces the old one in its slot.
_CACHE_SLOTS = 1 << 17
# A plan is one integer: its cost times this, plus its first question.
_QUESTIONS = 512


def expected_gain(answers: Answers, is_guess: NDArray[np.bool_]) -> NDArray[np.float64]:
    """For each question, the cost that its answer should save, less the cost of asking it."""
    shares = np.array([(answers == answer).mean(axis=0) for answer in range(answers.max() + 1)])
    halvings = -(shares * np.log2(np.where(shares > 0, shares, 1))).sum(axis=0)
    gain: NDArray[np.float64] = _COST_OF_A_HALVING * halvings - np.where(is_guess, shares[MISS], 1)
    return gain


class Planner:
    """Tries `width` questions at each branch until a plan's work is spent, and then only one."""

    def __init__(self, answers: Answers, is_guess: NDArray[np.bool_], width: int) -> None:
        self._answers = np.minimum(answers, _HIGHEST_ANSWER).astype(np.int64)
        self._is_guess, self._width = is_guess, width
        self._tallies = np.ascontiguousarray(1 << 8 * self._answers)
        # A set of layouts is known by the XOR of their keys.
        self._keys = np.random.default_rng(0).integers(1, 2**63, len(answers))
        self._cache = np.zeros((_CACHE_SLOTS, 2), np.int64)

    def best(self, work: int) -> tuple[int, float]:
        """The best first question, and the mean cost of its plan."""
        layouts = np.arange(len(self._answers))
        cost, question = self._plan(layouts, np.array([self._width, work]))
        return question, cost / len(layouts)

    def cost_of(self, question: int, work: int) -> float:
        """The mean cost of the best plan that begins with this question."""
        answers, budget = self._answers[:, question], np.array([self._width, work])
        cost = int((answers == MISS).sum()) if self._is_guess[question] else len(answers)
        for answer in np.unique(answers):
            branch = np.flatnonzero(answers == answer)
            cost += self._plan(branch, budget)[0] if len(branch) > 1 else 0
        return cost / len(answers)

    def _plan(self, layouts: Numbers, budget: Numbers) -> tuple[int, int]:
        plan = _plan(layouts, self._tallies, self._is_guess, self._keys, self._cache, budget)
        return divmod(plan, _QUESTIONS)


@jit_cached()
def _split_sizes_and_costs(
    layouts: Numbers, tallies: Numbers, is_guess: NDArray[np.bool_]
) -> tuple[Numbers, NDArray[np.float64]]:
    """How each question divides the layouts, and its likely cost: infinite if it divides none."""
    sizes, likely = np.zeros(len(is_guess), np.int64), np.empty(len(is_guess))
    for layout in layouts:
        for question in range(len(sizes)):
            sizes[question] += tallies[layout, question]
    for question in range(len(sizes)):
        rest = sizes[question]
        cost = float(rest >> 8 * MISS if is_guess[question] else len(layouts))
        if rest == len(layouts) * tallies[layouts[0], question]:
            cost, rest = np.inf, 0
        while rest:
            cost += _LIKELY_COST[rest & 255]
            rest >>= 8
        likely[question] = cost
    return sizes, likely


@jit_cached()
def _branch(layouts: Numbers, tallies: Numbers, question: int, answer: int) -> Numbers:
    branch, size = np.empty(len(layouts), np.int64), 0
    for layout in layouts:
        branch[size] = layout
        size += tallies[layout, question] >> 8 * answer & 1
    return branch[:size]


@jit_cached("int64(int64[::1], int64[:, ::1], boolean[::1], int64[::1], int64[:, ::1], int64[::1])")
def _plan(
    layouts: Numbers,
    tallies: Numbers,
    is_guess: NDArray[np.bool_],
    keys: Numbers,
    plan_cache: Numbers,
    budget: Numbers,
) -> int:
    """The cheapest plan found for two or more layouts, its cost summed over them all."""
    key = 0
    for layout in layouts:
        key ^= keys[layout]
    if plan_cache[key % _CACHE_SLOTS, 0] == key:
        return int(plan_cache[key % _CACHE_SLOTS, 1])
    budget[1] -= (len(layouts) + budget[0]) * len(is_guess)
    sizes, likely = _split_sizes_and_costs(layouts, tallies, is_guess)
    best, chosen = 1 << 40, 0
    for tried in range(budget[0]):
        question = int(likely.argmin())
        # At most one layout can be found with no cost at all.
        if likely[question] == np.inf or best == len(layouts) - 1 or (tried and budget[1] < 0):
            break
        cost = sizes[question] >> 8 * MISS if is_guess[question] else len(layouts)
        unplanned, likely[question] = likely[question] - cost, np.inf
        for answer in range(_HIGHEST_ANSWER + 1):
            size = sizes[question] >> 8 * answer & 255
            if cost + _BEST_CASE * unplanned >= best:
                break
            unplanned -= _LIKELY_COST[size]
            if size > 2:
                branch = _branch(layouts, tallies, question, answer)
                cost += _plan(branch, tallies, is_guess, keys, plan_cache, budget) // _QUESTIONS
            else:
                cost += size == 2
        else:
            if cost < best:
                best, chosen = cost, question
    plan_cache[key % _CACHE_SLOTS, 0] = key
    plan_cache[key % _CACHE_SLOTS, 1] = best * _QUESTIONS + chosen
    return best * _QUESTIONS + chosen
