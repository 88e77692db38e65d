"""Trains the hearts expert's policy network, by self-play from random weights.

    python bots/training/hearts_policy.py [--out FILE]     (about 6 minutes on one core)

Four copies of the policy play deals, and each choice is made more or less likely according to how
the deal then went for that seat (actor-critic policy gradient). The critic sees all four hands,
which takes most of the noise out of that signal. It is thrown away afterwards.
"""

import argparse
from collections.abc import Sequence
from math import log
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import njit

from parlour_bots.bits import lowest_bit, popcount
from parlour_bots.hearts.bitboards import (
    ALL_HEARTS,
    DEAL,
    JACK,
    OVER_JACK,
    OVER_QUEEN,
    PACK,
    QUEEN,
    SUIT_MASK,
    Deal,
    Deals,
    Integers,
    count_above,
    count_below,
    distinct_legal,
    exchange,
    play,
    points_remain,
)
from parlour_bots.hearts.features import ROWS, card_rows, seat_knowledge, situation_rows
from parlour_bots.hearts.playouts import sample_card, uniform
from parlour_bots.hearts.policy import (
    CHOICE,
    WEIGHTS_FILE,
    WIDTH,
    Choice,
    Weights,
    aligned,
    save,
    score_cards,
)
from parlour_bots.jit import jit_internal

BATCH = 256
MAX_DECISIONS = 4 * (3 + 13)
# The policy's weights shrink by this share of the learning rate at each step. Useful weights grow
# back, and noise does not.
WEIGHT_DECAY = 0.05
# How far a return rests on later tricks rather than on the critic's next estimate.
TD_LAMBDA = 0.8
# The critic counts in tens of points, to keep its weights near 1.
CRITIC_SCALE = 10.0
CRITIC_WIDTH = 32
CRITIC_GROUPS, CRITIC_GROUP_ROWS = 20, 128


@jit_internal
def add(to: Weights, more: Weights) -> None:
    """Numba vectorises this loop only while it does not know the length."""
    for unit in range(len(more)):
        to[unit] += more[unit]


@jit_internal
def cost_so_far(deal: Deal, seat: int, moon_scale: float) -> float:
    """The seat's points so far, less the table's mean. `moon_scale` multiplies a moon's worth."""
    if not points_remain(deal) and popcount(deal.takers) == 1:
        return moon_scale * (-19.5 if deal.takers >> seat & 1 else 6.5)
    total = deal.points[0] + deal.points[1] + deal.points[2] + deal.points[3]
    return float(deal.points[seat] - total / 4)


@jit_internal
def critic_rows(deal: Deal, rows: Integers) -> None:
    """Describes the open hands between tricks, going round from the leader."""
    queen = jack = 0
    for place in range(4):
        hand = deal.hands[(deal.turn + place) % 4]
        for suit in range(4):
            mine = hand >> 16 * suit & SUIT_MASK
            theirs = ~(hand | deal.gone) >> 16 * suit & SUIT_MASK
            floor, ceiling = min(count_below(theirs, mine), 3), min(count_above(theirs, mine), 3)
            rows[4 * place + suit] = 16 * min(popcount(mine), 7) + 4 * floor + ceiling
        spades, diamonds = min(popcount(hand >> 48), 6), min(popcount(hand >> 16 & SUIT_MASK), 6)
        queen += (7 * place + spades) * 4 + popcount(hand & OVER_QUEEN) if hand & QUEEN else 0
        jack += (7 * place + diamonds) * 4 + popcount(hand & OVER_JACK) if hand & deal.jack else 0
    moon = (lowest_bit(deal.takers) - deal.turn) % 4 if popcount(deal.takers) == 1 else 4
    moon = moon if deal.takers else 5
    rows[16], rows[17] = queen, jack
    rows[18], rows[19] = 13 * moon + deal.tricks, 14 * moon + popcount(deal.gone & ALL_HEARTS)
    for group in range(CRITIC_GROUPS):
        rows[group] += 4 + group * CRITIC_GROUP_ROWS


@jit_internal
def critic_forward(
    critic: Weights, rows: Integers, hidden: Weights, values: Weights, turn: int
) -> None:
    """Estimates each seat's cost from here on. Rows 0 to 3 weigh the units for each place."""
    hidden[:] = 0
    for index in rows:
        add(hidden, critic[index])
    for place in range(4):
        total = np.float32(0)
        for unit in range(len(hidden)):
            total += max(hidden[unit], np.float32(0)) * critic[place, unit]
        values[(turn + place) % 4] = CRITIC_SCALE * total


@jit_internal
def critic_backward(
    critic: Weights, gradient: Weights, rows: Integers, scratch: Weights, errors: Weights, turn: int
) -> None:
    hidden, hidden_gradient = scratch[0], scratch[1]
    hidden_gradient[:] = 0
    for place in range(4):
        error = errors[(turn + place) % 4]
        for unit in range(len(hidden)):
            gradient[place, unit] -= error * max(hidden[unit], np.float32(0))
            hidden_gradient[unit] -= error * critic[place, unit] * np.float32(hidden[unit] > 0)
    for index in rows:
        add(gradient[index], hidden_gradient)


@jit_internal
def score_gradients(choice: Choice, chosen: int, excess_cost: float, entropy_bonus: float) -> None:
    """Turns `choice.scores` into the gradient of the loss for each card's score."""
    entropy = 0.0
    for place in range(choice.count):
        choice.scores[place] = log(choice.chances[place])
        entropy -= choice.chances[place] * choice.scores[place]
    for place in range(choice.count):
        chance = choice.chances[place]
        likelier = (choice.cards[place] == chosen) - chance
        spread = chance * (choice.scores[place] + entropy)
        choice.scores[place] = excess_cost * likelier + entropy_bonus * spread


@jit_internal
def policy_backward(
    weights: Weights, gradient: Weights, deal: Deal, choice: Choice, scratch: Weights
) -> None:
    """Backpropagates the gradients in `choice.scores` to the weights."""
    hidden, hidden_gradient, situation_gradient = scratch[0], scratch[1], scratch[2]
    situation_gradient[:], knowledge = 0, seat_knowledge(deal)
    for place in range(choice.count):
        score_gradient = choice.scores[place]
        # A gradient this small is not worth the time that it takes to backpropagate.
        if abs(score_gradient) < 5e-3:
            continue
        rows = card_rows(deal, knowledge, choice.cards[place])
        for unit in range(WIDTH):
            total = choice.situation[unit]
            for index in rows:
                total += weights[index, unit]
            hidden[unit] = max(total, np.float32(0))
        for unit in range(len(hidden)):
            gradient[0, unit] += score_gradient * hidden[unit]
            hidden_gradient[unit] = score_gradient * weights[0, unit] * np.float32(hidden[unit] > 0)
        add(situation_gradient, hidden_gradient)
        for index in rows:
            add(gradient[index], hidden_gradient)
    for index in situation_rows(deal, knowledge):
        add(gradient[index], situation_gradient)


@jit_internal
def choose(weights: Weights, deal: Deal, cards: int, choice: Choice) -> int:
    score_cards(weights, deal, cards, 1.0, choice)
    deal.seed += 1
    return sample_card(choice, uniform(deal.seed, 1))


@jit_internal
def play_deal(
    weights: Weights, deal: Deal, seen: Deals, choices: Deals, chosen: Integers, starts: Deals
) -> int:
    """Notes each decision, and the position before and after each trick. Counts the decisions."""
    count = 0
    for seat in range(4 * deal.passing):
        deal.turn = seat
        # A pass is three decisions, each among the cards not yet chosen.
        for _ in range(3):
            seen[count], cards = deal, deal.hands[seat] & ~deal.passed[seat]
            chosen[count] = choose(weights, deal, cards, choices[count])
            deal.passed[seat] |= 1 << chosen[count]
            count += 1
    starts[13] = deal
    exchange(deal)
    starts[0] = deal
    while points_remain(deal):
        cards = distinct_legal(deal)
        if popcount(cards) > 1:
            seen[count] = deal
            chosen[count] = choose(weights, deal, cards, choices[count])
            cards, count = 1 << chosen[count], count + 1
        play(deal, lowest_bit(cards))
        if not deal.trick and points_remain(deal):
            starts[deal.tricks] = deal
    return count


@njit(fastmath=True, error_model="numpy")
def accumulate_gradients(
    nets: tuple[Weights, Weights],
    gradients: tuple[Weights, Weights],
    deals: Deals,
    entropy_bonus: float,
    moon_scale: float,
) -> None:
    """Plays the deals, and adds to the gradients of the policy and the critic."""
    (weights, critic), (gradient, critic_gradient) = nets, gradients
    seen, starts = np.empty(MAX_DECISIONS, DEAL), np.empty(14, DEAL)
    choices, chosen = np.empty(MAX_DECISIONS, CHOICE), np.empty(MAX_DECISIONS, np.int64)
    rows = np.empty(CRITIC_GROUPS, np.int64)
    critic_scratch = np.empty((2, CRITIC_WIDTH), np.float32)
    values, excess_costs = np.empty(4, np.float32), np.empty((14, 4), np.float32)
    returns, scratch = np.empty(4, np.float32), np.empty((3, WIDTH), np.float32)
    for deal in deals:
        count = play_deal(weights, deal, seen, choices, chosen, starts)
        for seat in range(4):
            returns[seat] = cost_so_far(deal, seat, moon_scale)
        # Backwards through the tricks, and last of all the pass, which has place 13.
        for trick in range(deal.tricks - 1, -1 - (deal.pass_offset > 0), -1):
            start = starts[trick]
            leader = 0 if start.passing else start.turn
            start.turn = leader
            critic_rows(start, rows)
            critic_forward(critic, rows, critic_scratch[0], values, leader)
            for seat in range(4):
                excess_costs[trick, seat] = (
                    returns[seat] - values[seat] - cost_so_far(start, seat, moon_scale)
                )
                returns[seat] -= (1 - TD_LAMBDA) * excess_costs[trick, seat]
            if not start.passing:
                critic_backward(
                    critic, critic_gradient, rows, critic_scratch, excess_costs[trick], leader
                )
        for step in range(count):
            position = seen[step]
            excess_cost = excess_costs[-1 if position.passing else position.tricks, position.turn]
            score_gradients(choices[step], chosen[step], excess_cost, entropy_bonus)
            policy_backward(weights, gradient, position, choices[step], scratch)


@njit(fastmath=True, error_model="numpy")
def adam(weights: Weights, gradient: Weights, mean: Weights, square: Weights, rate: float) -> None:
    """One step of Adam, which also clears `gradient`. A large epsilon damps rarely used rows."""
    for index in range(len(weights)):
        for unit in range(weights.shape[1]):
            new = gradient[index, unit]
            # The tiny constants keep unused rows clear of denormal numbers, which are slow.
            new_mean = (
                np.float32(0.9) * mean[index, unit] + np.float32(0.1) * new + np.float32(1e-20)
            )
            new_square = np.float32(0.999) * square[index, unit] + np.float32(0.001) * new * new
            mean[index, unit], square[index, unit] = new_mean, new_square + np.float32(1e-20)
            weights[index, unit] -= (
                np.float32(rate) * new_mean / (np.sqrt(new_square) + np.float32(1))
            )
            gradient[index, unit] = 0


def new_deals(rng: np.random.Generator, count: int, jack: bool) -> Deals:
    """Shuffled deals in all four directions. Each of the minor options is on in a tenth of them."""
    deals = np.zeros(count, DEAL)
    pack = np.array([1 << card for card in range(64) if PACK >> card & 1])
    deals["hands"] = rng.permuted(np.tile(pack, (count, 1)), axis=1).reshape(-1, 4, 13).sum(axis=2)
    unusual = rng.random((3, count)) < 0.1
    deals["jack"] = JACK * jack
    deals["broken"] = unusual[0]
    deals["breakers"] = ALL_HEARTS | QUEEN * unusual[1]
    deals["barred"] = (ALL_HEARTS | QUEEN) * ~unusual[2]
    deals["pass_offset"] = np.arange(count) % 4
    deals["passing"] = deals["pass_offset"] > 0
    deals["seed"] = rng.integers(1 << 62, size=count)
    return deals


class Phase(NamedTuple):
    """A phase of training. Each pair moves linearly from its first value to its second."""

    jack: bool
    deals: int
    rate: tuple[float, float]
    entropy_bonus: tuple[float, float]
    """The reward for variety, in points: a card this much worse is chosen e times less often."""
    moon_scale: tuple[float, float] = (1.0, 1.0)
    """A moon earns extra at first, or the policy would learn to duck before it ever shot one."""


def train_phase(nets: tuple[Weights, Weights], phase: Phase, rng: np.random.Generator) -> None:
    gradients, means, squares = [(aligned(0 * nets[0]), aligned(0 * nets[1])) for _ in range(3)]
    steps, moons = phase.deals // BATCH, []
    for step in range(steps):
        rate, entropy_bonus, moon_scale = (
            first + (last - first) * step / steps
            for first, last in (phase.rate, phase.entropy_bonus, phase.moon_scale)
        )
        deals = new_deals(rng, BATCH, phase.jack)
        accumulate_gradients(nets, gradients, deals, entropy_bonus, moon_scale)
        # Adam's mean squared gradient starts from zero, so the first steps are kept short.
        rate *= min(1, (step + 1) / 500)
        for net, gradient, mean, square in zip(nets, gradients, means, squares, strict=True):
            adam(net, gradient, mean, square, rate)
        nets[0][:] *= np.float32(1 - rate * WEIGHT_DECAY)
        moons.append(np.mean(np.bitwise_count(deals["takers"]) == 1))
        if len(moons) == steps // 5:
            print(f"{(step + 1) * BATCH:,} deals: a moon in {np.mean(moons):.1%}", flush=True)
            moons.clear()


def random_networks(rng: np.random.Generator) -> tuple[Weights, Weights]:
    shapes = (ROWS, WIDTH), (4 + CRITIC_GROUPS * CRITIC_GROUP_ROWS, CRITIC_WIDTH)
    weights, critic = (aligned(rng.normal(0, 0.03, shape)) for shape in shapes)
    weights[0] = np.resize([0.3, -0.3], WIDTH)
    return weights, critic


PLAIN = Phase(
    False, 4_000_000, rate=(0.002, 0.00005), entropy_bonus=(0.7, 0.2), moon_scale=(1.3, 1.0)
)
WITH_THE_JACK = Phase(True, 1_000_000, rate=(0.0015, 0.00005), entropy_bonus=(0.5, 0.2))


def train(phases: Sequence[Phase], file: Path) -> None:
    """Runs the plain phase and then the one with the jack, and saves both sets of weights."""
    rng = np.random.default_rng(1)
    nets, learned = random_networks(rng), []
    for phase in phases:
        train_phase(nets, phase, rng)
        learned.append(nets[0].copy())
    plain, jack = learned
    save(plain, jack, file)


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains the hearts expert's policy network.")
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    train([PLAIN, WITH_THE_JACK], parser.parse_args().out)


if __name__ == "__main__":
    main()
