"""IP addresses and hosts' names, as the server and the gateway read, trust and count them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple, TypeAlias

from parlour_protocol.wording import quoted

IpAddress: TypeAlias = IPv4Address | IPv6Address

# One home or host is given a whole /64 of IPv6, so that is what counts as one address.
_IPV6_HOST_BITS = 64
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?)\.?)(?::\d{1,5})?", re.ASCII)


class Origin(NamedTuple):
    address: str
    """What limits are counted by."""
    is_local: bool
    """Whether the client is on this machine, so that the limits by address do not apply."""


def read_ip(text: str | bytes) -> IpAddress:
    """Takes text, or packed bytes. IPv4 that is written as IPv6 is IPv4. Raises ValueError."""
    address = ip_address(text.partition("%")[0] if isinstance(text, str) else text)
    return (address.ipv4_mapped or address) if address.version == 6 else address


def origin(address: IpAddress) -> Origin:
    if address.version == 6 and not address.is_loopback:
        return Origin(str(IPv6Address(int(address) >> _IPV6_HOST_BITS << _IPV6_HOST_BITS)), False)
    return Origin(str(address), address.is_loopback)


def proxied_origin(proxy: IpAddress, client: IpAddress | None) -> Origin:
    """A client is local only if its proxy says so, and is local too. None is an unknown client."""
    address, is_local = origin(client or proxy)
    return Origin(address, is_local and client is not None and proxy.is_loopback)


def read_network(text: str) -> str:
    """Checks an address, or a network such as `10.0.0.0/8`. Raises ValueError for the user."""
    try:
        return str(ip_network(text.strip().strip("[]"), strict=False))
    except ValueError:
        message = f"{quoted(text)} is not an IP address or a network, like 10.0.0.5 or 10.0.0.0/8."
        raise ValueError(message) from None


class Networks:
    """A set of addresses, made from what `read_network` returns."""

    def __init__(self, networks: Iterable[str]) -> None:
        self._networks = [ip_network(each) for each in networks]

    def __contains__(self, address: IpAddress) -> bool:
        return any(address in network for network in self._networks)


def host_name(authority: str) -> str:
    """`Example.org:80` gives `example.org`. What is not a host gives an empty string."""
    match = _HOST.fullmatch(authority.lower())
    return (match[1] or match[2]) if match else ""


def read_public_name(text: str) -> str:
    """Takes a name, or a whole address as a browser shows it. Raises ValueError for the user."""
    with suppress(UnicodeError):
        name = text.strip().split("://")[-1].partition("/")[0]
        if name := host_name(name.encode("idna").decode()):
            return name
    raise ValueError(f"{quoted(text)} is not a host's name, like play.example.org.")
