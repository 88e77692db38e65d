"""Pairs of players, who play rated games at random and write all that they hear in a ledger.

They find the server as Parlour's clients do, but are more stubborn. They never hang up on a server
that has been replaced, and go on playing there too, so they hear whatever it says when it thaws.
"""

import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import suppress
from random import Random

import orjson
import trio

from benchmarks.failover.ledger import GAME, Json, Ledger
from parlour_clients.address import Address
from parlour_clients.connection import Disconnected
from parlour_clients.failover import find_serving, watch_for_takeover

_MEAN_SECONDS_TO_THINK = 0.03
_SECONDS_BETWEEN_TRIES = 0.25
_LOST = OSError, trio.BrokenResourceError, trio.ClosedResourceError, Disconnected


class _Line:
    """One connection. Replies come in order, so each is paired with its request."""

    def __init__(self, stream: trio.SocketStream) -> None:
        self._stream, self._sending = stream, trio.Lock()
        self._requests = deque[Json]()

    async def send(self, type: str, **fields: object) -> None:
        async with self._sending:
            self._requests.append(request := {"type": type, **fields})
            with suppress(*_LOST):
                await self._stream.send_all(orjson.dumps(request) + b"\n")

    async def messages(self) -> AsyncIterator[tuple[Json, Json]]:
        """Each message, and for a reply its request."""
        unended = b""
        async for data in self._stream:
            *lines, unended = (unended + data).split(b"\n")
            for message in map(orjson.loads, lines):
                is_reply = message["type"] in ("ok", "error")
                yield message, self._requests.popleft() if is_reply else {}


class Pair:
    def __init__(self, number: int, servers: list[Address], random: Random) -> None:
        self.names = f"host{number}", f"visitor{number}"
        self.ledger = Ledger()
        self.tokens: dict[str, str] = {}
        self.last_move = 0.0
        """When the latest move that has been acknowledged was sent."""
        self.wants_more = True
        self.has_stopped = False
        self._servers, self._random = servers, random

    async def play(self) -> None:
        async with trio.open_nursery() as nursery:
            for name in self.names:
                nursery.start_soon(self._stay_connected, name, nursery)

    async def _stay_connected(self, name: str, nursery: trio.Nursery) -> None:
        while True:
            with suppress(Disconnected), trio.CancelScope() as current:
                server = await find_serving(self._servers)
                nursery.start_soon(self._play_at, server, name, current)
                await watch_for_takeover(self._servers, server.__eq__, lambda _: current.cancel())
            await trio.sleep(_SECONDS_BETWEEN_TRIES)

    async def _play_at(self, server: Address, name: str, current: trio.CancelScope) -> None:
        with suppress(*_LOST):
            async with await trio.open_tcp_stream(*server) as stream:
                line = _Line(stream)
                if token := self.tokens.get(name):
                    await line.send("login", token=token)
                else:
                    await line.send("login", name=name, password="sesame")
                async for message, request in line.messages():
                    if request:
                        await self._handle_reply(line, name, message, request)
                    else:
                        await self._handle_push(line, name, message)
        current.cancel()

    async def _handle_push(self, line: _Line, name: str, push: Json) -> None:
        if push["type"] == "prompt":
            turn = self.ledger.tables[push["table"]].turns[push["seat"], push["turn"]]
            turn.positions.add(str(push["view"]))
            await trio.sleep(self._random.uniform(0, 2 * _MEAN_SECONDS_TO_THINK))
            turn.sent.add(action := self._random.choice(push["legal"]))
            # The server echoes `id`, and makes no other use of it.
            id = f"{push['seat']} {time.monotonic()}"
            await line.send("act", id=id, table=push["table"], turn=push["turn"], action=action)
        elif push["type"] == "result":
            self.ledger.tables[push["table"]].results.append(push)
            await self._look_for_a_game(line, name)

    async def _handle_reply(self, line: _Line, name: str, reply: Json, request: Json) -> None:
        match request["type"], reply["type"]:
            case "login", "ok":
                self.tokens[name] = reply["token"]
                await line.send("offer", games=[GAME])
                await self._look_for_a_game(line, name)
            case "tables", "ok" if not reply["tables"]:
                if self.wants_more:
                    await line.send("create", game=GAME, seats=["me", self.names[1]], rated=True)
                self.has_stopped = not self.wants_more
            case "create", "ok":
                self.ledger.tables[reply["table"]]
            case "create", "error" if "offers to play" in reply["message"]:  # Not back yet.
                await trio.sleep(_SECONDS_BETWEEN_TRIES)
                await self._look_for_a_game(line, name)
            case "act", "ok":
                seat, sent = request["id"].split()
                turn = self.ledger.tables[request["table"]].turns[int(seat), request["turn"]]
                turn.acknowledged.append(request["action"])
                self.last_move = float(sent)
            case type, "error":
                self.ledger.refusals.append(f"refused: {type} by {name}: {reply['message']}")

    async def _look_for_a_game(self, line: _Line, name: str) -> None:
        if name == self.names[0]:
            await line.send("tables", mine=True, state="playing")
