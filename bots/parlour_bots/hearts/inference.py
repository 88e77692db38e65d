"""Reading the other hands: a walk among the deals that fit, drawn to those that explain play."""

import numpy as np

from parlour_bots.bits import size
from parlour_bots.compiled import entry, inner
from parlour_bots.hearts.deals import Deal, Deals, Integers, distinct, legal, play
from parlour_bots.hearts.instinct import Choice, Weights, weigh
from parlour_bots.hearts.playouts import uniform

# Other players are not the instinct. They are taken to choose more loosely, and now and then at
# random, so that no odd play can rule out the true deal.
_LOOSENESS = 0.5
_WHIMS = 0.15

# A place for one of the 39 cards that the other seats held after the pass.
SLOT = np.dtype(
    [
        ("seat", "i8"),
        ("kept", "i8"),  # Whether the seat was dealt this card, rather than passed it.
        ("fits", "i8"),  # The set of cards that could be here.
        ("card", "i8"),  # As a set of one.
        ("trial", "i8"),
    ]
)


@inner
def _chance_of(choice: Choice, card: int, allowed: int) -> float:
    """How likely the seat was to pick this card, or to pick its equal and then this one."""
    place = choice.count - 1
    while choice.cards[place] > card:
        place -= 1
    end = choice.cards[place + 1] if place + 1 < choice.count else 62
    equals = size(allowed & (1 << end) - (1 << choice.cards[place]))
    return float((1 - _WHIMS) * choice.chances[place] / equals + _WHIMS / size(allowed))


@inner
def _replay(
    weights: Weights, deal: Deal, slots: Deals, plays: Integers, seat: int, choice: Choice
) -> float:
    """Deals the trial cards, and plays up to now. Returns how likely the others' moves were."""
    giver = (seat - deal.along) & 3
    dealt, likelihood = deal.passed[giver], 1.0
    for slot in slots:
        deal.hands[slot.seat] |= slot.trial
        deal.passed[(slot.seat - deal.along) & 3] |= 0 if slot.kept else slot.trial
        dealt |= slot.trial if slot.kept and slot.seat == giver else 0
    if deal.along:
        leader, hand = deal.turn, deal.hands[giver]
        deal.turn, deal.hands[giver], deal.passing = giver, dealt, 1
        weigh(weights, deal, dealt, _LOOSENESS, choice)
        for place in range(13):
            if deal.passed[giver] >> choice.cards[place] & 1:
                likelihood *= (1 - _WHIMS) * choice.chances[place] + _WHIMS / 13
        deal.turn, deal.hands[giver], deal.passing = leader, hand, 0
    for card in plays:
        if deal.turn != seat:
            weigh(weights, deal, distinct(deal), _LOOSENESS, choice)
            likelihood *= _chance_of(choice, card, legal(deal))
        play(deal, card)
    return likelihood


@inner
def _stir(slots: Deals, tries: int, seed: int) -> None:
    """Sets the trial cards by swaps, and by turns of three, without which some voids would jam."""
    for slot in slots:
        slot.trial = slot.card
    for attempt in range(tries):
        number = int(uniform(seed, attempt) * 2 * 39**3)
        a, b = slots[number % 39], slots[number // 39 % 39]
        c = slots[number // 39**2 % 39] if number < 39**3 else b
        if c.trial != a.trial and b.trial != a.trial:
            from_a, from_b, from_c = a.trial, b.trial, c.trial
            if from_c & a.fits and from_a & b.fits and (from_b == from_c or from_b & c.fits):
                a.trial, c.trial, b.trial = from_c, from_b, from_a


@entry
def walk(
    weights: Weights,
    start: Deals,
    slots: Deals,
    plays: Integers,
    seat: int,
    steps: int,
    worlds: Deals,
    choices: Deals,
) -> None:
    """Fills `worlds` with deals as they might stand, each as often as it explains the play so far.

    It is a Metropolis walk of so many `steps` for each world. `start` holds the deal as play began,
    without the other hands, and two more for scratch. The stride shrinks after a refusal and grows
    after a move, so that about a third of the steps are taken.
    """
    likelihood, stride = 0.0, 20.0
    for step in range(len(worlds) * steps):
        seed = int(uniform(start[0].luck, step) * 2**53)
        _stir(slots, int(stride), seed)
        start[1] = start[0]
        trial = _replay(weights, start[1], slots, plays, seat, choices[0])
        taken = trial > likelihood * uniform(seed, -1)
        stride = min(max(stride * (1.04 if taken else 0.98), 2.0), 150.0)
        if taken:
            likelihood, start[2] = trial, start[1]
            for slot in slots:
                slot.card = slot.trial
        worlds[step // steps] = start[2]
