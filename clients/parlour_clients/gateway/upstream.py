"""The gateway's connections to the server, at its ordinary port or at its proxy port.

Only the proxy port takes a PROXY header, and a mistake either way would spoil the connection. So
the gateway asks first: it connects, and hangs up without a word. The ordinary port answers that
with `hello` or `bye`, and the proxy port with an error. Nothing depends on timing, and nothing is
remembered, so the server may come back from a restart with other settings.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import Enum, auto

import structlog
import trio

from parlour_clients.connection import describe_connect_error
from parlour_clients.keepalive import keep_alive
from parlour_protocol.addresses import IpAddress
from parlour_protocol.codec import parse
from parlour_protocol.errors import Refusal
from parlour_protocol.proxy_header import write_header
from parlour_protocol.wording import format_address

log = structlog.get_logger()

_SECONDS_TO_ANSWER = 5
_LONGEST_ANSWER = 4096
_NOT_PARLOUR = "it is not a Parlour server"


class Unreachable(Exception):
    """The message is for the operator."""


class _Port(Enum):
    ORDINARY = auto()
    PROXY = auto()


class Upstream:
    def __init__(self, host: str, port: int) -> None:
        self._host = host
        self._port = port
        self._probing = trio.Lock()
        self._probes = 0
        self._found: _Port | str = ""
        """What the last probe found: the kind of port, or why there is none."""

    async def is_reachable(self) -> bool:
        return isinstance(await self._probe(), _Port)

    async def connect(self, client: IpAddress | None) -> trio.SocketStream:
        """A connection on behalf of a client. Raises Unreachable."""
        found = await self._probe()
        if isinstance(found, str):
            raise Unreachable(found)
        async with self._attempt():
            stream = await trio.open_tcp_stream(self._host, self._port)
            try:
                await stream.send_all(write_header(client) if found is _Port.PROXY else b"")
            except BaseException:
                stream.socket.close()
                raise
        keep_alive(stream)
        return stream

    async def _probe(self) -> _Port | str:
        """All who ask while a probe is under way share its answer."""
        probes = self._probes
        async with self._probing:
            if self._probes == probes:
                try:
                    found: _Port | str = await self._ask()
                except Unreachable as error:
                    found = str(error)
                if found != self._found:
                    self._report(found)
                self._found, self._probes = found, probes + 1
        return self._found

    async def _ask(self) -> _Port:
        answer = b""
        async with self._attempt(), await trio.open_tcp_stream(self._host, self._port) as stream:
            await stream.send_eof()
            # Once the server has closed it, the probe takes up none of the server's room.
            while len(answer) < _LONGEST_ANSWER and (data := await stream.receive_some()):
                answer += data
        try:
            fields = parse(answer.partition(b"\n")[0])
        except Refusal:
            raise Unreachable(_NOT_PARLOUR) from None
        match fields:
            case {"type": "hello" | "bye"}:
                return _Port.ORDINARY
            case {"type": "error", "code": "bad_request"}:
                return _Port.PROXY
            case {"type": "error", "message": str(message)}:
                raise Unreachable(message)
        raise Unreachable(_NOT_PARLOUR)

    @asynccontextmanager
    async def _attempt(self) -> AsyncIterator[None]:
        try:
            with trio.fail_after(_SECONDS_TO_ANSWER):
                yield
        except (OSError, UnicodeError, trio.TooSlowError, trio.BrokenResourceError) as error:
            raise Unreachable(describe_connect_error(error)) from None

    def _report(self, found: _Port | str) -> None:
        server = format_address(self._host, self._port)
        if isinstance(found, str):
            log.warning("the gateway cannot reach the server", server=server, cause=found)
        elif found is _Port.ORDINARY:
            advice = "For its limits by address to hold, give --server the server's proxy_port."
            log.warning("the server sees only the gateway's address", server=server, advice=advice)
        else:
            log.info("the gateway has reached the server", server=server)
