"""A connection to a server, in the JSON dialect, for bots and clients alike.

    async with connect(host, port, registry) as connection:
        created = await connection.request(Create("hearts"))
        async for push in connection:
            ...

One task reads and another writes, so any number of tasks can make requests at once, and pushes
are queued until they are received. However the connection ends, Disconnected is raised, after the
pushes that arrived before the end have been received.
"""

import math
import os
import socket
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from itertools import count
from typing import Any, Self, TypeVar

import trio

from parlour_clients.keepalive import keep_alive
from parlour_clients.nursery import open_nursery
from parlour_protocol.codec import Fields, decode_push, decode_reply, encode_request, parse
from parlour_protocol.errors import Refusal
from parlour_protocol.framing import LineReader, Overlong
from parlour_protocol.pushes import PROTOCOL_VERSION, Push, TableEvent
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Error, Ok
from parlour_protocol.requests import GetReview, Hint, Request
from parlour_protocol.validation import ValidationError
from parlour_protocol.wording import format_address, printable

OkT = TypeVar("OkT", bound=Ok)

# The record of a very long game is one line. A longer line cannot be from a Parlour server.
_LONGEST_LINE = 64 * 2**20
# A server sends `hello` at once. This leaves room for a slow network and a busy machine.
SECONDS_TO_GREET = 20
_SLOW = Hint, GetReview
"""The requests whose replies can be overtaken by those to later requests."""

_BYE_MESSAGES = {
    "replaced": "This player has logged in from somewhere else.",
    "shutdown": "The server is shutting down.",
    "too_slow": "The server hung up, because its messages were not read fast enough.",
    "full": "The server is full.",
    "removed": "The operator has ended this connection.",
}


class Disconnected(Exception):
    """There is no connection. `farewell` is the reason in the server's `bye`, if it sent one."""

    def __init__(self, message: str, farewell: str | None = None) -> None:
        super().__init__(message)
        self.farewell = farewell


@asynccontextmanager
async def connect(
    host: str,
    port: int,
    registry: GameRegistry,
    *,
    ignore: Collection[type[Push]] = (),
    on_push: Callable[[Push], object] | None = None,
) -> AsyncIterator["Connection"]:
    """Connects and waits for `hello`. Pushes of the types in `ignore` are dropped undecoded.

    `on_push`, if given, gets each push in place of `receive`. It and `send`'s `on_reply` are then
    called in exactly the order of the lines.
    """
    address = format_address(host, port)
    deadline = trio.current_time() + SECONDS_TO_GREET
    try:
        with trio.fail_at(deadline):
            stream = await trio.open_tcp_stream(host, port)
    except (OSError, UnicodeError, trio.TooSlowError) as error:
        raise Disconnected(
            f"Cannot connect to {address}: {describe_connect_error(error)}."
        ) from None
    async with stream, open_nursery() as nursery:
        keep_alive(stream)
        connection = Connection(stream, address, registry, ignore, on_push)
        nursery.start_soon(connection._read)
        nursery.start_soon(connection._write)
        await connection._await_greeting(deadline)
        try:
            yield connection
        finally:
            connection._end(Disconnected("The connection has been closed."))
        nursery.cancel_scope.cancel()


def describe_connect_error(error: BaseException) -> str:
    """Says why connecting failed. trio tries each of a host's addresses, and nests the errors."""
    while inner := error.exceptions[0] if isinstance(error, ExceptionGroup) else error.__cause__:
        error = inner
    if isinstance(error, socket.gaierror | UnicodeError):
        return "there is no such host"
    if isinstance(error, OSError) and error.errno:
        return os.strerror(error.errno).lower()
    return "it does not answer"


class Connection:
    """Made by `connect`. Iterating yields every push except `hello` and `bye`."""

    def __init__(
        self,
        stream: trio.abc.Stream,
        address: str,
        registry: GameRegistry,
        ignore: Collection[type[Push]],
        on_push: Callable[[Push], object] | None,
    ) -> None:
        self.address = address
        self._stream = stream
        self._registry = registry
        self._ignored = {push.type for push in ignore}
        self._ids = count(1)
        self._unanswered: dict[int, tuple[Request[Ok], Callable[[Any], object] | None]] = {}
        self._waiting: set[trio.Event] = set()
        self._unsent: list[bytes] = []
        self._something_to_send = trio.Event()
        self._greeted = trio.Event()
        self._push_sender, self._pushes = trio.open_memory_channel[Push](math.inf)
        self._on_push = on_push or self._push_sender.send_nowait
        self._end_reason: Disconnected | None = None
        self._heard_at = trio.current_time()

    @property
    def seconds_silent(self) -> float:
        return trio.current_time() - self._heard_at

    async def request(self, request: Request[OkT]) -> OkT:
        """Returns the request's `ok`. Raises a Refusal for an `error`, or Disconnected."""
        replies: list[OkT | Error] = []
        replied = trio.Event()

        def on_reply(reply: OkT | Error) -> None:
            replies.append(reply)
            replied.set()

        self._check_open()
        self.send(request, on_reply)
        self._waiting.add(replied)
        try:
            await replied.wait()
        finally:
            self._waiting.discard(replied)
        if not replies:
            self._check_open()
        [reply] = replies
        if isinstance(reply, Error):
            raise Refusal(reply.code, reply.message)
        return reply

    def send(
        self, request: Request[OkT], on_reply: Callable[[OkT | Error], object] | None = None
    ) -> None:
        """Sends a request without waiting. If the connection ends first, there is no reply.

        `on_reply` is called before any later push is delivered.
        """
        if self._end_reason:
            return
        id = next(self._ids)
        try:
            self._unsent.append(encode_request(request, id))
        except TypeError as error:
            # A person can type what JSON cannot hold: a huge number, or bytes that are not text.
            if on_reply:
                on_reply(Error("bad_request", f"That cannot be sent as JSON: {error}."))
            return
        self._unanswered[id] = request, on_reply
        self._something_to_send.set()

    async def receive(self) -> Push:
        """The next push. Raises Disconnected when no more can come."""
        try:
            # Pushes that came together are handled together, so their answers share one write.
            try:
                return self._pushes.receive_nowait()
            except trio.WouldBlock:
                return await self._pushes.receive()
        except trio.EndOfChannel:
            raise self._disconnected() from None

    def __aiter__(self) -> Self:
        return self

    __anext__ = receive

    async def _await_greeting(self, deadline: float) -> None:
        self._waiting.add(self._greeted)
        with trio.move_on_at(deadline):
            await self._greeted.wait()
        if not self._greeted.is_set():
            raise Disconnected(f"{self.address} sent no greeting. Is it a Parlour server?")
        if self._end_reason and not self._pushes.statistics().current_buffer_used:
            raise self._disconnected()

    async def _write(self) -> None:
        while True:
            await self._something_to_send.wait()
            self._something_to_send = trio.Event()
            data = b"".join(self._unsent)
            self._unsent.clear()
            try:
                await self._stream.send_all(data)
            except trio.BrokenResourceError:
                return  # The reader finds out too, perhaps after a `bye` that says why.

    async def _read(self) -> None:
        lines = LineReader(_LONGEST_LINE)
        try:
            async for data in self._stream:
                self._heard_at = trio.current_time()
                for line in lines.feed(bytes(data)):
                    if isinstance(line, Overlong):
                        raise ValidationError("is a line without an end")
                    if line.strip():
                        self._handle_message(parse(line))
        except (Refusal, ValidationError) as error:
            self._end(Disconnected(f"{self.address} does not speak Parlour's protocol. {error}"))
        except Disconnected as error:
            self._end(error)
        except trio.BrokenResourceError:
            pass
        self._end(Disconnected(f"The connection to {self.address} was lost."))

    def _handle_message(self, fields: Fields) -> None:
        match str(fields.get("type")):
            case "ok" | "error":
                self._handle_reply(fields)
            case "hello":
                if fields.get("protocol") != PROTOCOL_VERSION:
                    raise Disconnected(f"{self.address} speaks another version of the protocol.")
                self._greeted.set()
            case "bye":
                reason = printable(str(fields.get("reason")))
                raise Disconnected(
                    _BYE_MESSAGES.get(reason, f"The server hung up: {reason}."), reason
                )
            case name if name not in self._ignored:
                self._handle_push(fields)

    def _handle_reply(self, fields: Fields) -> None:
        id = fields.get("id")
        if id is None:
            # The server could not read the line. Other replies come in order.
            in_order = (i for i, (r, _) in self._unanswered.items() if not isinstance(r, _SLOW))
            id = next(in_order, None)
        if isinstance(id, int) and id in self._unanswered:
            request, on_reply = self._unanswered.pop(id)
            if on_reply:
                on_reply(decode_reply(fields, request, self._registry))

    def _handle_push(self, fields: Fields) -> None:
        try:
            push = decode_push(fields, self._registry)
        except ValidationError:
            # A game can be played without its events, so a malformed one is ignored.
            if fields["type"] != TableEvent.type:
                raise
            push = None
        if push and not self._end_reason:
            self._on_push(push)

    def _end(self, error: Disconnected) -> None:
        self._end_reason = self._end_reason or error
        self._push_sender.close()
        for event in self._waiting:
            event.set()

    def _check_open(self) -> None:
        if self._end_reason:
            raise self._disconnected()

    def _disconnected(self) -> Disconnected:
        """Makes a new exception for each task, so that they do not share a traceback."""
        assert self._end_reason
        return Disconnected(str(self._end_reason), self._end_reason.farewell)
