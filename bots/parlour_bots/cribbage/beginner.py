"""Knows the rules and little else: makes 15 or 31 when it can, and otherwise plays at random.

Under muggins it sometimes miscounts.
"""

from parlour_bots.cribbage.claims import careless_claim
from parlour_bots.luck import luck_for
from parlour_engine.games.cribbage.counting import THIRTY_ONE, VALUE
from parlour_protocol.games.cribbage import CribbageView
from parlour_protocol.pushes import Prompt


def decide(prompt: Prompt[CribbageView]) -> str:
    view = prompt.view
    if view.showing:
        return careless_claim(view, luck_for(prompt))
    if len(prompt.legal) == 1:
        return prompt.legal[0]
    for card in view.hand:
        if view.count + VALUE[card] in (15, THIRTY_ONE):
            return f"play {card}"
    return luck_for(prompt).choice(prompt.legal)
