"""Trains the network that evaluates positions for the pairs expert, from its own games.

This is temporal-difference learning. Each position is moved toward the mean, over a few random
draws, of the best position that can follow. A game goes on with a draw that left a move, so that
late positions are met as often as early ones.

    python bots/training/pairs_value_network.py [--games 1000000] [--seed 1] [--out FILE]
"""

import argparse
from pathlib import Path
from time import process_time

import numpy as np
from numba import njit

from parlour_bots.pairs.expert import WEIGHTS_FILE
from parlour_bots.pairs.search import (
    CARDS_BEFORE_DRAW,
    COPIES,
    FULL_STOCK,
    MAX_INPUTS,
    OUTPUTS,
    RANK_COUNT,
    ROWS,
    Floats,
    Rows,
    active_inputs,
    evaluate,
    first_pair,
    pairs_in,
    without_pair,
)
from parlour_engine.games.pairs.grid import PLACES

WHOLE_PACK = sum(COPIES << 4 * rank for rank in range(RANK_COUNT))
# The weights stay in the processor's second-level cache, and the file near 100 kB.
HIDDEN_UNITS = 96
# Evaluating a draw costs less than a gradient step, so averaging a few draws cuts noise cheaply.
DRAWS = 3
# The expert searches, and so reaches positions that the bare network would not choose.
EXPLORATION = 0.1
# The learning rate falls linearly to zero, over this many rounds.
FIRST_RATE = 0.02
ROUNDS = 40


@njit(nogil=True)
def deal_into(grid: int, stock: int, left: int, start: int, end: int) -> tuple[int, int]:
    """The grid and the stock after the places from `start` to `end` are filled at random."""
    for place in range(start, end):
        card, rank, passed = int(np.random.random() * (left - place + start)), 0, 0
        for kind in range(RANK_COUNT):
            passed += stock >> 4 * kind & 15
            rank += passed <= card
        grid, stock = grid | rank << 4 * place, stock - (1 << 4 * rank)
    return grid, stock


@njit(nogil=True)
def best_reply(
    weights: Floats, grid: int, stock: int, left: int, rows: Rows, hidden: Floats
) -> tuple[float, int]:
    """The chance after the best move, and the grid to go on from, which is -1 with no move."""
    best, chosen, pairs = 0.0, -1, pairs_in(grid, PLACES)
    while pairs:
        first, second = first_pair(pairs)
        after = without_pair(grid, first, second)
        chance = evaluate(weights, after, stock, left, rows, hidden)
        if chance >= best or np.random.random() < EXPLORATION:
            chosen = after
        best = max(best, chance)
        pairs &= pairs - 1
    return best, chosen


@njit(fastmath=True)
def gradient_step(weights: Floats, left: int, rows: Rows, hidden: Floats, step: np.float32) -> None:
    """One step down the gradient of the cross-entropy, from the `hidden` that `evaluate` filled."""
    output, zero = weights[OUTPUTS + left // 2], np.float32(0)
    for unit in range(HIDDEN_UNITS):
        level = max(hidden[unit], zero)
        hidden[unit] = step * output[unit] if level > 0 else zero
        output[unit] += step * level
    for row in rows:
        for unit in range(len(hidden)):
            weights[row, unit] += hidden[unit]


@njit(nogil=True)
def train(weights: Floats, games: int, rate: float, seed: int) -> None:
    np.random.seed(seed)
    rows, hidden = np.empty(MAX_INPUTS, np.uint16), np.empty(HIDDEN_UNITS, np.float32)
    for _ in range(games):
        grid, stock = deal_into(0, WHOLE_PACK, COPIES * RANK_COUNT, 0, CARDS_BEFORE_DRAW)
        # The last two cards of the deal are a draw like any other, but no move comes before it.
        for left in range(FULL_STOCK + 2, 1, -2):
            target, following = 0.0, (-1, 0)
            for _ in range(DRAWS):
                filled, rest = deal_into(grid, stock, left, CARDS_BEFORE_DRAW, PLACES)
                chance, chosen = best_reply(weights, filled, rest, left - 2, rows, hidden)
                target += chance / DRAWS
                following = (chosen, rest) if chosen >= 0 else following
            if left <= FULL_STOCK:
                error = target - evaluate(weights, grid, stock, left, rows, hidden)
                active = rows[: active_inputs(grid, stock, left, rows)]
                gradient_step(weights, left, active, hidden, np.float32(rate * error))
            grid, stock = following
            if grid < 0:
                break


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains the pairs expert's network.")
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    arguments = parser.parse_args()
    rng = np.random.default_rng(arguments.seed)
    weights = rng.normal(0, 0.1, (ROWS, HIDDEN_UNITS)).astype(np.float32)
    # The output rows start equal, so that every size of the stock trains the same hidden units.
    weights[OUTPUTS:] = weights[OUTPUTS]
    for done in range(ROUNDS):
        rate = FIRST_RATE * (1 - done / ROUNDS)
        train(weights, arguments.games // ROUNDS, rate, int(rng.integers(2**31)))
        print(f"round {done + 1} of {ROUNDS}: {process_time():.0f} s of CPU", flush=True)
    np.save(arguments.out, weights.astype(np.float16))


if __name__ == "__main__":
    main()
