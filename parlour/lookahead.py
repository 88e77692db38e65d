"""From a prompt to a whole game that can be played on, with no server."""

import random
from typing import Any

from parlour.registry import installed_games
from parlour_engine.chance import Chance
from parlour_engine.games import AnyGame
from parlour_protocol.codec import decode_prompt, parse
from parlour_protocol.pushes import Prompt


def imagine(prompt: Prompt[Any], seed: int | str | None = None) -> AnyGame:
    """A game that fits all that the prompt shows, with the rest made up from `seed`.

    With no seed, one is drawn from the `random` module, so every call gives another game.
    """
    chance = Chance(str(random.getrandbits(64) if seed is None else seed))
    rules: type[AnyGame] = installed_games()[prompt.game].rules
    return rules.imagine(prompt.view, prompt.seat, chance)


def read_prompt(line: str | bytes) -> Prompt[Any]:
    """A prompt from its line of JSON, such as the one that is shown with a traceback."""
    return decode_prompt(parse(line.encode() if isinstance(line, str) else line), installed_games())
