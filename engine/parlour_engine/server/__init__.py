"""The trio server: sockets, the two dialects, and the processes of the house and the gateway."""

from parlour_engine.server.run import Children, Listening, serve
from parlour_engine.server.sockets import ListenError

__all__ = ["Children", "ListenError", "Listening", "serve"]
