"""Parses a prompt from JSON, so that a bot's author can reproduce a failure."""

from typing import Any

from parlour.installed_games import installed_games
from parlour_protocol.codec import decode_prompt, parse
from parlour_protocol.pushes import Prompt


def read_prompt(line: str | bytes) -> Prompt[Any]:
    """Parses one line of JSON, such as the prompt that is printed with a bot's traceback."""
    return decode_prompt(parse(line.encode() if isinstance(line, str) else line), installed_games())
