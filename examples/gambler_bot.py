"""Gambler: take whatever pays best on average, but stop spending once past the goal."""

from random import Random

from parlour import GamblerPrompt, gambler

dice = Random(0)
ROLLS = [dice.choices(range(1, 7), k=6) for _ in range(2000)]
WORTH = {
    f"bet {name}": bet.prize * sum(gambler.bet_wins(name, roll) for roll in ROLLS) / len(ROLLS)
    for name, bet in gambler.BETS.items()
}


def decide(prompt: GamblerPrompt) -> str:
    view = prompt.view
    if view.phase == "bet":
        return max(prompt.legal, key=WORTH.__getitem__)
    # On average a $10 ticket returns about $42, and a stake 1.5 times its size. So spend as much
    # as possible, which is the last action in `legal`.
    has_enough = view.cash[prompt.seat] > view.options.goal
    return prompt.legal[0 if has_enough else -1]
