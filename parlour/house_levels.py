"""The house's three levels as `decide` functions for any game, in the caller's own process."""

from typing import Any

from parlour.game_lookup import game_of
from parlour_protocol.pushes import Prompt


def beginner(prompt: Prompt[Any]) -> str:
    """The move of the house's weakest level."""
    return _decide("beginner", prompt)


def tyro(prompt: Prompt[Any]) -> str:
    """The move of the house's middle level."""
    return _decide("tyro", prompt)


def expert(prompt: Prompt[Any]) -> str:
    """The move of the house's strongest level. The first call may take some seconds to compile."""
    return _decide("expert", prompt)


def _decide(level: str, prompt: Prompt[Any]) -> str:
    action: str = game_of(prompt).bot(level).decide(prompt)
    return action
