"""Gambler: take whatever pays best on average, but do not spend a win that is in hand."""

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
    # A $10 ticket brings about $42, and a stake half as much again. So the most is the best,
    # and that is the last in `legal`.
    has_enough = view.cash[prompt.seat] > view.options.goal
    return prompt.legal[0 if has_enough else -1]
