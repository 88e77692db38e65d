"""Playing deals out to the end, with the policy choosing for every seat."""

import numpy as np

from parlour_bots.batches import random_bits
from parlour_bots.bits import lowest_bit, popcount
from parlour_bots.hearts.bitboards import Deals, distinct_legal, exchange, play, points_remain
from parlour_bots.hearts.networks import Weights
from parlour_bots.hearts.policy import Choice, score_cards
from parlour_bots.jit import jit_entry_point, jit_internal

# The card with the best score after Gumbel noise is a draw by the policy's chances.
_GUMBEL = -np.log(-np.log((np.arange(256, dtype=np.float32) + 0.5) / 256))


@jit_entry_point
def play_out(
    weights: Weights, samples: Deals, seat: int, move: int, ends: Deals, choices: Deals
) -> None:
    """Makes the seat's move, which is a set of cards, in each deal, and plays on to the end.

    The seat plays the policy's favourite cards, and expects the others to be fallible. The noise in
    their scores depends only on the deal, the card and the trick. So the playouts of different
    moves have the same noise, and much of it cancels in their difference.
    """
    for index in range(len(samples)):
        ends[index] = samples[index]
        deal, cards = ends[index], move
        if deal.passing:
            deal.passed[seat] = move
            exchange(deal)
            cards = distinct_legal(deal)
        while points_remain(deal):
            card = lowest_bit(cards)
            if popcount(cards) > 1:
                score_cards(weights, deal, cards, choices[0])
                card = _draw(choices[0], deal.turn != seat, deal.seed + deal.tricks)
            play(deal, card)
            cards = distinct_legal(deal)


@jit_internal
def _draw(choice: Choice, noisy: bool, seed: int) -> int:
    best, drawn = -1e9, 0
    for place in range(choice.count):
        card = choice.cards[place]
        score = choice.scores[place] + noisy * _GUMBEL[random_bits(seed, card) >> np.uint64(56)]
        drawn, best = card if score > best else drawn, max(score, best)
    return drawn
