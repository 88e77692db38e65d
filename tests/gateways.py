"""A gateway in this process, and its clients."""

import json
from functools import partial

import trio
from websockets import ConnectionClosed
from websockets.trio.client import connect

from parlour_clients.gateway import GatewayLimits, GatewaySettings, serve_gateway
from parlour_clients.gateway.static_files import WEB_FOLDER
from parlour_engine.server.sockets import listen


class Gateway:
    """It trusts this machine as a proxy, so that a test can come from any address."""

    def __init__(self, nursery, server_port, folder=WEB_FOLDER, standbys=(), **limits):
        self._nursery = nursery
        self.stop = trio.Event()
        sockets = listen("127.0.0.1", 0)
        self.port = sockets[0].getsockname()[1]
        servers = [("127.0.0.1", port) for port in (server_port, *standbys)]
        settings = GatewaySettings(servers, (), ["127.0.0.1"], None, GatewayLimits(**limits))
        nursery.start_soon(serve_gateway, sockets, settings, self.stop.wait, folder)

    async def open(self, address="127.0.0.1", **options):
        """A WebSocket, with what was said first in `greeting`."""
        options = {"additional_headers": {"X-Forwarded-For": address}, "proxy": None, **options}
        socket = await self._nursery.start(partial(self._hold, **options))
        socket.greeting = await receive(socket)
        return socket

    async def _hold(self, task_status, **options):
        url = f"ws://127.0.0.1:{self.port}/ws"
        async with connect(url, ping_interval=None, close_timeout=0, **options) as socket:
            task_status.started(socket)
            await trio.sleep_forever()

    async def exchange(self, data):
        """All that is answered to these bytes."""
        async with await trio.open_tcp_stream("127.0.0.1", self.port) as stream:
            await stream.send_all(data)
            await stream.send_eof()
            return b"".join([data async for data in stream])

    async def get(self, path, *headers, method="GET", host="localhost"):
        request = "\r\n".join([f"{method} {path} HTTP/1.1", f"Host: {host}", *headers, "", ""])
        head, _, body = (await self.exchange(request.encode())).partition(b"\r\n\r\n")
        status, *fields = head.decode().split("\r\n")
        return int(status.split()[1]), dict(each.split(": ", 1) for each in fields), body


async def receive(socket):
    message = await socket.recv()
    assert isinstance(message, str)
    assert "\n" not in message
    return json.loads(message)


async def last_words(socket):
    """The messages until the end, and the code with which the gateway closed."""
    messages = []
    try:
        while True:
            messages.append(await receive(socket))
    except ConnectionClosed as closed:
        return messages, closed.rcvd.code
