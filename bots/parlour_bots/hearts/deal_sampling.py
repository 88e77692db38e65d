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
from parlour_bots.hearts.hand_inference import SLOT, metropolis_walk
from parlour_bots.hearts.policy import CHOICE, policy_choices, weights_for
from parlour_bots.jit import jit_entry_point
from parlour_engine.chance import Chance
from parlour_engine.games.hearts.hidden_cards import deal_unseen, possible_holders
from parlour_engine.games.hearts.tricks import PASSES, SEATS
from parlour_protocol.cards import Card
from parlour_protocol.games.hearts import ORDER, Direction, HeartsOptions, HeartsView

_Plays: TypeAlias = list[tuple[int, Card]]

# Steps of the walk between one sample and the next. Each costs about as much as a playout.
_STEPS_PER_SAMPLE = 3
# The walk starts from a deal that takes no account of the play, so its first samples are dropped.
_BURN_IN = 40


def sample_deals(
    view: HeartsView, seat: int, count: int, rng: np.random.Generator, shuffled: bool = True
) -> Deals:
    """Returns `count` deals, each with the seat to move. Unless shuffled, neighbours are alike."""
    if view.phase == "pass":
        samples = _before_the_pass(view, seat, count, rng)
    else:
        samples = _in_play(view, seat, count, rng)
        samples = samples[rng.permutation(count)] if shuffled else samples
    samples["seed"] = rng.integers(1 << 62, size=count)
    return samples


def known_part(view: HeartsView, seat: int) -> Deals:
    """One deal with the other hands left empty. That is all that the policy looks at."""
    if view.phase == "pass":
        deals = empty_deals(view.options, view.direction, 1)
        deals["hands"][:, seat] = to_bitboard(view.hand)
        deals["passing"], deals["turn"] = True, seat
        return deals
    plays = _plays(view)
    deals = _as_play_began(view, seat, plays, 1)
    deals["passed"][:, seat] = to_bitboard(view.passed)
    _play_cards(deals, _numbers(plays))
    return deals


@jit_entry_point
def _play_cards(deals: Deals, cards: Integers) -> None:
    for card in cards:
        play(deals[0], card)


def _plays(view: HeartsView) -> _Plays:
    return [each for trick in (*view.tricks, view.trick) for each in trick]


def _numbers(plays: _Plays) -> Integers:
    return np.array([CARD_NUMBERS[card] for _, card in plays], np.int64)


def _as_play_began(view: HeartsView, seat: int, plays: _Plays, count: int) -> Deals:
    deals = empty_deals(view.options, view.direction, count)
    played = [card for player, card in plays if player == seat]
    deals["hands"][:, seat] = to_bitboard([*view.hand, *played])
    deals["passed"][:, (seat - PASSES[view.direction]) % SEATS] = to_bitboard(view.received)
    deals["turn"] = plays[0][0] if plays else seat
    return deals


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
    plays = _plays(view)
    played = [[card for player, card in plays if player == other] for other in range(SEATS)]
    start = _as_play_began(view, seat, plays, 3)
    start["seed"] = rng.integers(1 << 62)
    samples = np.zeros(_BURN_IN + count, DEAL)
    metropolis_walk(
        weights_for(view.options.jack),
        start,
        _slots(view, seat, played, str(start["seed"][0])),
        _numbers(plays),
        seat,
        _STEPS_PER_SAMPLE,
        samples,
        np.zeros(1, CHOICE),
    )
    return samples[_BURN_IN:]


def _slots(view: HeartsView, seat: int, played: list[list[Card]], seed: str) -> Deals:
    """One deal of the other hands that fits, with the other cards that each slot could hold."""
    holders = possible_holders(view, seat)
    hands = deal_unseen(view, seat, Chance(seed, ()).stream("unseen"))
    slots = []
    for other in range(SEATS):
        if other == seat:
            continue
        possible = to_bitboard(played[other] + [card for card in holders if other in holders[card]])
        cards = sorted(played[other] + hands[other], key=lambda card: card not in view.passed)
        for place, card in enumerate(cards):
            fits = (
                to_bitboard([card]) if card in view.passed else possible & ~to_bitboard(view.passed)
            )
            slots.append((other, place >= len(view.passed), fits, to_bitboard([card]), 0))
    return np.array(slots, SLOT)
