"""Pairs: try each move against some imagined stocks, and take the one that gets furthest."""

from parlour import Game, PairsPrompt, imagine

STOCKS = 12


def cards_taken(game: Game, action: str) -> int:
    """After this action, and then always the last legal one, which disturbs the grid least."""
    game.apply(0, action)
    while game.to_act():
        game.apply(0, game.legal(0)[-1])
    return game.scores()[0]


def decide(prompt: PairsPrompt) -> str:
    if len(prompt.legal) == 1:
        return prompt.legal[0]

    # Every move meets the same stocks, so that none is preferred for its luck.
    def prospects(action: str) -> int:
        return sum(cards_taken(imagine(prompt, seed), action) for seed in range(STOCKS))

    return max(prompt.legal, key=prospects)
