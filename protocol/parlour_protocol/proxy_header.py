"""HAProxy's PROXY protocol, in which a proxy begins a connection by naming its client.

Version 1 is a line of text, `PROXY TCP4 CLIENT PROXY CLIENT-PORT PROXY-PORT`. Version 2 is a
signature, a command, an address family, a length, and then that many bytes.
"""

import re
from typing import NamedTuple

from parlour_protocol.addresses import IpAddress, read_ip

# Version 2 allows 64 KiB of extra fields, but proxies send some hundreds of bytes at most.
LONGEST_HEADER = 8192

_V1_START = b"PROXY "
_V1_LONGEST = 107
_V1 = re.compile(
    rb"PROXY (?:UNKNOWN.*|TCP4 ([0-9.]+) [0-9.]+ \d{1,5} \d{1,5}"
    rb"|TCP6 ([0-9A-Fa-f.]*:[0-9A-Fa-f:.]+) [0-9A-Fa-f:.]+ \d{1,5} \d{1,5})\r\n"
)
_V2_START = b"\r\n\r\n\0\r\nQUIT\n"
_V2_FIXED = 16
_V2_LOCAL, _V2_PROXY = 0x20, 0x21
# The size of an address for TCP over IPv4 and over IPv6. Other families name no client of use.
_V2_ADDRESS_BYTES = {0x11: 4, 0x21: 16}


class ProxyHeader(NamedTuple):
    client: IpAddress | None
    """None if the proxy does not know, or is only checking the server's health."""
    length: int


def write_header(client: IpAddress | None) -> bytes:
    """Version 1. Parlour has no use for the proxy's own address or for ports, so they are zero."""
    if client is None:
        return b"PROXY UNKNOWN\r\n"
    return f"PROXY TCP{client.version} {client} {type(client)(0)} 0 0\r\n".encode()


def read_header(data: bytes) -> ProxyHeader | None:
    """The header with which `data` begins, or None if more is needed. Raises ValueError."""
    if data.startswith(_V1_START):
        return _read_v1(data)
    if data.startswith(_V2_START):
        return _read_v2(data)
    if _V1_START.startswith(data) or _V2_START.startswith(data):
        return None
    raise ValueError("no signature")


def _read_v1(data: bytes) -> ProxyHeader | None:
    length = data.find(b"\n", 0, _V1_LONGEST) + 1
    if not length and len(data) < _V1_LONGEST:
        return None
    if not (match := _V1.fullmatch(data, 0, length)):
        raise ValueError("a bad line")
    client = match[1] or match[2]
    return ProxyHeader(read_ip(client.decode()) if client else None, length)


def _read_v2(data: bytes) -> ProxyHeader | None:
    if len(data) < _V2_FIXED:
        return None
    command, family, rest = data[12], data[13], int.from_bytes(data[14:_V2_FIXED])
    size = _V2_ADDRESS_BYTES.get(family, 0) if command == _V2_PROXY else 0
    # Two addresses and two ports come first. What follows them is of no use here.
    least = 2 * size + 4 if size else 0
    if command not in (_V2_LOCAL, _V2_PROXY) or not least <= rest <= LONGEST_HEADER - _V2_FIXED:
        raise ValueError("a bad command or length")
    if len(data) < _V2_FIXED + rest:
        return None
    client = read_ip(data[_V2_FIXED : _V2_FIXED + size]) if size else None
    return ProxyHeader(client, _V2_FIXED + rest)
