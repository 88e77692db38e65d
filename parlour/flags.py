"""Parses the flags that several commands share. A bad value raises a Failure."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from cyclopts.validators import Number

from parlour.failure import Failure
from parlour_clients.address import Address, parse_address, parse_addresses
from parlour_protocol.fields import Scalar
from parlour_protocol.text.arguments import read_value
from parlour_protocol.wording import quoted

Repeated = Annotated[list[str] | None, Parameter(consume_multiple=False)]
GameFiles = Annotated[
    list[Path] | None,
    Parameter(
        consume_multiple=False,
        help="A Python file that defines a game. It can be given several times.",
    ),
]
"""Give it to `installed_games.use_game_files`."""
Clock = Annotated[float, Parameter(validator=Number(gte=0, lte=86_400))]
"""Seconds for a decision, or 0 for no limit."""
LoadTime = Annotated[
    Clock, Parameter(help="Seconds that a bot may take to load or to start. 0 for no limit.")
]
Count = Annotated[int, Parameter(validator=Number(gte=1))]


def read_option(text: str) -> tuple[str, Scalar]:
    """Parses one `--option NAME=VALUE`."""
    name, equals, value = (part.strip() for part in text.lower().partition("="))
    if not equals:
        raise Failure(f"An option looks like target=61, not {quoted(text)}.")
    return name, read_value(value)


def read_servers(text: str) -> list[Address]:
    """Parses a `--server HOST:PORT`, which may go on to name standbys."""
    try:
        return parse_addresses(text)
    except ValueError as error:
        raise Failure(str(error)) from None


def read_server(text: str) -> Address:
    """Parses the HOST:PORT of one particular server."""
    try:
        return parse_address(text)
    except ValueError as error:
        raise Failure(str(error)) from None


def read_each(read: Callable[[str], str], values: list[str] | None) -> list[str]:
    """Parses a flag that can be given several times, or once with commas."""
    try:
        return [read(each) for value in values or () for each in value.split(",")]
    except ValueError as error:
        raise Failure(str(error)) from None
