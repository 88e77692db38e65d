"""Tells the host where the gateway is, and what address to send to a friend."""

import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TextIO

from parlour_protocol.addresses import read_ip
from parlour_protocol.wording import format_address

# Reserved for documentation, so the route to it is the default route.
_ELSEWHERE = "203.0.113.1", 9


def announce_web(
    output: TextIO, scheme: str, listening: socket.socket, public_names: Sequence[str]
) -> None:
    host, port = listening.getsockname()[:2]
    print(f"web on {scheme}://{format_address(host, port)}", file=output, flush=True)
    if output.isatty():
        print(invitation(scheme, host, port, public_names), file=sys.stderr)


def invitation(scheme: str, host: str, port: int, public_names: Sequence[str]) -> str:
    def link(name: str) -> str:
        return f"{scheme}://{format_address(name, port)}"

    address = read_ip(host)
    if address.is_loopback:
        here = f"To play in a browser, open {link(host)}"
        return f"{here}\nOnly this machine can reach it. To let friends in, add --host 0.0.0.0"
    if public_names:
        return f"To play in a browser, open {link(public_names[0])} or send it to a friend."
    shared = _address_on_the_network() if address.is_unspecified else host
    return f"To play in a browser, open {link(shared)} or send it to a friend on your network."


def _address_on_the_network() -> str:
    # Connecting a UDP socket sends nothing. It only makes the system choose a route.
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as sock:
        sock.connect(_ELSEWHERE)
        return str(sock.getsockname()[0])
    return socket.gethostname()
