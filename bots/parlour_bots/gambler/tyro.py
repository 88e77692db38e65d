"""Takes whatever pays best on average, and never looks at the standings."""

from parlour_protocol.games.gambler import GamblerView
from parlour_protocol.pushes import Prompt

# A pair returns $120 on average, one die $78, a split $71 and a straight $30.
BEST_BETS = ("pair", "A", "B", "C", "D", "E", "F")


def decide(prompt: Prompt[GamblerView]) -> str:
    if prompt.view.phase == "bet":
        return next(f"bet {bet}" for bet in BEST_BETS if bet not in prompt.view.bets)
    # On average a $10 ticket returns $42 and a stake gains half of itself, so take the largest.
    return prompt.legal[-1]
