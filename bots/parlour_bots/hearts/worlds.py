"""From a view to worlds: whole deals that fit what the seat has seen, the likelier more often."""

import numpy as np

from parlour_bots.hearts.deals import ALL_HEARTS, DEAL, JACK, NOBODY, NUMBERS, QUEEN, Deals, as_set
from parlour_bots.hearts.inference import SLOT, walk
from parlour_bots.hearts.instinct import CHOICE, instinct_in, weights_for
from parlour_engine.chance import Chance
from parlour_engine.games.hearts.hidden_cards import deal_unseen, possible_holders
from parlour_engine.games.hearts.tricks import PASSES, SEATS
from parlour_protocol.cards import Card
from parlour_protocol.games.hearts import ORDER, HeartsView

# Steps of the walk between one world and the next. Each costs about as much as a playout.
_STEPS = 3
# The walk starts from a deal that takes no account of the play, so its first worlds are dropped.
_SETTLING = 40


def imagine(view: HeartsView, seat: int, count: int, rng: np.random.Generator) -> Deals:
    """So many worlds, in random order, each with the seat to move."""
    imagined = _before_the_pass if view.phase == "pass" else _in_play
    worlds = imagined(view, seat, count, rng)
    worlds["luck"] = rng.integers(1 << 62, size=count)
    return worlds


def _undealt(view: HeartsView, count: int) -> Deals:
    deals, options = np.zeros(count, DEAL), view.options
    deals["jack"] = JACK if options.jack else 0
    deals["breakers"] = ALL_HEARTS | QUEEN if options.queen_breaks else ALL_HEARTS
    deals["barred"] = 0 if options.first_trick_points else ALL_HEARTS | QUEEN
    deals["broken"] = not options.break_hearts
    deals["along"] = PASSES[view.direction]
    deals["queen_taker"] = deals["jack_taker"] = NOBODY
    return deals


def _before_the_pass(view: HeartsView, seat: int, count: int, rng: np.random.Generator) -> Deals:
    worlds = _undealt(view, count)
    others = [other for other in range(SEATS) if other != seat]
    unseen = np.array([as_set([card]) for card in ORDER if card not in view.hand])
    shuffled = rng.permuted(np.tile(unseen, (count, 1)), axis=1)
    worlds["hands"][:, others] = shuffled.reshape(count, len(others), -1).sum(axis=2)
    worlds["hands"][:, seat] = as_set(view.hand)
    worlds["passing"] = True
    for other in others:
        worlds["turn"] = other
        choices = instinct_in(worlds)
        # The three best scores after Gumbel noise are three draws by the instinct's chances.
        drawn = np.argsort(choices["scores"] + rng.gumbel(size=choices["scores"].shape))[:, -3:]
        worlds["passed"][:, other] = (1 << np.take_along_axis(choices["cards"], drawn, 1)).sum(1)
    worlds["turn"] = seat
    return worlds


def _in_play(view: HeartsView, seat: int, count: int, rng: np.random.Generator) -> Deals:
    plays = [play for trick in (*view.tricks, view.trick) for play in trick]
    played = [[card for player, card in plays if player == other] for other in range(SEATS)]
    start = _undealt(view, 3)
    start["hands"][:, seat] = as_set([*view.hand, *played[seat]])
    start["passed"][:, (seat - PASSES[view.direction]) % SEATS] = as_set(view.received)
    start["turn"] = plays[0][0] if plays else seat
    start["luck"] = rng.integers(1 << 62)
    worlds = np.zeros(_SETTLING + count, DEAL)
    walk(
        weights_for(view.options.jack),
        start,
        _slots(view, seat, played, str(start["luck"][0])),
        np.array([NUMBERS[card] for _, card in plays], np.int64),
        seat,
        _STEPS,
        worlds,
        np.zeros(1, CHOICE),
    )
    return worlds[_SETTLING + rng.permutation(count)]


def _slots(view: HeartsView, seat: int, played: list[list[Card]], seed: str) -> Deals:
    """One deal of the other hands that fits, and what else could stand in each place of it."""
    holders = possible_holders(view, seat)
    hands = deal_unseen(view, seat, Chance(seed, ()).stream("unseen"))
    slots = []
    for other in range(SEATS):
        if other == seat:
            continue
        possible = as_set(played[other] + [card for card in holders if other in holders[card]])
        cards = sorted(played[other] + hands[other], key=lambda card: card not in view.passed)
        for place, card in enumerate(cards):
            fits = as_set([card]) if card in view.passed else possible & ~as_set(view.passed)
            slots.append((other, place >= len(view.passed), fits, as_set([card]), 0))
    return np.array(slots, SLOT)
