"""The gateway's connections to the server, at its ordinary port or at its proxy port.

Only the proxy port takes a PROXY header, and a mistake either way would spoil the connection. So
the gateway asks first: it connects, and hangs up without a word. The ordinary port answers that
with `hello` or `bye`, and the proxy port with an error. Nothing depends on timing, and nothing is
remembered, so the server may come back from a restart with other settings.

With standbys, one task watches for a takeover on behalf of all the sockets.
"""

import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from enum import Enum, auto
from typing import NoReturn, TypeAlias
from weakref import WeakSet

import structlog
import trio

from parlour_clients.address import Address
from parlour_clients.connection import Disconnected, describe_connect_error
from parlour_clients.failover import first_to_answer, watch_for_takeover
from parlour_clients.keepalive import keep_alive
from parlour_protocol.addresses import IpAddress
from parlour_protocol.codec import parse
from parlour_protocol.errors import Refusal
from parlour_protocol.proxy_header import write_header
from parlour_protocol.wording import format_address

log = structlog.get_logger()

_SECONDS_TO_ANSWER = 5
_LONGEST_ANSWER = 4096


class _Port(Enum):
    ORDINARY = auto()
    PROXY = auto()


_Found: TypeAlias = tuple[Address, _Port] | str
"""The server that is serving and the kind of its port, or why there is none."""


class Upstream:
    def __init__(self, servers: Sequence[Address]) -> None:
        self._servers = servers
        self._streams = {server: WeakSet[trio.SocketStream]() for server in servers}
        self._probing = trio.Lock()
        self._probes = 0
        self._found: _Found = ""

    async def is_reachable(self) -> bool:
        return not isinstance(await self._probe(), str)

    async def connect(self, client: IpAddress | None) -> trio.SocketStream:
        """A connection on behalf of a client. Raises Disconnected."""
        found = await self._probe()
        if isinstance(found, str):
            raise Disconnected(found)
        server, port = found
        async with _attempt(server):
            stream = await trio.open_tcp_stream(*server)
            try:
                await stream.send_all(write_header(client) if port is _Port.PROXY else b"")
            except BaseException:
                stream.socket.close()
                raise
        keep_alive(stream)
        self._streams[server].add(stream)
        return stream

    async def watch(self) -> NoReturn:
        """Ends the connections to a server that has been replaced, so that clients come again."""
        await watch_for_takeover(
            self._servers, lambda server: bool(self._streams[server]), self._leave, _ask
        )

    def _leave(self, server: Address) -> None:
        for stream in self._streams[server]:
            with suppress(OSError):
                stream.socket.shutdown(socket.SHUT_RDWR)
        self._streams[server].clear()

    async def _probe(self) -> _Found:
        """All who ask while a probe is under way share its answer."""
        probes = self._probes
        async with self._probing:
            if self._probes == probes:
                latest = self._found and self._found[0]
                in_order = sorted(self._servers, key=lambda server: server != latest)
                try:
                    found: _Found = await first_to_answer(in_order, _ask)
                except Disconnected as error:
                    found = str(error)
                if found != self._found:
                    _report(found)
                self._found, self._probes = found, probes + 1
        return self._found


async def _ask(server: Address) -> _Port:
    answer = b""
    async with _attempt(server), await trio.open_tcp_stream(*server) as stream:
        await stream.send_eof()
        # Once the server has closed it, the probe takes up none of the server's room.
        while len(answer) < _LONGEST_ANSWER and (data := await stream.receive_some()):
            answer += data
    with suppress(Refusal):
        match parse(answer.partition(b"\n")[0]):
            case {"type": "hello" | "bye"}:
                return _Port.ORDINARY
            case {"type": "error", "code": "bad_request"}:
                return _Port.PROXY
            case {"type": "error", "message": str(message)}:
                raise _unreachable(server, message)
    raise _unreachable(server, "it is not a Parlour server")


@asynccontextmanager
async def _attempt(server: Address) -> AsyncIterator[None]:
    try:
        with trio.fail_after(_SECONDS_TO_ANSWER):
            yield
    except (OSError, UnicodeError, trio.TooSlowError, trio.BrokenResourceError) as error:
        raise _unreachable(server, describe_connect_error(error)) from None


def _unreachable(server: Address, cause: str) -> Disconnected:
    """Its message is for the operator."""
    return Disconnected(f"{format_address(*server)}: {cause.rstrip('.')}.")


def _report(found: _Found) -> None:
    if isinstance(found, str):
        log.warning("the gateway cannot reach the server", cause=found)
        return
    server = format_address(*found[0])
    if found[1] is _Port.ORDINARY:
        advice = "For its limits by address to hold, give --server the server's proxy_port."
        log.warning("the server sees only the gateway's address", server=server, advice=advice)
    else:
        log.info("the gateway has reached the server", server=server)
