"""Accepts connections, and serves each in a task of its own."""

import socket
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import structlog
import trio

from parlour_clients.gateway.http import HttpConnection
from parlour_clients.gateway.quotas import ConnectionCount
from parlour_clients.gateway.routes import Routes
from parlour_clients.gateway.settings import GatewaySettings
from parlour_clients.gateway.static_files import WEB_FOLDER
from parlour_clients.gateway.websocket import LINGER_SECONDS
from parlour_clients.keepalive import keep_alive
from parlour_protocol.addresses import IpAddress, Origin, origin, read_ip

log = structlog.get_logger()

# Beyond the limits on WebSockets there is room to load the page, and to be told that it is full.
_SPARE_CONNECTIONS, _SPARE_PER_ADDRESS = 1000, 100
# A TLS handshake costs the gateway about as much as this many messages.
_MESSAGES_A_CONNECTION = 10


def files_needed(settings: GatewaySettings) -> int:
    """Each WebSocket has a second socket, to the server."""
    return 2 * settings.limits.connections + _SPARE_CONNECTIONS


async def serve_gateway(
    sockets: Sequence[socket.socket],
    settings: GatewaySettings,
    until: Callable[[], Awaitable[object]],
    folder: Path = WEB_FOLDER,
) -> None:
    """Serves on listening sockets. When `until` returns, says goodbye to each client and ends."""
    routes = Routes(settings, folder)
    listeners = [trio.SocketListener(trio.socket.from_stdlib_socket(each)) for each in sockets]
    serve = _Connections(settings, routes).serve
    async with trio.open_nursery() as clients:
        async with trio.open_nursery() as accepting:
            accepting.start_soon(
                partial(trio.serve_listeners, handler_nursery=clients), serve, listeners
            )
            accepting.start_soon(routes.upstream.is_reachable)  # It logs what it finds.
            accepting.start_soon(routes.upstream.watch)
            await until()
            accepting.cancel_scope.cancel()
        with trio.move_on_after(LINGER_SECONDS):
            await routes.say_goodbye()
        clients.cancel_scope.cancel()


class _Connections:
    def __init__(self, settings: GatewaySettings, routes: Routes) -> None:
        self._tls = settings.tls
        self._routes = routes
        self._count = ConnectionCount(
            settings.limits.connections + _SPARE_CONNECTIONS,
            settings.limits.connections_per_address + _SPARE_PER_ADDRESS,
        )

    async def serve(self, stream: trio.SocketStream) -> None:
        """A bug in serving one connection ends that one alone."""
        try:
            peer = read_ip(stream.socket.getpeername()[0])
        except OSError:
            return  # It has gone already.
        # A trusted proxy's clients are counted one by one, once their requests name them.
        source = Origin(str(peer), True) if peer in self._routes.access.proxies else origin(peer)
        try:
            with self._count.place(source) as has_room:
                if has_room:
                    await self._routes.throttle.spend(source, _MESSAGES_A_CONNECTION)
                    await self._answer_requests(stream, peer)
        except Exception:
            log.exception("fault in a connection")

    async def _answer_requests(self, stream: trio.SocketStream, peer: IpAddress) -> None:
        keep_alive(stream)
        http = HttpConnection(
            trio.SSLStream(stream, self._tls, server_side=True, https_compatible=True)
            if self._tls
            else stream
        )
        with suppress(trio.BrokenResourceError, trio.TooSlowError):
            while request := await http.next_request():
                await self._routes.answer(http, request, peer)
