"""What an operator can set."""

import ssl
from collections.abc import Sequence

from attrs import frozen

from parlour_clients.address import Address


@frozen
class GatewayLimits:
    connections: int = 5000
    """Open WebSockets."""
    connections_per_address: int = 500
    messages_per_second: int = 1000
    """From one address."""
    message_bytes: int = 262_144
    """More than the server's `line_bytes`, so that the server's own, gentler error comes first."""


@frozen
class GatewaySettings:
    servers: Sequence[Address]
    """The server and its standbys."""
    public_names: Sequence[str] = ()
    trusted_proxies: Sequence[str] = ()
    """The networks whose `X-Forwarded-For` is believed."""
    tls: ssl.SSLContext | None = None
    limits: GatewayLimits = GatewayLimits()
