"""Carries messages between one WebSocket and its own connection to the server.

One task works in each direction, and reads nothing more until it has passed on what it has. So
whichever end is slow holds up the other, and the gateway keeps no queue.
"""

from contextlib import suppress

import trio
from websockets.frames import CloseCode

from parlour_clients.connection import Disconnected
from parlour_clients.gateway.upstream import Upstream
from parlour_clients.gateway.websocket import WebSocket, error
from parlour_protocol.addresses import IpAddress
from parlour_protocol.codec import decode_request, encode
from parlour_protocol.pushes import Push
from parlour_protocol.replies import Reply
from parlour_protocol.requests import Quit

# Proxies and routers drop a connection that is quiet for long: nginx, after a minute.
PING_SECONDS = 25
_READ = 65_536
# JSON treats a tab just as it does a line end: as space between values, and as a fault in a string.
_LINE_ENDS_TO_TABS = bytes.maketrans(b"\r\n", b"\t\t")
_BYE = b'{"type":"bye"'

SERVER_IS_DOWN = "The game server cannot be reached. Try again in a moment."
_SERVER_WAS_LOST = error("unavailable", "The connection to the game server was lost.")
_NOT_AN_OBJECT = error("bad_json", 'A message must be a JSON object, such as {"type":"ping"}.')


async def turn_away(socket: WebSocket, farewell: Reply | Push) -> None:
    """A page cannot see why a handshake failed, so the reason is given as a message."""
    await socket.close(CloseCode.TRY_AGAIN_LATER, farewell)
    while await socket.receive() is not None:
        pass


async def relay(socket: WebSocket, upstream: Upstream, client: IpAddress | None) -> None:
    try:
        server = await upstream.connect(client)
    except Disconnected:
        await turn_away(socket, error("unavailable", SERVER_IS_DOWN))
        return
    both_ways = _Relay(socket, server)
    async with server, trio.open_nursery() as nursery:
        nursery.start_soon(both_ways.to_server)
        await both_ways.to_client()


class _Relay:
    def __init__(self, socket: WebSocket, server: trio.SocketStream) -> None:
        self._socket = socket
        self._server = server
        self._greeted = trio.Event()
        self._is_json = False
        """Whether the server has had its first line, which fixes the dialect."""
        self._end_is_expected = False

    async def to_server(self) -> None:
        while (messages := await self._socket.receive()) is not None:
            # The server passes over an empty line, but an empty message deserves an error.
            lines = [each.translate(_LINE_ENDS_TO_TABS).strip() or b"null" for each in messages]
            while lines and not self._is_json and not lines[0].startswith(b"{"):
                # It would pick the text dialect. No reply is due before this one.
                del lines[0]
                await self._greeted.wait()
                await self._socket.send_lines(encode(_NOT_AN_OBJECT))
            if lines:
                self._is_json = True
                self._end_is_expected |= any(map(_is_quit, lines))
                with suppress(trio.BrokenResourceError):
                    await self._server.send_all(b"\n".join(lines) + b"\n")
        with suppress(trio.BrokenResourceError):
            await self._server.send_eof()

    async def to_client(self) -> None:
        tail = b""
        while data := await self._read_server():
            await self._socket.send_lines(data)
            if b"\n" in data:
                self._greeted.set()
            tail = tail[-100:] + data[-100:]
        self._greeted.set()
        if self._end_is_expected or tail.rstrip().rpartition(b"\n")[2].startswith(_BYE):
            await self._socket.close(CloseCode.NORMAL_CLOSURE)
        else:
            await self._socket.close(CloseCode.TRY_AGAIN_LATER, _SERVER_WAS_LOST)

    async def _read_server(self) -> bytes:
        while True:
            try:
                with trio.move_on_after(PING_SECONDS):
                    return await self._server.receive_some(_READ)
            except trio.BrokenResourceError:
                return b""
            await self._socket.ping()


def _is_quit(line: bytes) -> bool:
    return b'"quit"' in line and isinstance(decode_request(line)[1], Quit)
