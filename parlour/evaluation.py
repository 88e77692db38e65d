"""What `expert` thinks that each legal action is worth, for a bot or its author to use."""

from typing import Any

from parlour.installed_games import installed_games
from parlour_bots.valuation import valuation_of
from parlour_protocol.pushes import Prompt


def evaluate(prompt: Prompt[Any]) -> dict[str, float]:
    """Returns the value of each legal action, best first. Higher is better.

    The values come from the prompt alone, and are those that a hint would give.
    """
    return dict(valuation_of(installed_games()[prompt.game], prompt).values)
