"""Reading the flags that several commands share. A mistake raises a Failure."""

from parlour.failure import Failure
from parlour_clients.address import parse_address
from parlour_protocol.fields import Scalar
from parlour_protocol.wording import quoted

_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


def read_option(text: str) -> tuple[str, Scalar]:
    """One `--option NAME=VALUE`."""
    name, equals, value = (part.strip() for part in text.lower().partition("="))
    if not equals:
        raise Failure(f"An option looks like target=61, not {quoted(text)}.")
    try:
        return name, int(value)
    except ValueError:
        return name, _SWITCHES.get(value, value)


def read_server(text: str) -> tuple[str, int]:
    """A `--server HOST:PORT`."""
    try:
        return parse_address(text)
    except ValueError as error:
        raise Failure(str(error)) from None
