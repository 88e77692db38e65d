"""The cards that a seat cannot see, and which of them the other seat could be holding."""

from parlour_engine.games.cribbage.counting import THIRTY_ONE, VALUE
from parlour_protocol.cards import Card
from parlour_protocol.games.cribbage import GO, ORDER, CribbageView


def cards_played(view: CribbageView, seat: int) -> list[Card]:
    return [card for player, card in view.played if player == seat and card != GO]


def unseen_cards(view: CribbageView) -> list[Card]:
    seen = {*view.hand, *view.discarded, view.starter, *(card for _, card in view.played)}
    return [card for card in ORDER if card not in seen]


def said_go(view: CribbageView) -> set[int]:
    """The seats that have said go in this count."""
    if not view.pile:
        return set()
    this_count = view.played[view.played.index(view.pile[0]) :]
    return {seat for seat, card in this_count if card == GO}


def lowest_value_held(view: CribbageView, seat: int) -> int:
    """The lowest value that any card still in the seat's hand can have.

    A seat that can play must play. So it holds no card that would have fitted when it said go, or
    when a count ended.
    """
    count, stuck_at = 0, [THIRTY_ONE]
    for player, card in view.played:
        if card == GO:
            if player == seat:
                stuck_at.append(count)
        elif count + VALUE[card] > THIRTY_ONE:
            stuck_at.append(count)
            count = VALUE[card]
        else:
            count += VALUE[card]
    if count and not view.pile:
        stuck_at.append(count)
    return THIRTY_ONE - min(stuck_at) + 1
