"""Trains the network with which the hearts expert infers the other hands.

    python bots/training/hearts_inference.py [--policy FILE] [--steps N] [--out FILE]

The policy plays deals in `parlour.envs.batch`, well and badly. At some turns of each deal, the
network is asked who holds each unseen card, and is corrected by the truth.
"""

import argparse
from math import log
from pathlib import Path

import numpy as np
from hearts_actor import Players, Table
from hearts_optimiser import Network, random_weights
from hearts_policy import DEALS, GAMES, load, varied_batch
from numba import njit

from parlour_bots.batches import Numbers
from parlour_bots.bits import lowest_bit
from parlour_bots.hearts.bitboards import DEAL, QUEEN, Deals, Integers
from parlour_bots.hearts.clues import ROWS, card_rows, guess_rows, held_row, seat_rows
from parlour_bots.hearts.deal_sampling import fill_turns
from parlour_bots.hearts.hand_inference import (
    INFERENCE_FILE,
    Evidence,
    fill_odds,
    gather_evidence,
    give,
    hidden_layer,
)
from parlour_bots.hearts.networks import FloatWeights, save
from parlour_bots.hearts.policy import WEIGHTS_FILE
from parlour_bots.hearts.vectors import (
    WIDTH,
    Vector,
    add_to_rows,
    scaled,
    set_rows,
    sum_rows,
    times,
    where_positive,
)
from parlour_bots.jit import jit_internal

STEPS, RATE, WEIGHT_DECAY = 2500, 0.0045, 0.05
# The learning rate rises from 0 over this many deals of each game.
WARM_UP = 100
TURNS_PER_DEAL = 4
# The last two tricks leave little to infer, or to choose.
LAST_TURN = 44
JACK_SHARE = 0.2
# It matters more where the queen and the jack are than any other card.
KEY_CARD_WEIGHT = 4
# A seat plays the policy with one of these. The least is about as weak as a novice.
SHARPNESSES = (0.25, 0.6, 1.0, 1.0, 1.5, 1.5, 3.0, 3.0)
# It also makes one of these shares of its choices at random, so that the network meets odd plays.
SLIP_RATES = (0.02, 0.08, 0.15, 0.3)
STEPS_PER_REPORT = 100


@jit_internal
def _add_to_first(gradient: FloatWeights, rows: Integers, count: int, vector: Vector) -> None:
    for index in range(count):
        add_to_rows(gradient, (rows[index],), vector)


@njit(fastmath=True, error_model="numpy", _nrt=False)
def _add_gradient(
    weights: FloatWeights,
    gradient: FloatWeights,
    turns: Deals,
    plays: Integers,
    hands: Integers,
    evidence: Evidence,
    seat_gradients: FloatWeights,
) -> float:
    """For one position. Returns minus the log of the chance that was given to the true hands.

    The cards are taken back from the lowest up, since a card's `held_row` bears on all lower ones.
    """
    gather_evidence(weights, turns, plays, evidence)
    evidence.guesses[1] = evidence.guesses[0]
    now, guess, rows, loss = turns[-1], evidence.guesses[1], evidence.rows, 0.0
    unknown, outputs = guess.left, sum_rows(weights, (0,))
    for seat in range(4):
        set_rows(evidence.so_far, (seat,), sum_rows(evidence.by_seat, (seat,)))
        set_rows(seat_gradients, (seat,), scaled(outputs, 0))
        cards = hands[seat] & unknown
        while cards:
            card, cards = lowest_bit(cards), cards & cards - 1
            give(guess, seat, card)
            add_to_rows(evidence.so_far, (seat,), sum_rows(weights, (held_row(card),)))
    while unknown:
        card, unknown, holder = lowest_bit(unknown), unknown & unknown - 1, 0
        for seat in range(4):
            holder += seat * (hands[seat] >> card & 1)
        guess.left |= 1 << card
        guess.held[holder] &= ~(1 << card)
        guess.room[holder] += 1
        add_to_rows(evidence.so_far, (holder,), scaled(sum_rows(weights, (held_row(card),)), -1))
        add_to_rows(gradient, (held_row(card),), sum_rows(seat_gradients, (holder,)))
        total = fill_odds(weights, now, evidence, card)
        loss -= log(guess.odds[holder] / total)
        weight = KEY_CARD_WEIGHT if 1 << card & (QUEEN | now.jack) else 1
        for seat in range(4):
            slope = weight * (guess.odds[seat] / total - (seat == holder))
            if not slope:
                continue
            hidden = hidden_layer(weights, now, evidence, seat, card)
            active = where_positive(hidden, hidden)
            inward = scaled(times(active, outputs), 2 * slope)
            add_to_rows(gradient, (0,), scaled(times(active, active), slope))
            add_to_rows(gradient, guess_rows(now, guess, seat, card), inward)
            _add_to_first(gradient, rows, card_rows(turns, plays, seat, card, rows), inward)
            add_to_rows(seat_gradients, (seat,), inward)
    for seat in range(4):
        count = seat_rows(turns, plays, seat, rows)
        _add_to_first(gradient, rows, count, sum_rows(seat_gradients, (seat,)))
    return loss


@njit
def _add_gradients(
    weights: FloatWeights,
    gradient: FloatWeights,
    starts: Deals,
    plays: Numbers,
    asked: Numbers,
    evidence: Evidence,
) -> float:
    """`asked` has the turns to learn from, by game. Returns the mean loss."""
    whole, turns = np.empty(53, DEAL), np.empty(53, DEAL)
    seat_gradients, loss = np.empty((4, WIDTH), np.float32), 0.0
    for game in range(len(starts)):
        whole[0] = starts[game]
        fill_turns(whole, plays[game])
        for turn in asked[game]:
            turns[0], seat, so_far = whole[0], whole[turn].turn, plays[game, :turn]
            for other in range(4):
                turns[0].hands[other] *= other == seat
                turns[0].passed[other] *= seat in (other, other + turns[0].pass_offset & 3)
            fill_turns(turns, so_far)
            loss += _add_gradient(
                weights,
                gradient,
                turns[: turn + 1],
                so_far,
                whole[turn].hands,
                evidence,
                seat_gradients,
            )
    return loss / asked.size


class Training:
    def __init__(self, policy: Path, steps: int) -> None:
        self.policies = {jack: load(jack, policy) for jack in (False, True)}
        self.rng, self.table, self.evidence = (
            np.random.default_rng(1),
            Table(GAMES),
            Evidence.blank(),
        )
        self.network = Network(random_weights(ROWS, self.rng))
        self.rates = iter(np.linspace(RATE, 0, DEALS * steps, endpoint=False))
        self.updates = 0

    def step(self) -> float:
        """Learns from a deal with each direction of the pass. Returns the mean loss."""
        rng, table, network, losses = self.rng, self.table, self.network, []
        jack = bool(rng.random() < JACK_SHARE)
        batch, policy = varied_batch(jack, rng), self.policies[jack]
        step = batch.reset(int(rng.integers(1 << 62)))
        for _ in range(DEALS):
            first, second = rng.choice(SHARPNESSES, 2)
            sides, slip_rate = rng.integers(2, size=(GAMES, 4)), rng.choice(SLIP_RATES)
            players = Players((policy, policy), (first, second), sides, slip_rate)
            step = table.play_deal(batch, step, players, rng)
            plays = table.actions + 3 * (table.actions // 13)
            asked = rng.integers(1, LAST_TURN, size=(GAMES, TURNS_PER_DEAL))
            losses.append(
                _add_gradients(
                    network.weights,
                    network.gradient,
                    table.starts[:, 1],
                    plays,
                    asked,
                    self.evidence,
                )
            )
            self.updates += 1
            rate = next(self.rates) * min(1, self.updates / WARM_UP)
            network.learn(rate, WEIGHT_DECAY)
        return float(np.mean(losses))


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains the hearts expert's hand inference.")
    parser.add_argument("--policy", type=Path, default=WEIGHTS_FILE, help="weights to play with")
    parser.add_argument("--steps", type=int, default=STEPS, help=f"each of {GAMES * DEALS:,} deals")
    parser.add_argument("--out", type=Path, default=INFERENCE_FILE)
    arguments = parser.parse_args()
    training = Training(arguments.policy, arguments.steps)
    print("Minus the log of the chance that it gives to the true hands:")
    for done in range(0, arguments.steps, STEPS_PER_REPORT):
        losses = [training.step() for _ in range(min(STEPS_PER_REPORT, arguments.steps - done))]
        print(f"step {done + len(losses)} of {arguments.steps}: {np.mean(losses):.3f}", flush=True)
    save(arguments.out, weights=training.network.weights)


if __name__ == "__main__":
    main()
