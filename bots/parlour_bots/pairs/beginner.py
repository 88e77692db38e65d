"""Takes a random pair."""

from parlour_bots.luck import luck_for
from parlour_protocol.games.pairs import PairsView
from parlour_protocol.pushes import Prompt


def decide(prompt: Prompt[PairsView]) -> str:
    return luck_for(prompt).choice(prompt.legal)
