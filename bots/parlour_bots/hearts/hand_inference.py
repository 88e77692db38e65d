"""Infers the other hands: a Metropolis walk that favours deals which explain the play so far."""

import numpy as np

from parlour_bots.bits import popcount
from parlour_bots.hearts.bitboards import Deal, Deals, Integers, distinct_legal, legal, play
from parlour_bots.hearts.playouts import uniform
from parlour_bots.hearts.policy import Choice, Weights, score_cards
from parlour_bots.jit import jit_entry_point, jit_internal

# Other players do not follow the policy exactly. They are assumed to choose less sharply, and now
# and then at random, so that no unusual play can rule out the true deal.
_ASSUMED_SHARPNESS = 0.5
_RANDOM_RATE = 0.15

# A place for one of the 39 cards that the other seats held after the pass.
SLOT = np.dtype(
    [
        ("seat", "i8"),
        ("kept", "i8"),  # Whether the seat was dealt this card, rather than passed it.
        ("fits", "i8"),  # The set of cards that could be here.
        ("card", "i8"),  # A set of one card: the card that is here now.
        ("proposed", "i8"),  # The card that the next step would put here.
    ]
)


@jit_internal
def _chance_of(choice: Choice, card: int, allowed: int) -> float:
    """How likely the seat was to pick this card, whose equivalent cards share one chance."""
    place = choice.count - 1
    while choice.cards[place] > card:
        place -= 1
    end = choice.cards[place + 1] if place + 1 < choice.count else 62
    equals = popcount(allowed & (1 << end) - (1 << choice.cards[place]))
    return float(
        (1 - _RANDOM_RATE) * choice.chances[place] / equals + _RANDOM_RATE / popcount(allowed)
    )


@jit_internal
def _replay(
    weights: Weights, deal: Deal, slots: Deals, plays: Integers, seat: int, choice: Choice
) -> float:
    """Deals the proposed cards, and plays up to now. Returns how likely the others' moves were."""
    giver = (seat - deal.pass_offset) & 3
    dealt, likelihood = deal.passed[giver], 1.0
    for slot in slots:
        deal.hands[slot.seat] |= slot.proposed
        deal.passed[(slot.seat - deal.pass_offset) & 3] |= 0 if slot.kept else slot.proposed
        dealt |= slot.proposed if slot.kept and slot.seat == giver else 0
    if deal.pass_offset:
        leader, hand = deal.turn, deal.hands[giver]
        deal.turn, deal.hands[giver], deal.passing = giver, dealt, 1
        score_cards(weights, deal, dealt, _ASSUMED_SHARPNESS, choice)
        for place in range(13):
            if deal.passed[giver] >> choice.cards[place] & 1:
                likelihood *= (1 - _RANDOM_RATE) * choice.chances[place] + _RANDOM_RATE / 13
        deal.turn, deal.hands[giver], deal.passing = leader, hand, 0
    for card in plays:
        if deal.turn != seat:
            score_cards(weights, deal, distinct_legal(deal), _ASSUMED_SHARPNESS, choice)
            likelihood *= _chance_of(choice, card, legal(deal))
        play(deal, card)
    return likelihood


@jit_internal
def _propose(slots: Deals, tries: int, seed: int) -> None:
    """Proposes a deal by swapping two cards or rotating three. With voids, swaps can get stuck."""
    for slot in slots:
        slot.proposed = slot.card
    for attempt in range(tries):
        number = int(uniform(seed, attempt) * 2 * 39**3)
        a, b = slots[number % 39], slots[number // 39 % 39]
        c = slots[number // 39**2 % 39] if number < 39**3 else b
        if c.proposed != a.proposed and b.proposed != a.proposed:
            from_a, from_b, from_c = a.proposed, b.proposed, c.proposed
            if from_c & a.fits and from_a & b.fits and (from_b == from_c or from_b & c.fits):
                a.proposed, c.proposed, b.proposed = from_c, from_b, from_a


@jit_entry_point
def metropolis_walk(
    weights: Weights,
    start: Deals,
    slots: Deals,
    plays: Integers,
    seat: int,
    steps: int,
    samples: Deals,
    choices: Deals,
) -> None:
    """Fills `samples` with possible deals, each in proportion to how well it explains the play.

    The walk takes `steps` steps for each sample. `start` holds the deal as play began, without the
    other hands, and two more records for scratch. The number of swaps in a proposal shrinks after a
    rejection and grows after an acceptance, so that about a third of the proposals are accepted.
    """
    likelihood, swaps = 0.0, 20.0
    for step in range(len(samples) * steps):
        seed = int(uniform(start[0].seed, step) * 2**53)
        _propose(slots, int(swaps), seed)
        start[1] = start[0]
        new_likelihood = _replay(weights, start[1], slots, plays, seat, choices[0])
        accepted = new_likelihood > likelihood * uniform(seed, -1)
        swaps = min(max(swaps * (1.04 if accepted else 0.98), 2.0), 150.0)
        if accepted:
            likelihood, start[2] = new_likelihood, start[1]
            for slot in slots:
                slot.card = slot.proposed
        samples[step // steps] = start[2]
