"""Which server a player's command uses."""

import os
import socket
from errno import EADDRNOTAVAIL, EAFNOSUPPORT, ECONNREFUSED

from parlour.flags import read_servers
from parlour_clients.address import DEFAULT_HOST, Address

# If connecting takes longer than this, a server is assumed to be there, and the client tries it.
_SECONDS_TO_PROBE = 2


def choose_servers(named: str | None) -> tuple[list[Address], bool]:
    """The servers that were named, or else the usual ones, and whether to use a private one."""
    servers = read_servers(named or os.environ.get("PARLOUR_SERVER") or DEFAULT_HOST)
    return servers, not named and all(map(_nothing_listens_at, servers))


def _nothing_listens_at(address: Address) -> bool:
    """Any other error, such as an unknown host, is left for the client to report."""
    try:
        socket.create_connection(address, _SECONDS_TO_PROBE).close()
    except (OSError, UnicodeError) as error:
        # Where IPv6 is off, the last of localhost's addresses fails in one of the other two ways.
        return getattr(error, "errno", None) in (ECONNREFUSED, EADDRNOTAVAIL, EAFNOSUPPORT)
    return False
