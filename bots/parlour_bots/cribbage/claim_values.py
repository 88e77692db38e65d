"""What each claim of a show is worth under muggins, as a chance of winning the game."""

from parlour_bots.cribbage.hand_numbering import SHOW_SCORES
from parlour_bots.cribbage.pegging import own_shows
from parlour_bots.cribbage.win_chances import Standing
from parlour_engine.games.cribbage.counting import show, worth
from parlour_engine.games.cribbage.hidden_cards import cards_played
from parlour_protocol.games.cribbage import CribbageView


def chance_after_claim(view: CribbageView, seat: int, standing: Standing, claimed: int) -> float:
    """An overclaim is corrected, and the other takes what is missed. Then the shows go on."""
    assert view.showing
    assert view.starter
    points = worth(show(view.showing.cards, view.starter, view.showing.crib))
    mine, theirs = min(claimed, points), max(0, points - claimed)
    if mine >= standing.need or theirs >= standing.other_need:
        return float(mine >= standing.need)
    chances = standing.after_deal(SHOW_SCORES, 3 * SHOW_SCORES, banked=mine)[:, theirs:]
    if view.showing.crib:
        return float(chances[0, 0])
    _, crib = own_shows(view, seat, view.starter, standing)
    if standing.dealing:
        return float(crib @ chances[:, 0])
    their_hand = worth(show(cards_played(view, 1 - seat), view.starter))
    return float(crib @ chances[0, their_hand:][:SHOW_SCORES])
