"""Parses and formats a server's address."""

import re

from parlour_protocol.wording import quoted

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


def parse_address(text: str) -> tuple[str, int]:
    """Accepts `HOST:PORT`, `HOST`, `PORT` or `[::1]:4000`. Raises ValueError for the user."""
    matches = (form.fullmatch(text.strip()) for form in _FORMS)
    parts = next((match.groupdict() for match in matches if match and match.group()), None)
    if parts is None:
        raise ValueError(f"{quoted(text)} is not an address: write HOST:PORT, like localhost:4000.")
    port = parts.get("port") or str(DEFAULT_PORT)
    if len(port) > 5 or not 1 <= int(port) <= 65_535:
        raise ValueError(f"A port is a number from 1 to 65535, unlike {quoted(port)}.")
    return parts.get("host") or DEFAULT_HOST, int(port)
