"""Playing deals out to the end, with the instinct choosing for every seat."""

import numpy as np

from parlour_bots.bits import lowest_bit, size
from parlour_bots.compiled import entry, inner
from parlour_bots.hearts.deals import Deals, distinct, exchange, play, undecided
from parlour_bots.hearts.instinct import Choice, Weights, weigh

# The expert plays its own later cards as well as it can, and expects the others to be fallible.
_OWN_BOLDNESS = 4.0
_OTHERS_BOLDNESS = 1.0


@entry
def play_out(weights: Weights, deals: Deals, seat: int, move: int, choices: Deals) -> None:
    """Makes the seat's move, which is a set of cards, in each deal, and plays on to the end.

    A draw belongs to a seat and a trick, so playouts that begin differently share their luck.
    """
    for deal in deals:
        cards = move
        if deal.passing:
            deal.passed[seat] = move
            exchange(deal)
            cards = distinct(deal)
        while undecided(deal):
            card = lowest_bit(cards)
            if size(cards) > 1:
                boldness = _OWN_BOLDNESS if deal.turn == seat else _OTHERS_BOLDNESS
                weigh(weights, deal, cards, boldness, choices[0])
                card = draw(choices[0], uniform(deal.luck, 4 * deal.tricks + deal.turn))
            play(deal, card)
            cards = distinct(deal)


@inner
def draw(choice: Choice, number: float) -> int:
    """The card on which a uniform `number` falls."""
    total, card = 0.0, 0
    for place in range(choice.count):
        total += choice.chances[place]
    left = number * total
    for place in range(choice.count):
        if left >= 0:
            card, left = choice.cards[place], left - choice.chances[place]
    return card


@inner
def uniform(seed: int, draw: int) -> float:
    """Number `draw` of a seed's stream, in [0, 1): the SplitMix64 generator."""
    bits = np.uint64(seed) + np.uint64(draw) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return float(bits >> np.uint64(11)) / 2.0**53
