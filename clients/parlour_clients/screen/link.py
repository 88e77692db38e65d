"""Staying connected to the server, as the same player."""

from collections.abc import Callable
from typing import TypeAlias

import trio

from parlour_clients.connection import Connection, Disconnected, connect
from parlour_clients.screen.client import Client
from parlour_clients.screen.fallbacks import AskSettings
from parlour_protocol.errors import Refusal
from parlour_protocol.replies import LoggedIn
from parlour_protocol.requests import Games, Login, Ping
from parlour_protocol.wording import printable

Locate: TypeAlias = Callable[[], tuple[str, int]]
"""Gives the server's host and port. It may block, or raise Disconnected."""

# The pause before another try doubles between these.
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.25, 4
# A laptop that wakes on another network is told nothing, so the server is asked this often.
_SECONDS_BETWEEN_PINGS = 15
_SECONDS_TO_ANSWER = 30


class Link:
    def __init__(self, client: Client, locate: Locate) -> None:
        self._client = client
        self._locate = locate
        self._pause = _SHORTEST_PAUSE
        self._wanted = trio.Event()
        self.was_up = trio.Event()

    def try_now(self) -> None:
        self._wanted.set()

    async def keep(self) -> None:
        """Runs until cancelled. Raises Disconnected only if the very first try fails."""
        while True:
            try:
                await self._visit()
            except Disconnected as ending:
                if not self.was_up.is_set():
                    raise
                await self._wait_after(ending)

    async def _wait_after(self, ending: Disconnected) -> None:
        self._wanted = trio.Event()
        if ending.farewell == "replaced":
            # Two clients that came back by themselves would throw each other out for ever.
            self._client.disconnected("You have logged in elsewhere. Press Enter to play here.")
            await self._wanted.wait()
            return
        self._client.disconnected(f"Reconnecting. {ending}")
        with trio.move_on_after(self._pause):
            await self._wanted.wait()
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)

    async def _visit(self) -> None:
        host, port = await trio.to_thread.run_sync(self._locate, abandon_on_cancel=True)
        async with connect(
            host, port, self._client.registry, on_push=self._client.take
        ) as connection:
            try:
                with trio.fail_after(_SECONDS_TO_ANSWER):
                    await self._enter(connection)
                await _until_lost(connection)
            except Refusal as refusal:
                raise Disconnected(printable(refusal.message)) from None
            except trio.TooSlowError:
                raise Disconnected(f"{connection.address} has stopped answering.") from None

    async def _enter(self, connection: Connection) -> None:
        client = self._client
        client.become(await self._log_in(connection))
        client.take_settings(await connection.request(AskSettings()))
        client.connected(connection, (await connection.request(Games())).games)
        self._pause = _SHORTEST_PAUSE
        self.was_up.set()

    async def _log_in(self, connection: Connection) -> LoggedIn:
        if token := self._client.tokens.token:
            try:
                return await connection.request(Login(token=token))
            except Refusal as refusal:
                if refusal.code not in ("bad_credentials", "bad_request"):
                    raise
                self._client.complain("The server no longer knows you, so you are a new guest.")
        return await connection.request(Login())


async def _until_lost(connection: Connection) -> None:
    while True:
        with trio.move_on_after(_SECONDS_BETWEEN_PINGS):
            await connection.receive()
        with trio.fail_after(_SECONDS_TO_ANSWER):
            await connection.request(Ping())
