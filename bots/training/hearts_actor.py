"""The policy as hearts_policy.py trains it. It plays in `parlour.envs.batch`, noting each choice.

The batch's `policy` observer gives the rows of the weights that the network adds up. Only the
critic looks at the batch's hidden `state`.
"""

from math import exp
from typing import NamedTuple

import numpy as np
from hearts_critic import STAGES
from numba import njit
from numba.np.unsafe.ndarray import to_fixed_tuple

from parlour.envs.batches import CompiledBatch, Step
from parlour_bots.batches import Numbers, Record, Records
from parlour_bots.bits import lowest_bit, popcount
from parlour_bots.hearts.bitboards import DEAL, Deals
from parlour_bots.hearts.features import CARD_ROWS, SITUATION_ROWS
from parlour_bots.hearts.networks import FloatWeights
from parlour_bots.hearts.policy import card_score
from parlour_bots.hearts.vectors import add_to_rows, plus, scaled, sum_rows, times, where_positive
from parlour_bots.jit import jit_internal

# One seat's choice of a card to play, or of all three to pass.
DECISION = np.dtype(
    [
        ("count", "i4"),  # Of the cards to choose among.
        ("left", "i4"),  # The set of their places that have not been picked.
        ("actions", "u1", 14),
        ("situation", "u2", SITUATION_ROWS),
        ("cards", "u2", (13, CARD_ROWS)),
        ("scores", "f4", 13),
        ("likelier", "f4", 13),  # For each score, the gradient of the choice's log chance,
        ("narrower", "f4", 13),  # and of minus the entropy.
    ],
    align=True,
)


class Players(NamedTuple):
    weights: tuple[FloatWeights, FloatWeights]
    sharpness: tuple[float, float]
    sides: Numbers
    """Which of the two plays each seat, by game. Side 0 is the one that learns."""
    slip_rate: float = 0
    """The share of choices that are made at random."""


class Table:
    """Plays one deal at a time in every game of a batch. The games must keep in step."""

    def __init__(self, games: int) -> None:
        self.starts = np.zeros((games, STAGES), DEAL)
        self.decisions = np.zeros((STAGES, 4, games), DECISION)
        self.actions = np.zeros((games, 52), np.int64)
        """The cards of the deal, in the order that they were played."""

    def play_deal(
        self, batch: CompiledBatch, step: Step, players: Players, rng: np.random.Generator
    ) -> Step:
        """Returns the deal's last step, which has its rewards."""
        self.starts[:, 0], self.decisions["count"][0] = batch.state["deal"], 0
        for pick in range(12 * batch.state["deal"]["passing"][0]):
            step = batch.step(self._act(step, 0, pick % 3 == 0, players, rng))
        for card in range(52):
            if card % 4 == 0:
                _copy(batch.state, self.starts[:, 1 + card // 4])
            self.actions[:, card] = actions = self._act(step, 1 + card // 4, True, players, rng)
            step = batch.step(actions)
        return step

    def _act(
        self, step: Step, stage: int, is_new: bool, players: Players, rng: np.random.Generator
    ) -> Numbers:
        luck, decisions = rng.random(len(step.seat)), self.decisions[stage]
        sides = players.sides[np.arange(len(luck)), step.seat]
        sharpness = np.take(players.sharpness, sides)
        if players.slip_rate:
            sharpness *= rng.random(len(luck)) >= players.slip_rate
        return _choose(
            players.weights, sharpness, sides, step.observation, step.seat, luck, is_new, decisions
        )


@njit
def _copy(games: Records, deals: Deals) -> None:
    """Many times quicker than numpy, which copies a record field by field."""
    for index in range(len(games)):
        deals[index] = games[index].deal


@jit_internal
def _read(observation: Numbers, decision: Record) -> None:
    count = 0
    # With no branch, which could not be predicted: an action is overwritten unless it has rows.
    for action in range(52):
        decision.actions[count] = action
        count += observation[SITUATION_ROWS + CARD_ROWS * action] != 0
    decision.count, decision.left = count, (1 << count) - 1
    for index in range(SITUATION_ROWS):
        decision.situation[index] = observation[index]
    for place in range(count):
        first = SITUATION_ROWS + CARD_ROWS * decision.actions[place]
        for index in range(CARD_ROWS):
            decision.cards[place, index] = observation[np.uint64(first + index)]
        decision.scores[place] = decision.likelier[place] = decision.narrower[place] = 0


@jit_internal
def _score(weights: FloatWeights, decision: Record, sharpness: float) -> None:
    situation = sum_rows(weights, to_fixed_tuple(decision.situation, SITUATION_ROWS))
    for place in range(decision.count):
        rows = to_fixed_tuple(decision.cards[place], CARD_ROWS)
        decision.scores[place] = sharpness * card_score(weights, situation, rows)


@jit_internal
def _pick(decision: Record, luck: float, chances: FloatWeights) -> int:
    """Draws one of the cards that are left, by the softmax of their scores."""
    if popcount(np.int64(decision.left)) == 1:
        return lowest_bit(np.int64(decision.left))
    best, total, mean, picked = np.float32(-1e9), np.float32(0), np.float32(0), 0
    for place in range(decision.count):
        best = max(best, decision.scores[place]) if decision.left >> place & 1 else best
    for place in range(decision.count):
        gap = max(decision.scores[place] - best, np.float32(-20))
        chances[place] = exp(gap) if decision.left >> place & 1 else 0
        total += chances[place]
        mean += chances[place] * decision.scores[place]
    for place in range(decision.count):
        chance = chances[place] / total
        picked, luck = place if luck >= 0 and chance else picked, luck - chance
        decision.likelier[place] -= chance
        decision.narrower[place] += chance * (decision.scores[place] - mean / total)
    decision.likelier[picked] += 1
    decision.left &= ~(1 << picked)
    return picked


@njit(fastmath=True, error_model="numpy")
def _choose(
    weights: tuple[FloatWeights, FloatWeights],
    sharpness: Numbers,
    sides: Numbers,
    observations: Numbers,
    seats: Numbers,
    luck: Numbers,
    is_new: bool,
    decisions: Records,
) -> Numbers:
    """A pass is three actions, and the cards are scored only for the first."""
    actions, scratch = np.empty(len(seats), np.int64), np.empty(13, np.float32)
    ours, theirs = weights
    for game, seat in enumerate(seats):
        decision = decisions[seat, game]
        if is_new:
            _read(observations[game], decision)
            if decision.count > 1:
                _score(theirs if sides[game] else ours, decision, sharpness[game])
        actions[game] = decision.actions[_pick(decision, luck[game], scratch)]
    return actions


@jit_internal
def _backpropagate(weights: FloatWeights, gradient: FloatWeights, decision: Record) -> None:
    """`decision.scores` holds the gradient of the loss for each score."""
    situation_rows = to_fixed_tuple(decision.situation, SITUATION_ROWS)
    situation = sum_rows(weights, situation_rows)
    situation_gradient = scaled(situation, 0)
    for place in range(decision.count):
        slope = decision.scores[place]
        if not slope:
            continue
        rows = to_fixed_tuple(decision.cards[place], CARD_ROWS)
        inputs, outputs = rows[:-1], (0, rows[-1])
        hidden = plus(situation, sum_rows(weights, inputs))
        active = where_positive(hidden, hidden)
        card_gradient = scaled(times(active, sum_rows(weights, outputs)), 2 * slope)
        add_to_rows(gradient, outputs, scaled(times(active, active), slope))
        add_to_rows(gradient, inputs, card_gradient)
        situation_gradient = plus(situation_gradient, card_gradient)
    add_to_rows(gradient, situation_rows, situation_gradient)


@njit(fastmath=True, error_model="numpy")
def add_policy_gradient(
    weights: FloatWeights,
    gradient: FloatWeights,
    decisions: Records,
    sides: Numbers,
    excess_costs: Numbers,
    entropy_bonus: float,
) -> None:
    """Makes each of side 0's choices less likely in proportion to its excess cost."""
    for stage, seat, game in np.ndindex(decisions.shape):
        decision, excess = decisions[stage, seat, game], excess_costs[game, stage, seat]
        if sides[game, seat] or decision.count < 2 or not excess:
            continue
        matters = False
        for place in range(decision.count):
            slope = excess * decision.likelier[place] + entropy_bonus * decision.narrower[place]
            # A gradient this small is not worth the time that it takes to backpropagate.
            decision.scores[place] = slope if abs(slope) > 0.01 else 0
            matters |= abs(slope) > 0.01
        if matters:
            _backpropagate(weights, gradient, decision)
