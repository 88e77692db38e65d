"""Queries or guesses at random, and ignores the counts."""

from parlour_bots.luck import luck_for
from parlour_protocol.games.chessguess import ChessGuessView
from parlour_protocol.pushes import Prompt


def decide(prompt: Prompt[ChessGuessView]) -> str:
    rng = luck_for(prompt)
    verb = rng.choice(("query", "guess"))
    return rng.choice(
        [action for action in prompt.legal if action.startswith(verb)] or prompt.legal
    )
