"""A competent cribbage player with no search, as a baseline for measuring `expert`.

    parlour arena cribbage expert benchmarks/cribbage_baseline.py --games 2000

It keeps the hand with the best average over the 46 starters, allowing for what its discard is
worth in an average crib. In the play it takes the most points now, as `tyro` does.
"""

from itertools import combinations

from parlour_bots.cribbage import tyro
from parlour_bots.cribbage.discards import CRIB_POINTS, hand_points
from parlour_bots.cribbage.hand_numbering import HANDS, TWO_CARDS, number_of, rank_of
from parlour_protocol.cards import PACK
from parlour_protocol.games.cribbage import CribbageView
from parlour_protocol.pushes import Prompt

WAYS_TO_DEAL = [6 if low == high else 16 for low, high in HANDS[TWO_CARDS]]
AVERAGE_CRIB_POINTS = CRIB_POINTS.mean(axis=1) @ WAYS_TO_DEAL / sum(WAYS_TO_DEAL)


def decide(prompt: Prompt[CribbageView]) -> str:
    view = prompt.view
    if view.phase != "discard":
        return tyro.decide(prompt)
    starters = [card for card in PACK if card not in view.hand]
    hands = hand_points(list(combinations(view.hand, 4))[::-1], starters).mean(axis=1)
    cribs = AVERAGE_CRIB_POINTS[
        [number_of(map(rank_of, two)) - TWO_CARDS.start for two in combinations(view.hand, 2)]
    ]
    return prompt.legal[int((hands + (cribs if view.dealer == prompt.seat else -cribs)).argmax())]
