"""A player who queries and guesses by turns of a coin, and makes nothing of the counts."""

from parlour_bots.luck import luck_for
from parlour_protocol.games.chessguess import ChessGuessView
from parlour_protocol.pushes import Prompt


def decide(prompt: Prompt[ChessGuessView]) -> str:
    luck = luck_for(prompt)
    verb = luck.choice(("query", "guess"))
    return luck.choice(
        [action for action in prompt.legal if action.startswith(verb)] or prompt.legal
    )
