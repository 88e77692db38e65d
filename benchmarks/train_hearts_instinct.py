"""Teaches the hearts expert its instinct, by self-play from random weights.

    python benchmarks/train_hearts_instinct.py     (about 6 minutes on one core)

Four copies of the instinct play deals, and each choice is made more or less likely according to
how the deal then went for that seat (actor-critic policy gradient). The critic sees all four hands,
which takes most of the luck out of that verdict. It is thrown away afterwards.
"""

from math import log
from typing import NamedTuple

import numpy as np
from numba import njit

from parlour_bots.bits import lowest_bit, size
from parlour_bots.compiled import inner
from parlour_bots.hearts.deals import (
    ALL_HEARTS,
    DEAL,
    JACK,
    OVER_JACK,
    OVER_QUEEN,
    PACK,
    QUEEN,
    SUIT,
    Deal,
    Deals,
    Integers,
    distinct,
    exchange,
    over,
    play,
    undecided,
    under,
)
from parlour_bots.hearts.facts import ROWS, card_rows, look, situation_rows
from parlour_bots.hearts.instinct import CHOICE, WIDTH, Choice, Weights, aligned, save, weigh
from parlour_bots.hearts.playouts import draw, uniform

BATCH = 256
MOST_DECISIONS = 4 * (3 + 13)
# The instinct's weights shrink by this share of the learning rate at each step. What is sound grows
# back, and the noise gathered does not.
FORGETTING = 0.05
# How far a verdict rests on later tricks rather than on the critic's next estimate (TD lambda).
PATIENCE = 0.8
# The critic counts in tens of points, to keep its weights near 1.
CRITIC_SCALE = 10.0
CRITIC_WIDTH = 32
CRITIC_GROUPS, CRITIC_GROUP_ROWS = 20, 128


@inner
def add(to: Weights, more: Weights) -> None:
    """Numba vectorises this loop only while it does not know the length."""
    for unit in range(len(more)):
        to[unit] += more[unit]


@inner
def costs(deal: Deal, seat: int, moon: float) -> float:
    """The seat's points so far, less the table's mean. `moon` scales what a moon is worth."""
    if not undecided(deal) and size(deal.takers) == 1:
        return moon * (-19.5 if deal.takers >> seat & 1 else 6.5)
    total = deal.points[0] + deal.points[1] + deal.points[2] + deal.points[3]
    return float(deal.points[seat] - total / 4)


@inner
def critic_rows(deal: Deal, rows: Integers) -> None:
    """Describes the open hands between tricks, going round from the leader."""
    queen = jack = 0
    for place in range(4):
        hand = deal.hands[(deal.turn + place) % 4]
        for suit in range(4):
            mine = hand >> 16 * suit & SUIT
            theirs = ~(hand | deal.gone) >> 16 * suit & SUIT
            floor, ceiling = min(under(theirs, mine), 3), min(over(theirs, mine), 3)
            rows[4 * place + suit] = 16 * min(size(mine), 7) + 4 * floor + ceiling
        spades, diamonds = min(size(hand >> 48), 6), min(size(hand >> 16 & SUIT), 6)
        queen += (7 * place + spades) * 4 + size(hand & OVER_QUEEN) if hand & QUEEN else 0
        jack += (7 * place + diamonds) * 4 + size(hand & OVER_JACK) if hand & deal.jack else 0
    moon = (lowest_bit(deal.takers) - deal.turn) % 4 if size(deal.takers) == 1 else 4
    moon = moon if deal.takers else 5
    rows[16], rows[17] = queen, jack
    rows[18], rows[19] = 13 * moon + deal.tricks, 14 * moon + size(deal.gone & ALL_HEARTS)
    for group in range(CRITIC_GROUPS):
        rows[group] += 4 + group * CRITIC_GROUP_ROWS


@inner
def criticise(critic: Weights, rows: Integers, hidden: Weights, values: Weights, turn: int) -> None:
    """Estimates each seat's cost from here on. Rows 0 to 3 weigh the units for each place."""
    hidden[:] = 0
    for index in rows:
        add(hidden, critic[index])
    for place in range(4):
        total = np.float32(0)
        for unit in range(len(hidden)):
            total += max(hidden[unit], np.float32(0)) * critic[place, unit]
        values[(turn + place) % 4] = CRITIC_SCALE * total


@inner
def correct_critic(
    critic: Weights, slope: Weights, rows: Integers, work: Weights, errors: Weights, turn: int
) -> None:
    hidden, back = work[0], work[1]
    back[:] = 0
    for place in range(4):
        error = errors[(turn + place) % 4]
        for unit in range(len(hidden)):
            slope[place, unit] -= error * max(hidden[unit], np.float32(0))
            back[unit] -= error * critic[place, unit] * np.float32(hidden[unit] > 0)
    for index in rows:
        add(slope[index], back)


@inner
def nudge(choice: Choice, chosen: int, regret: float, curiosity: float) -> None:
    """Turns `choice.scores` into the slope of the loss for each card's score."""
    entropy = 0.0
    for place in range(choice.count):
        choice.scores[place] = log(choice.chances[place])
        entropy -= choice.chances[place] * choice.scores[place]
    for place in range(choice.count):
        chance = choice.chances[place]
        likelier = (choice.cards[place] == chosen) - chance
        spread = chance * (choice.scores[place] + entropy)
        choice.scores[place] = regret * likelier + curiosity * spread


@inner
def correct_instinct(
    weights: Weights, slope: Weights, deal: Deal, choice: Choice, work: Weights
) -> None:
    """Carries the slopes in `choice.scores` back to the weights."""
    hidden, back, shared = work[0], work[1], work[2]
    shared[:], outlook = 0, look(deal)
    for place in range(choice.count):
        push = choice.scores[place]
        # A card that is all but settled, either way, has too little to teach for its cost.
        if abs(push) < 5e-3:
            continue
        rows = card_rows(deal, outlook, choice.cards[place])
        for unit in range(WIDTH):
            total = choice.situation[unit]
            for index in rows:
                total += weights[index, unit]
            hidden[unit] = max(total, np.float32(0))
        for unit in range(len(hidden)):
            slope[0, unit] += push * hidden[unit]
            back[unit] = push * weights[0, unit] * np.float32(hidden[unit] > 0)
        add(shared, back)
        for index in rows:
            add(slope[index], back)
    for index in situation_rows(deal, outlook):
        add(slope[index], shared)


@inner
def choose(weights: Weights, deal: Deal, cards: int, choice: Choice) -> int:
    weigh(weights, deal, cards, 1.0, choice)
    deal.luck += 1
    return draw(choice, uniform(deal.luck, 1))


@inner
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
    while undecided(deal):
        cards = distinct(deal)
        if size(cards) > 1:
            seen[count] = deal
            chosen[count] = choose(weights, deal, cards, choices[count])
            cards, count = 1 << chosen[count], count + 1
        play(deal, lowest_bit(cards))
        if not deal.trick and undecided(deal):
            starts[deal.tricks] = deal
    return count


@njit(fastmath=True, error_model="numpy")
def study(
    nets: tuple[Weights, Weights],
    slopes: tuple[Weights, Weights],
    deals: Deals,
    curiosity: float,
    moon: float,
) -> None:
    """Plays the deals, and adds what they teach to the slopes of the instinct and the critic."""
    (weights, critic), (slope, critic_slope) = nets, slopes
    seen, starts = np.empty(MOST_DECISIONS, DEAL), np.empty(14, DEAL)
    choices, chosen = np.empty(MOST_DECISIONS, CHOICE), np.empty(MOST_DECISIONS, np.int64)
    rows, critic_work = np.empty(CRITIC_GROUPS, np.int64), np.empty((2, CRITIC_WIDTH), np.float32)
    values, regrets = np.empty(4, np.float32), np.empty((14, 4), np.float32)
    verdicts, work = np.empty(4, np.float32), np.empty((3, WIDTH), np.float32)
    for deal in deals:
        count = play_deal(weights, deal, seen, choices, chosen, starts)
        for seat in range(4):
            verdicts[seat] = costs(deal, seat, moon)
        # Backwards through the tricks, and last of all the pass, which has place 13.
        for trick in range(deal.tricks - 1, -1 - (deal.along > 0), -1):
            start = starts[trick]
            leader = 0 if start.passing else start.turn
            start.turn = leader
            critic_rows(start, rows)
            criticise(critic, rows, critic_work[0], values, leader)
            for seat in range(4):
                regrets[trick, seat] = verdicts[seat] - values[seat] - costs(start, seat, moon)
                verdicts[seat] -= (1 - PATIENCE) * regrets[trick, seat]
            if not start.passing:
                correct_critic(critic, critic_slope, rows, critic_work, regrets[trick], leader)
        for step in range(count):
            position = seen[step]
            regret = regrets[-1 if position.passing else position.tricks, position.turn]
            nudge(choices[step], chosen[step], regret, curiosity)
            correct_instinct(weights, slope, position, choices[step], work)


@njit(fastmath=True, error_model="numpy")
def adam(weights: Weights, slope: Weights, mean: Weights, square: Weights, rate: float) -> None:
    """One step of Adam, which also clears `slope`. The floor calms rows that are seldom used."""
    for index in range(len(weights)):
        for unit in range(weights.shape[1]):
            new = slope[index, unit]
            # The tiny constants keep unused rows clear of denormal numbers, which are slow.
            drift = np.float32(0.9) * mean[index, unit] + np.float32(0.1) * new + np.float32(1e-20)
            noise = np.float32(0.999) * square[index, unit] + np.float32(0.001) * new * new
            mean[index, unit], square[index, unit] = drift, noise + np.float32(1e-20)
            weights[index, unit] -= np.float32(rate) * drift / (np.sqrt(noise) + np.float32(1))
            slope[index, unit] = 0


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
    deals["along"] = np.arange(count) % 4
    deals["passing"] = deals["along"] > 0
    deals["luck"] = rng.integers(1 << 62, size=count)
    return deals


class Lesson(NamedTuple):
    """A stretch of training. Each pair slides from its first value to its second."""

    jack: bool
    deals: int
    rate: tuple[float, float]
    curiosity: tuple[float, float]
    """The reward for variety, in points: a card this much worse is chosen e times less often."""
    moon: tuple[float, float] = (1.0, 1.0)
    """A moon is overpaid at first, or the instinct would learn to duck before it ever met one."""


def teach(nets: tuple[Weights, Weights], lesson: Lesson, rng: np.random.Generator) -> None:
    slopes, means, squares = [(aligned(0 * nets[0]), aligned(0 * nets[1])) for _ in range(3)]
    steps, moons = lesson.deals // BATCH, []
    for step in range(steps):
        rate, curiosity, moon = (
            first + (last - first) * step / steps
            for first, last in (lesson.rate, lesson.curiosity, lesson.moon)
        )
        deals = new_deals(rng, BATCH, lesson.jack)
        study(nets, slopes, deals, curiosity, moon)
        # Adam's measure of noise starts from nothing, so the first steps are kept short.
        rate *= min(1, (step + 1) / 500)
        for net, slope, mean, square in zip(nets, slopes, means, squares, strict=True):
            adam(net, slope, mean, square, rate)
        nets[0][:] *= np.float32(1 - rate * FORGETTING)
        moons.append(np.mean(np.bitwise_count(deals["takers"]) == 1))
        if len(moons) == steps // 5:
            print(f"{(step + 1) * BATCH:,} deals: a moon in {np.mean(moons):.1%}", flush=True)
            moons.clear()


def newborn(rng: np.random.Generator) -> tuple[Weights, Weights]:
    shapes = (ROWS, WIDTH), (4 + CRITIC_GROUPS * CRITIC_GROUP_ROWS, CRITIC_WIDTH)
    weights, critic = (aligned(rng.normal(0, 0.03, shape)) for shape in shapes)
    weights[0] = np.resize([0.3, -0.3], WIDTH)
    return weights, critic


PLAIN = Lesson(False, 4_000_000, rate=(0.002, 0.00005), curiosity=(0.7, 0.2), moon=(1.3, 1.0))
WITH_THE_JACK = Lesson(True, 1_000_000, rate=(0.0015, 0.00005), curiosity=(0.5, 0.2))


def main() -> None:
    rng = np.random.default_rng(1)
    nets, learned = newborn(rng), []
    for lesson in (PLAIN, WITH_THE_JACK):
        teach(nets, lesson, rng)
        learned.append(nets[0].copy())
    save(*learned)


if __name__ == "__main__":
    main()
