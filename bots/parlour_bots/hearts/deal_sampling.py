"""Samples whole deals that fit what a seat has seen. Likelier deals are sampled more often."""

from typing import TypeAlias

import numpy as np

from parlour_bots.hearts.bitboards import (
    ALL_HEARTS,
    CARD_NUMBERS,
    DEAL,
    JACK,
    NOBODY,
    QUEEN,
    Deals,
    Integers,
    play,
    to_bitboard,
)
from parlour_bots.hearts.hand_inference import Evidence, guess_hands, inference_weights
from parlour_bots.hearts.policy import policy_choices
from parlour_bots.jit import jit_entry_point
from parlour_engine.games.hearts.tricks import PASSES, SEATS
from parlour_protocol.cards import Card
from parlour_protocol.games.hearts import ORDER, Direction, HeartsOptions, HeartsView

_Plays: TypeAlias = list[tuple[int, Card]]


def sample_deals(view: HeartsView, seat: int, count: int, rng: np.random.Generator) -> Deals:
    """Returns `count` independent deals, each with the seat to move."""
    sample = _before_the_pass if view.phase == "pass" else _in_play
    samples = sample(view, seat, count, rng)
    samples["seed"] = rng.integers(1 << 62, size=count)
    return samples


def known_part(view: HeartsView, seat: int) -> Deals:
    """One deal with the other hands left empty. That is all that the policy looks at."""
    if view.phase == "pass":
        deals = empty_deals(view.options, view.direction, 1)
        deals["hands"][:, seat] = to_bitboard(view.hand)
        deals["passing"], deals["turn"] = True, seat
        return deals
    return _turns(view, seat, _plays(view))[-1:]


def _plays(view: HeartsView) -> _Plays:
    return [each for trick in (*view.tricks, view.trick) for each in trick]


def _numbers(plays: _Plays) -> Integers:
    return np.array([CARD_NUMBERS[card] for _, card in plays], np.int64)


def _turns(view: HeartsView, seat: int, plays: _Plays) -> Deals:
    """What the seat knows of the position before each of the plays, and of the present one."""
    turns = empty_deals(view.options, view.direction, len(plays) + 1)
    first, played = turns[0], [card for player, card in plays if player == seat]
    first["hands"][seat] = to_bitboard([*view.hand, *played])
    first["passed"][(seat - PASSES[view.direction]) % SEATS] = to_bitboard(view.received)
    first["passed"][seat] = to_bitboard(view.passed)
    first["turn"] = plays[0][0] if plays else seat
    fill_turns(turns, _numbers(plays))
    return turns


@jit_entry_point
def fill_turns(turns: Deals, cards: Integers) -> None:
    """Plays the cards from the first position, and keeps the position after each."""
    for index, card in enumerate(cards):
        turns[index + 1] = turns[index]
        play(turns[index + 1], card)


def empty_deals(options: HeartsOptions, direction: Direction, count: int) -> Deals:
    deals = np.zeros(count, DEAL)
    deals["jack"] = JACK if options.jack else 0
    deals["breakers"] = ALL_HEARTS | QUEEN if options.queen_breaks else ALL_HEARTS
    deals["barred"] = 0 if options.first_trick_points else ALL_HEARTS | QUEEN
    deals["broken"] = not options.break_hearts
    deals["pass_offset"] = PASSES[direction]
    deals["queen_taker"] = deals["jack_taker"] = NOBODY
    return deals


def _before_the_pass(view: HeartsView, seat: int, count: int, rng: np.random.Generator) -> Deals:
    samples = empty_deals(view.options, view.direction, count)
    others = [other for other in range(SEATS) if other != seat]
    unseen = np.array([to_bitboard([card]) for card in ORDER if card not in view.hand])
    shuffled = rng.permuted(np.tile(unseen, (count, 1)), axis=1)
    samples["hands"][:, others] = shuffled.reshape(count, len(others), -1).sum(axis=2)
    samples["hands"][:, seat] = to_bitboard(view.hand)
    samples["passing"] = True
    for other in others:
        samples["turn"] = other
        choices = policy_choices(samples)
        # The three best scores after Gumbel noise are three draws by the policy's chances.
        drawn = np.argsort(choices["scores"] + rng.gumbel(size=choices["scores"].shape))[:, -3:]
        samples["passed"][:, other] = (1 << np.take_along_axis(choices["cards"], drawn, 1)).sum(1)
    samples["turn"] = seat
    return samples


def _in_play(view: HeartsView, seat: int, count: int, rng: np.random.Generator) -> Deals:
    plays, samples, seed = _plays(view), np.empty(count, DEAL), int(rng.integers(1 << 62))
    turns = _turns(view, seat, plays)
    if not guess_hands(
        inference_weights(), turns, _numbers(plays), Evidence.blank(), samples, seed
    ):
        raise ValueError("No deal of the other hands fits this view.")
    return samples
