"""Builds a playable game from a prompt, so that a bot can try moves without a server."""

import random
from typing import Any

from parlour.installed_games import installed_games
from parlour_engine.chance import Chance
from parlour_engine.games.game import AnyGame
from parlour_protocol.pushes import Prompt


def imagine(prompt: Prompt[Any], seed: int | str | None = None) -> AnyGame:
    """Returns a game that agrees with the prompt, with all hidden information drawn from `seed`.

    With no seed, one is drawn from the `random` module, so every call gives a different game.
    """
    chance = Chance(str(random.getrandbits(64) if seed is None else seed))
    rules: type[AnyGame] = installed_games()[prompt.game].rules
    return rules.imagine(prompt.view, prompt.seat, chance)
