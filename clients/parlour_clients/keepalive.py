"""Makes a client's connection fail when its server vanishes without closing it."""

import socket
from contextlib import suppress

import trio

from parlour_protocol.keepalive import KEEPALIVE_OPTIONS, SECONDS_TO_NOTICE

# No probe is sent while a request is unacknowledged, so Linux needs a limit for that case too.
_OPTIONS = KEEPALIVE_OPTIONS | {"TCP_USER_TIMEOUT": SECONDS_TO_NOTICE * 1000}


def keep_alive(sock: socket.socket | trio.SocketStream) -> None:
    # macOS refuses options on a connection that has been reset. The first read will report that.
    with suppress(OSError):
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
        for name, value in _OPTIONS.items():
            if hasattr(socket, name):
                sock.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
