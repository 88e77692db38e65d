"""Cribbage: keep the hand with the best average, and peg with the opponent's reply in mind."""

from statistics import mean

from parlour import PACK, CribbagePrompt, CribbageView, cribbage


def discard_value(view: CribbageView, seat: int, action: str) -> float:
    thrown = action.split()[1:]
    kept = [card for card in view.hand if card not in thrown]
    starters = [card for card in PACK if card not in view.hand]
    hand = mean(cribbage.worth(cribbage.show(kept, starter)) for starter in starters)
    # Estimate the crib: points for a pair or a fifteen in the discard, plus 2 for each five.
    crib = cribbage.worth(cribbage.pegs(thrown)) + 2 * sum(card[0] == "5" for card in thrown)
    return hand + crib if view.dealer == seat else hand - crib


def play_value(view: CribbageView, action: str) -> float:
    pile = [*(card for _, card in view.pile), action.removeprefix("play ")]
    seen = {*view.hand, *view.discarded, view.starter, *(card for _, card in view.played)}
    room = 31 - view.count - cribbage.VALUE[pile[-1]]
    risk = mean(
        cribbage.worth(cribbage.pegs([*pile, reply])) if cribbage.VALUE[reply] <= room else 0
        for reply in PACK
        if reply not in seen
    )
    # The other seat has a few cards to choose from, and will play the best of them.
    return cribbage.worth(cribbage.pegs(pile)) - 2 * risk


def decide(prompt: CribbagePrompt) -> str:
    if len(prompt.legal) == 1:
        return prompt.legal[0]
    if prompt.view.phase == "discard":
        return max(prompt.legal, key=lambda action: discard_value(prompt.view, prompt.seat, action))
    return max(prompt.legal, key=lambda action: play_value(prompt.view, action))
