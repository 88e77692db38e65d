"""A fake server that a test scripts: it says which requests to expect, and how to answer them."""

import json
from contextlib import asynccontextmanager

import trio

from parlour_clients.nursery import open_nursery

HELLO = {"type": "hello", "text": "Welcome.", "protocol": 1}


class Peer:
    """The server's end of one connection."""

    def __init__(self, stream):
        self.stream = stream
        self.unread = b""

    async def say(self, *messages):
        """Sends these messages to the client."""
        await self.stream.send_all(b"".join(json.dumps(m).encode() + b"\n" for m in messages))

    async def expect(self, type):
        while b"\n" not in self.unread:
            data = await self.stream.receive_some()
            assert data, f"the client hung up instead of sending {type}"
            self.unread += data
        line, self.unread = self.unread.split(b"\n", 1)
        request = json.loads(line)
        assert request["type"] == type, request
        return request

    async def grant(self, type, **fields):
        """Expects a request of this type, answers `ok` with these fields, and returns it."""
        request = await self.expect(type)
        await self.say({"type": "ok", "id": request["id"], **fields})
        return request

    async def refuse(self, type, code, message="No."):
        """Expects a request of this type, answers with an error, and returns the request."""
        request = await self.expect(type)
        await self.say({"type": "error", "id": request["id"], "code": code, "message": message})
        return request


class ScriptedServer:
    def __init__(self, listener, nursery):
        self.listener = listener
        self.nursery = nursery
        self.port = listener.socket.getsockname()[1]
        self.streams = []

    async def accept(self, greeting=HELLO):
        self.streams.append(await self.listener.accept())
        peer = Peer(self.streams[-1])
        await peer.say(greeting)
        return peer


@asynccontextmanager
async def open_scripted_server():
    """Listens on loopback. Tasks in the server's nursery are cancelled at the end."""
    [listener] = await trio.open_tcp_listeners(0, host="127.0.0.1")
    async with listener, open_nursery() as nursery:
        server = ScriptedServer(listener, nursery)
        yield server
        nursery.cancel_scope.cancel()
    for stream in server.streams:
        await stream.aclose()
