"""Keeps the hand with the best average over every starter, and pegs as `tyro` does."""

from itertools import combinations

from parlour_bots.cribbage import tyro
from parlour_engine.games.cribbage.counting import RANK, combinations_in, show, worth
from parlour_engine.games.cribbage.unseen import unseen_cards
from parlour_protocol.games.cribbage import CribbageView
from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice


def advise(prompt: Prompt[CribbageView]) -> Advice:
    view = prompt.view
    if view.phase != "discard":
        return Advice(tyro.decide(prompt), "It pegs the most now, at the safest count.")
    starters, sign = unseen_cards(view), 1 if view.dealer == prompt.seat else -1
    choices = []
    for throw in combinations(view.hand, 2):
        kept = [card for card in view.hand if card not in throw]
        hand = sum(worth(show(kept, starter)) for starter in starters) / len(starters)
        threes = (tuple(sorted(RANK[card] for card in (*throw, s))) for s in starters)
        crib = sum(points for ranks in threes for *_, points in combinations_in(ranks))
        choices.append((hand + sign * crib / len(starters), hand, throw))
    _, hand, throw = max(choices)
    return Advice("discard " + " ".join(throw), f"The cards kept average {hand:.1f}.")


def decide(prompt: Prompt[CribbageView]) -> str:
    return advise(prompt).action


def warm_up() -> None:
    """There is nothing to load."""
