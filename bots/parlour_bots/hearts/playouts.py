"""Playing deals out to the end, with the policy choosing for every seat."""

import numpy as np

from parlour_bots.batches import random_bits
from parlour_bots.bits import lowest_bit, popcount
from parlour_bots.hearts.bitboards import Deals, distinct_legal, exchange, play, points_remain
from parlour_bots.hearts.policy import Choice, Weights, score_cards
from parlour_bots.jit import jit_entry_point, jit_internal

# The expert plays its own later cards as well as it can, and expects the others to be fallible.
_OWN_SHARPNESS = 4.0
_OTHERS_SHARPNESS = 1.0


@jit_entry_point
def play_out(weights: Weights, deals: Deals, seat: int, move: int, choices: Deals) -> None:
    """Makes the seat's move, which is a set of cards, in each deal, and plays on to the end.

    Each random number depends only on the deal, the seat and the trick. So the playouts of
    different moves use the same numbers, which makes their difference less noisy.
    """
    for deal in deals:
        cards = move
        if deal.passing:
            deal.passed[seat] = move
            exchange(deal)
            cards = distinct_legal(deal)
        while points_remain(deal):
            card = lowest_bit(cards)
            if popcount(cards) > 1:
                sharpness = _OWN_SHARPNESS if deal.turn == seat else _OTHERS_SHARPNESS
                score_cards(weights, deal, cards, sharpness, choices[0])
                card = sample_card(choices[0], uniform(deal.seed, 4 * deal.tricks + deal.turn))
            play(deal, card)
            cards = distinct_legal(deal)


@jit_internal
def sample_card(choice: Choice, number: float) -> int:
    """Picks a card by its chance, given a uniform random `number`."""
    total, card = 0.0, 0
    for place in range(choice.count):
        total += choice.chances[place]
    left = number * total
    for place in range(choice.count):
        if left >= 0:
            card, left = choice.cards[place], left - choice.chances[place]
    return card


@jit_internal
def uniform(seed: int, index: int) -> float:
    """Number `index` of a seed's stream, in [0, 1)."""
    return float(random_bits(seed, index) >> np.uint64(11)) / 2.0**53
