"""Who sent a request, and whether another site's page made their browser send it.

A page can open a WebSocket to any address, such as a server that listens only on its visitor's own
machine. `Origin` gives that away. A page can also point its own name at that address (DNS
rebinding), and then `Origin` is in order, but `Host` is a name that the gateway does not know. An
IP address cannot be pointed anywhere else, so any is allowed, and a phone on the LAN just works.
"""

import socket
from contextlib import suppress

from websockets.datastructures import Headers

from parlour_clients.gateway.settings import GatewaySettings
from parlour_protocol.addresses import IpAddress, Networks, host_name, read_ip

_SIGNS_OF_A_PROXY = "X-Forwarded-For", "X-Real-IP", "Forwarded", "Via"


def _as_ip(text: str) -> IpAddress | None:
    """Some proxies add a port."""
    for form in (text, host_name(text)):
        with suppress(ValueError):
            return read_ip(form)
    return None


class Access:
    def __init__(self, settings: GatewaySettings) -> None:
        self.proxies = Networks(settings.trusted_proxies)
        self._public_names = set(settings.public_names)
        machine = socket.gethostname().lower()
        short = machine.partition(".")[0]
        self._names = {"localhost", machine, short, f"{short}.local", *self._public_names}

    def knows_host(self, host: str) -> bool:
        name = host_name(host)
        return name in self._names or name.endswith(".localhost") or _as_ip(name) is not None

    def allows_origin(self, headers: Headers) -> bool:
        """A browser always sends `Origin`. A program need not."""
        for origin in headers.get_all("Origin"):
            scheme, _, authority = origin.lower().partition("://")
            # A proxy may have rewritten `Host`, so a public name need not match it.
            is_ours = host_name(authority) in self._public_names
            if scheme not in ("http", "https") or not (
                is_ours or authority == headers.get("Host", "").lower()
            ):
                return False
        return True

    def client(self, peer: IpAddress, headers: Headers) -> IpAddress | None:
        """The client's address, or None if a proxy hides it."""
        if peer in self.proxies:
            # Each proxy appends its own peer. Whatever is left of the first stranger may be forged.
            for hop in reversed(",".join(headers.get_all("X-Forwarded-For")).split(",")):
                client = _as_ip(hop.strip())
                if client is None or client not in self.proxies:
                    break
            # Another machine's loopback is not this one's.
            return None if client and client.is_loopback and not peer.is_loopback else client
        is_proxied = host_name(headers.get("Host", "")) in self._public_names or any(
            name in headers for name in _SIGNS_OF_A_PROXY
        )
        return None if is_proxied and peer.is_loopback else peer
