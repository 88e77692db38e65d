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
from hearts_optimiser import Network, random_weights

from parlour import envs
from parlour.envs.batches import CompiledBatch
from parlour_bots.hearts.features import OUTPUT_ROWS, ROWS
from parlour_bots.hearts.networks import FloatWeights, aligned, load_floats, save
from parlour_bots.hearts.policy import WEIGHTS_FILE
from parlour_bots.hearts.vectors import WIDTH

# A step of learning plays this many games, of four deals: one for each direction of the pass.
GAMES, DEALS = 256, 4
# Each of these is changed in a tenth of the steps.
MINOR_OPTIONS = {"break_hearts": False, "queen_breaks": True, "first_trick_points": True}
# The policy's weights shrink by this share of the learning rate at each step. Useful weights grow
# back, and noise does not.
WEIGHT_DECAY = 0.05
# The policy's learning rate rises from 0 over this many steps, while the critic finds its feet.
WARM_UP = 150
# At this sharpness a policy all but always plays its favourite card.
GREEDY = 100.0
STEPS_PER_REPORT = 1000
ALTERNATE_SEATS = (np.arange(GAMES)[:, None] + np.arange(4)) % 2


class Schedule(NamedTuple):
    """Each pair moves from its first value to its second: the rate steadily, and the rest early."""

    steps: int
    rate: tuple[float, float]
    entropy_bonus: tuple[float, float]
    """The reward for variety, in points: a card this much worse is chosen e times less often."""
    moon_scale: tuple[float, float] = (1.0, 1.0)
    """From nothing, a moon earns extra, or the policy would learn to duck before it shot one."""
    critic_speed: float = 1
    """Times the rate. The critic starts from nothing, and a poor one would spoil a good policy."""
    head_start: int = 0
    """How many steps the critic has before the policy begins to learn."""


FROM_NOTHING = Schedule(24000, (0.003, 0.00001), (0.6, 0.18), moon_scale=(1.3, 1.0))
GOING_ON = Schedule(8000, (0.003, 0.00001), (0.5, 0.18))
EXPLOITING = Schedule(1200, (0.0004, 0.00001), (0.18, 0.12), critic_speed=15, head_start=400)


@cache
def _batch(**options: bool) -> CompiledBatch:
    batch = envs.batch("hearts", GAMES, observer="policy", hands=DEALS, **options)
    assert isinstance(batch, CompiledBatch)
    return batch


def varied_batch(jack: bool, rng: np.random.Generator) -> CompiledBatch:
    options = {name: value for name, value in MINOR_OPTIONS.items() if rng.random() < 0.1}
    return _batch(jack=jack, **options)


def lead_over(
    ours: FloatWeights, theirs: FloatWeights, jack: bool, rounds: int
) -> tuple[float, float]:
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
        self, schedule: Schedule, jack: bool, start: FloatWeights | None, rival: FloatWeights | None
    ) -> None:
        self.schedule, self.jack, self.rival, self.steps = schedule, jack, rival, 0
        self.rng = np.random.default_rng(1)
        self.policy = Network(first_weights(self.rng) if start is None else start)
        self.critic = Network(self.rng.normal(0, 0.02, hearts_critic.SHAPE))

    def step(self, table: Table) -> None:
        steps, *ranges, critic_speed, head_start = self.schedule
        rate, entropy_bonus, moon_scale = (
            last + (first - last) * (1 - self.steps / steps) ** power
            for (first, last), power in zip(ranges, (1, 3, 8), strict=True)
        )
        self._add_gradients(table, entropy_bonus, moon_scale)
        self.steps += 1
        # Adam's mean squared gradient starts from zero, so the first steps are kept short.
        self.critic.learn(critic_speed * rate * min(1, self.steps / 30))
        rate *= min(1, max(0, self.steps - head_start) / WARM_UP) ** 2
        self.policy.learn(rate, WEIGHT_DECAY)

    def _add_gradients(self, table: Table, entropy_bonus: float, moon_scale: float) -> None:
        policy, critic, rng = self.policy, self.critic, self.rng
        batch = varied_batch(self.jack, rng)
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


def load(jack: bool, file: Path) -> FloatWeights:
    """Groups of features that were added after the file was made get zeros."""
    weights = load_floats(file, "jack" if jack else "plain")
    return aligned(np.pad(weights, ((0, ROWS - len(weights)), (0, WIDTH - weights.shape[1]))))


def first_weights(rng: np.random.Generator) -> FloatWeights:
    weights = random_weights(ROWS, rng)
    weights[OUTPUT_ROWS] = 0
    return weights


def train(training: Training, yardstick: FloatWeights, checkpoint: Path | None) -> FloatWeights:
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
    networks = {each: load(each, start or WEIGHTS_FILE) for each in (False, True)}
    rival = load(jack, against) if against else None
    training = Training(schedule, jack, networks[jack] if start else None, rival)
    print(f"The lead a deal over {against or start or 'the shipped policy'}, with no search:")
    networks[jack] = train(training, rival if against else networks[jack], arguments.checkpoint)
    save(arguments.out, plain=networks[False], jack=networks[True])


if __name__ == "__main__":
    main()
