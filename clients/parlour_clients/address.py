"""Parses and formats a server's address."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from parlour_protocol.wording import format_address, quoted

Address: TypeAlias = tuple[str, int]

DEFAULT_HOST = "localhost"
DEFAULT_PORT = 4000

_FORMS = [
    re.compile(form)
    for form in (
        r"(?P<port>[0-9]+)",
        r"\[(?P<host>[\w:.%-]+)\](?::(?P<port>[0-9]+))?",
        r"(?P<host>[0-9A-Fa-f]*:[0-9A-Fa-f]*:[0-9A-Fa-f:.]*)",
        r"(?P<host>(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?)?(?::(?P<port>[0-9]+))?",
    )
]


def parse_address(text: str) -> Address:
    """Accepts `HOST:PORT`, `HOST`, `PORT` or `[::1]:4000`. Raises ValueError for the user."""
    matches = (form.fullmatch(text.strip()) for form in _FORMS)
    parts = next((match.groupdict() for match in matches if match and match.group()), None)
    if parts is None:
        raise ValueError(f"{quoted(text)} is not an address: write HOST:PORT, like localhost:4000.")
    port = parts.get("port") or str(DEFAULT_PORT)
    if len(port) > 5 or not 1 <= int(port) <= 65_535:
        raise ValueError(f"A port is a number from 1 to 65535, unlike {quoted(port)}.")
    return parts.get("host") or DEFAULT_HOST, int(port)


def parse_addresses(text: str) -> list[Address]:
    """A server and its standbys, with commas between. Raises ValueError for the user."""
    parts = [part for part in text.split(",") if part.strip()] or [text]
    distinct = {(host.lower(), port): (host, port) for host, port in map(parse_address, parts)}
    return list(distinct.values())


def format_addresses(addresses: Sequence[Address]) -> str:
    return ",".join(format_address(*address) for address in addresses)
