"""The trio server: sockets, the two dialects, and the house's process."""

from parlour_engine.server.run import serve
from parlour_engine.server.sockets import ListenError

__all__ = ["ListenError", "serve"]
