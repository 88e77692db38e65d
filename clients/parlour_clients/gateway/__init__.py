"""The gateway: it serves the browser client, and carries the JSON protocol over WebSockets.

    listener ──> routes ──> static_files
       │           ├──────> relay ──> websocket    the client's side
       │           │          └─────> upstream     the server's side
       └───────────┴──────> access, quotas         who may come, and how much they may do

It holds no state of any game, so any number can stand before one server. h11 parses HTTP, and
websockets the frames. Neither does any I/O, so all waiting and all limits are in this package.
"""

from parlour_clients.gateway.listener import files_needed, serve_gateway
from parlour_clients.gateway.settings import GatewayLimits, GatewaySettings

__all__ = ["GatewayLimits", "GatewaySettings", "files_needed", "serve_gateway"]
