"""What `expert` thinks that each legal action is worth, for a bot or its author to use."""

from typing import Any

from parlour.game_lookup import game_of
from parlour_bots.valuation import valuation_of
from parlour_protocol.pushes import Prompt


def evaluate(prompt: Prompt[Any]) -> dict[str, float]:
    """Returns the value of each legal action, best first. Higher is better.

    The values come from the prompt alone, and are those that a hint would give.
    """
    return dict(valuation_of(game_of(prompt), prompt).values)
