"""Makes a random legal move."""

from parlour_bots.luck import luck_for
from parlour_protocol.games.gambler import GamblerView
from parlour_protocol.pushes import Prompt


def decide(prompt: Prompt[GamblerView]) -> str:
    return luck_for(prompt).choice(prompt.legal)
