"""Pairs: try each move against some imagined stocks, and take the one that gets furthest."""

from parlour import Game, PairsPrompt, imagine

STOCKS = 12


def cards_taken(game: Game, action: str) -> int:
    """Plays `action`, then always the last legal one (it shifts the fewest cards). Scores it."""
    game.apply(0, action)
    while game.to_act():
        game.apply(0, game.legal(0)[-1])
    return game.scores()[0]


def decide(prompt: PairsPrompt) -> str:
    if len(prompt.legal) == 1:
        return prompt.legal[0]

    # Every move is tried on the same stocks, so that luck does not favour any of them.
    def total_taken(action: str) -> int:
        return sum(cards_taken(imagine(prompt, seed), action) for seed in range(STOCKS))

    return max(prompt.legal, key=total_taken)
