"""Trains the hearts expert's policy network in `parlour.envs.batch`.

    python bots/training/hearts_policy.py [--jack] [--start FILE] [--out FILE] [--checkpoint FILE]

Four copies of the policy play deals, and each choice is made more or less likely according to how
the deal then went for that seat (actor-critic policy gradient). hearts_actor.py plays, and
hearts_critic.py judges. With `--against FILE`, two of the seats keep to that policy instead, and
the other two learn to exploit it. One run trains one of the two networks, for the plain game or
for the jack, and copies the other from the start.
"""

import argparse
import pickle
from functools import cache
from pathlib import Path
from typing import NamedTuple

import hearts_critic
import numpy as np
from hearts_actor import Players, Table, add_policy_gradient
from numba import njit

from parlour import envs
from parlour.envs.batches import CompiledBatch
from parlour_bots.batches import Numbers
from parlour_bots.hearts.features import ROWS
from parlour_bots.hearts.policy import WEIGHTS_FILE, WIDTH, Weights, aligned, save, weights_for

# A step of learning plays this many games, of four deals: one for each direction of the pass.
GAMES, DEALS = 256, 4
# Each of these is changed in a tenth of the steps.
MINOR_OPTIONS = {"break_hearts": False, "queen_breaks": True, "first_trick_points": True}
# The policy's weights shrink by this share of the learning rate at each step. Useful weights grow
# back, and noise does not.
WEIGHT_DECAY = 0.04
# The policy's learning rate rises from 0 over this many steps, while the critic finds its feet.
WARM_UP = 150
# At this sharpness a policy all but always plays its favourite card.
GREEDY = 100.0
STEPS_PER_REPORT = 200
ALTERNATE_SEATS = (np.arange(GAMES)[:, None] + np.arange(4)) % 2


class Schedule(NamedTuple):
    """Each pair moves linearly from its first value to its second."""

    steps: int
    rate: tuple[float, float]
    entropy_bonus: tuple[float, float]
    """The reward for variety, in points: a card this much worse is chosen e times less often."""
    moon_scale: tuple[float, float] = (1.0, 1.0)
    """From nothing, a moon earns extra, or the policy would learn to duck before it shot one."""


FROM_NOTHING = Schedule(4000, (0.003, 0.00003), (0.7, 0.2), moon_scale=(1.3, 1.0))
GOING_ON = Schedule(3000, (0.0025, 0.00003), (0.25, 0.15))
EXPLOITING = Schedule(1500, (0.001, 0.00003), (0.15, 0.08))


@njit(fastmath=True, error_model="numpy")
def _adam(weights: Weights, gradient: Weights, mean: Weights, square: Weights, rate: float) -> None:
    """A large epsilon damps rarely used rows."""
    for index in range(len(weights)):
        for unit in range(weights.shape[1]):
            new = gradient[index, unit]
            # The tiny constants keep unused rows clear of denormal numbers, which are slow.
            new_mean = (
                np.float32(0.8) * mean[index, unit] + np.float32(0.2) * new + np.float32(1e-20)
            )
            new_square = np.float32(0.995) * square[index, unit] + np.float32(0.005) * new * new
            mean[index, unit], square[index, unit] = new_mean, new_square + np.float32(1e-20)
            weights[index, unit] -= (
                np.float32(rate) * new_mean / (np.sqrt(new_square) + np.float32(2))
            )
            gradient[index, unit] = 0


class Network:
    """Weights, with their gradient and what the Adam optimiser remembers."""

    def __init__(self, *arrays: Numbers) -> None:
        blank = [np.zeros_like(arrays[0])] * (4 - len(arrays))
        self.arrays = tuple(map(aligned, (*arrays, *blank)))
        self.weights, self.gradient = self.arrays[:2]

    def __reduce__(self) -> tuple[type, tuple[Weights, ...]]:
        """A checkpoint is loaded through `__init__`, which aligns the arrays again."""
        return Network, self.arrays

    def learn(self, rate: float) -> None:
        _adam(*self.arrays, rate)


@cache
def _batch(**options: bool) -> CompiledBatch:
    batch = envs.batch("hearts", GAMES, observer="policy", hands=DEALS, **options)
    assert isinstance(batch, CompiledBatch)
    return batch


def lead_over(ours: Weights, theirs: Weights, jack: bool, rounds: int) -> tuple[float, float]:
    """How many fewer points a deal `ours` takes, with no search, and the 95% margin of that."""
    batch, table, leads = _batch(jack=jack), Table(GAMES), np.zeros((rounds, GAMES))
    for seed in range(rounds):
        for sides in (ALTERNATE_SEATS, 1 - ALTERNATE_SEATS):
            players = Players((ours, theirs), (GREEDY, GREEDY), sides)
            step, rng = batch.reset(seed), np.random.default_rng(seed)
            for _ in range(DEALS):
                step = table.play_deal(batch, step, players, rng)
                leads[seed] += (step.reward * (1 - 2 * sides)).sum(axis=1) / (4 * DEALS)
    return float(leads.mean()), float(1.96 * leads.std() / leads.size**0.5)


class Training:
    """It can be saved between any two steps, and then goes on to the same result."""

    def __init__(
        self, schedule: Schedule, jack: bool, start: Weights | None, rival: Weights | None
    ) -> None:
        self.schedule, self.jack, self.rival, self.steps = schedule, jack, rival, 0
        self.rng = np.random.default_rng(1)
        self.policy = Network(first_weights(start, self.rng))
        self.critic = Network(self.rng.normal(0, 0.02, hearts_critic.SHAPE))

    def step(self, table: Table) -> None:
        steps, *ranges = self.schedule
        rate, entropy_bonus, moon_scale = (
            first + (last - first) * self.steps / steps for first, last in ranges
        )
        self._add_gradients(table, entropy_bonus, moon_scale)
        self.steps += 1
        # Adam's mean squared gradient starts from zero, so the first steps are kept short.
        self.critic.learn(rate * min(1, self.steps / 30))
        rate *= min(1, self.steps / WARM_UP) ** 2
        self.policy.learn(rate)
        self.policy.weights *= np.float32(1 - rate * WEIGHT_DECAY)

    def _add_gradients(self, table: Table, entropy_bonus: float, moon_scale: float) -> None:
        policy, critic, rng = self.policy, self.critic, self.rng
        options = {name: value for name, value in MINOR_OPTIONS.items() if rng.random() < 0.1}
        batch = _batch(jack=self.jack, **options)
        players = Players((policy.weights, policy.weights), (1.0, 1.0), 0 * ALTERNATE_SEATS)
        if self.rival is not None:
            players = Players((policy.weights, self.rival), (1.0, GREEDY), ALTERNATE_SEATS)
        step = batch.reset(int(rng.integers(1 << 32, 1 << 62)))
        for _ in range(DEALS):
            step = table.play_deal(batch, step, players, rng)
            costs = step.reward.mean(axis=1, keepdims=True) - step.reward
            costs[step.reward.sum(axis=1) < -26] *= moon_scale
            excess = hearts_critic.excess_costs(
                critic.weights, critic.gradient, table.starts, costs
            )
            add_policy_gradient(
                policy.weights,
                policy.gradient,
                table.decisions,
                players.sides,
                excess,
                entropy_bonus,
            )


def padded(weights: Weights) -> Weights:
    """The same policy, if it was learned with fewer features or hidden units than there are now."""
    return aligned(np.pad(weights, ((0, ROWS - len(weights)), (0, WIDTH - weights.shape[1]))))


def first_weights(start: Weights | None, rng: np.random.Generator) -> Weights:
    """Hidden units that `start` lacks are random."""
    weights = aligned(rng.normal(0, 0.03, (ROWS, WIDTH)))
    weights[0] = np.resize([0.3, -0.3], WIDTH)
    if start is not None:
        weights[:, : start.shape[1]] = padded(start)[:, : start.shape[1]]
    return weights


def train(training: Training, yardstick: Weights, checkpoint: Path | None) -> Weights:
    if checkpoint and checkpoint.exists():
        training = pickle.loads(checkpoint.read_bytes())
    table, steps = Table(GAMES), training.schedule.steps
    while training.steps < steps:
        for _ in range(min(STEPS_PER_REPORT, steps - training.steps)):
            training.step(table)
        if checkpoint:
            checkpoint.with_suffix(".part").write_bytes(pickle.dumps(training))
            checkpoint.with_suffix(".part").replace(checkpoint)
        rounds = 4 if training.steps < steps else 20
        lead, margin = lead_over(training.policy.weights, yardstick, training.jack, rounds)
        print(f"step {training.steps} of {steps}: {lead:+.2f} ± {margin:.2f} points", flush=True)
    return training.policy.weights


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains the hearts expert's policy network.")
    parser.add_argument("--jack", action="store_true", help="train the network for that option")
    parser.add_argument("--start", type=Path, help="weights to start from, instead of random ones")
    parser.add_argument("--against", type=Path, help="weights to exploit, instead of self-play")
    parser.add_argument("--steps", type=int, help=f"each of {GAMES * DEALS:,} deals")
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    parser.add_argument("--checkpoint", type=Path, help="where progress is kept, and resumed from")
    arguments = parser.parse_args()
    jack, start, against = arguments.jack, arguments.start, arguments.against
    if against and arguments.out == WEIGHTS_FILE:
        parser.error("--against needs --out, so that it does not replace the expert's weights.")
    schedule = EXPLOITING if against else GOING_ON if start else FROM_NOTHING
    schedule = schedule._replace(steps=arguments.steps or schedule.steps)
    networks = {each: padded(weights_for(each, start or WEIGHTS_FILE)) for each in (False, True)}
    rival = padded(weights_for(jack, against)) if against else None
    training = Training(schedule, jack, weights_for(jack, start) if start else None, rival)
    print(f"The lead a deal over {against or start or 'the shipped policy'}, with no search:")
    networks[jack] = train(training, rival if against else networks[jack], arguments.checkpoint)
    save(networks[False], networks[True], arguments.out)


if __name__ == "__main__":
    main()
