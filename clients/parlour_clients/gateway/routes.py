"""What the gateway answers at each path."""

import re
from functools import partial
from http import HTTPStatus
from pathlib import Path

import trio
from websockets import http11
from websockets.frames import CloseCode
from websockets.protocol import State
from websockets.server import ServerProtocol

from parlour_clients.gateway.access import Access
from parlour_clients.gateway.http import HttpConnection, Request, Response, plain_text
from parlour_clients.gateway.quotas import ConnectionCount, Throttle
from parlour_clients.gateway.relay import SERVER_IS_DOWN, relay, turn_away
from parlour_clients.gateway.settings import GatewaySettings
from parlour_clients.gateway.static_files import StaticFiles
from parlour_clients.gateway.upstream import Upstream
from parlour_clients.gateway.websocket import WebSocket
from parlour_protocol.addresses import IpAddress, host_name, proxied_origin
from parlour_protocol.pushes import Bye
from parlour_protocol.wording import quoted

# An HTTP request costs the gateway about as much as this many messages.
_MESSAGES_A_REQUEST = 5
# The app reads its own address, and says so if it has no such page. A name with a dot is a file.
_APP_PATH = re.compile(r"/(?:t/.*|[^.]*)")
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", re.IGNORECASE)


class Routes:
    def __init__(self, settings: GatewaySettings, folder: Path) -> None:
        self._limits = limits = settings.limits
        self.access = Access(settings)
        self.throttle = Throttle(limits.messages_per_second)
        self.upstream = Upstream(settings.servers)
        self._files = StaticFiles(folder)
        self._count = ConnectionCount(limits.connections, limits.connections_per_address)
        self._sockets: set[WebSocket] = set()

    async def answer(self, http: HttpConnection, request: Request, peer: IpAddress) -> None:
        client = self.access.client(peer, request.headers)
        await self.throttle.spend(proxied_origin(peer, client), _MESSAGES_A_REQUEST)
        if refusal := self._refusal(request):
            await http.respond(refusal)
        elif request.path == "/ws":
            await self._websocket(http, request, peer, client)
        elif request.path == "/health":
            await http.respond(await self._health())
        else:
            await http.respond(self._file(request))

    async def say_goodbye(self) -> None:
        async with trio.open_nursery() as nursery:
            for socket in self._sockets:
                nursery.start_soon(socket.close, CloseCode.GOING_AWAY, Bye("shutdown"))

    def _refusal(self, request: Request) -> Response | None:
        if request.method not in ("GET", "HEAD"):
            text = "The gateway takes only GET and HEAD."
            return plain_text(HTTPStatus.METHOD_NOT_ALLOWED, text, Allow="GET, HEAD")
        # Only a program can leave out the host, as the health checks of some proxies do.
        host = request.headers.get("Host", "localhost")
        if not self.access.knows_host(host):
            text = (
                f"This gateway does not answer to the name {quoted(host_name(host) or host)}. "
                "If it is yours, start it with --public-name and that name."
            )
            return plain_text(HTTPStatus.FORBIDDEN, text)
        if request.path == "/ws" and not self.access.allows_origin(request.headers):
            return plain_text(HTTPStatus.FORBIDDEN, "A page from another site may not connect.")
        return None

    async def _health(self) -> Response:
        if await self.upstream.is_reachable():
            return plain_text(HTTPStatus.OK, "ok")
        return plain_text(HTTPStatus.SERVICE_UNAVAILABLE, SERVER_IS_DOWN)

    def _file(self, request: Request) -> Response:
        if request.path.startswith("/static/"):
            file = self._files.get(request.path.removeprefix("/static/"))
        else:
            file = self._files.get("index.html") if _APP_PATH.fullmatch(request.path) else None
        if file is None:
            return plain_text(HTTPStatus.NOT_FOUND, "There is nothing at this address.")
        # The browser asks each time, so it never mixes the modules of two releases.
        headers = {"ETag": file.etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if file.etag.removeprefix("W/") in ",".join(request.headers.get_all("If-None-Match")):
            return Response(HTTPStatus.NOT_MODIFIED, headers)
        headers["Content-Type"] = file.content_type
        if _ACCEPTS_GZIP.search(",".join(request.headers.get_all("Accept-Encoding"))):
            return Response(HTTPStatus.OK, headers | {"Content-Encoding": "gzip"}, file.gzipped)
        return Response(HTTPStatus.OK, headers, file.plain)

    async def _websocket(
        self, http: HttpConnection, request: Request, peer: IpAddress, client: IpAddress | None
    ) -> None:
        if request.method != "GET" or not http.can_switch:
            text = "This address is for WebSockets. To play in a browser, go to /."
            await http.respond(plain_text(HTTPStatus.UPGRADE_REQUIRED, text, Upgrade="websocket"))
            return
        protocol = ServerProtocol(state=State.OPEN, max_size=self._limits.message_bytes)
        handshake = protocol.accept(http11.Request(request.path, request.headers))
        if handshake.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            await http.respond(plain_text(HTTPStatus.BAD_REQUEST, handshake.body.decode().strip()))
            return
        origin = proxied_origin(peer, client)
        unread = await http.switch(handshake.headers)
        socket = WebSocket(http.stream, protocol, unread, partial(self.throttle.spend, origin))
        self._sockets.add(socket)
        try:
            with socket.lifetime, self._count.place(origin) as has_room:
                if has_room:
                    await relay(socket, self.upstream, client)
                else:
                    await turn_away(socket, Bye("full"))
        finally:
            self._sockets.remove(socket)
