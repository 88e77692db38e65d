"""Values each legal action by random playouts in imagined games."""

from typing import Any

from parlour_bots.luck import luck_for
from parlour_engine.chance import Chance
from parlour_engine.games.game import AnyGame
from parlour_protocol.pushes import Prompt

WORK = 5000
"""The moves that one search may simulate."""


def action_values(rules: type[AnyGame], prompt: Prompt[Any], work: int = WORK) -> dict[str, float]:
    """The share of its playouts that each legal action won."""
    luck = luck_for(prompt)
    results: dict[str, list[bool]] = {action: [] for action in prompt.legal}
    while work > 0:
        for action in luck.sample(prompt.legal, len(prompt.legal)):
            if work <= 0:
                break
            game = rules.imagine(prompt.view, prompt.seat, Chance(str(luck.random())))
            game.apply(prompt.seat, action)
            work -= 10
            while work > 0 and (seats := game.to_act()):
                game.apply(seats[0], luck.choice(game.legal(seats[0])))
                work -= 1
            results[action].append(prompt.seat in game.winners())
    return {action: sum(won) / max(1, len(won)) for action, won in results.items()}
