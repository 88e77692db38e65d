"""Connects and logs in to the server, and reconnects as the same player after an outage."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import trio

from parlour_clients.address import Address
from parlour_clients.connection import Connection, Disconnected
from parlour_clients.failover import connect_to_serving
from parlour_clients.screen.client import Client
from parlour_clients.screen.other_servers import LenientConfigure
from parlour_protocol.errors import Refusal
from parlour_protocol.replies import LoggedIn
from parlour_protocol.requests import Games, Login, Ping
from parlour_protocol.wording import printable

LocateServer: TypeAlias = Callable[[], Sequence[Address]]
"""Returns the addresses of the server and its standbys. It may block, or raise Disconnected."""

# The pause before another try doubles between these.
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.25, 4
# A dead connection can be silent, as when a laptop changes network, so the client pings.
_SECONDS_BETWEEN_PINGS = 15
_SECONDS_TO_ANSWER = 30


class Reconnector:
    def __init__(self, client: Client, locate: LocateServer) -> None:
        self._client = client
        self._locate = locate
        self._pause = _SHORTEST_PAUSE
        self._retry_now = trio.Event()
        self.has_connected = trio.Event()

    def retry_now(self) -> None:
        self._retry_now.set()

    async def run(self) -> None:
        """Runs until cancelled. Raises Disconnected only if the very first try fails."""
        while True:
            try:
                await self._run_connection()
            except Disconnected as error:
                if not self.has_connected.is_set():
                    raise
                await self._wait_after(error)

    async def _wait_after(self, error: Disconnected) -> None:
        self._retry_now = trio.Event()
        if error.farewell == "replaced":
            # If both clients reconnected by themselves, each would keep replacing the other.
            self._client.disconnected("You have logged in elsewhere. Press Enter to play here.")
            await self._retry_now.wait()
            return
        self._client.disconnected(f"Reconnecting. {error}")
        with trio.move_on_after(self._pause):
            await self._retry_now.wait()
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)

    async def _run_connection(self) -> None:
        servers = await trio.to_thread.run_sync(self._locate, abandon_on_cancel=True)
        async with connect_to_serving(
            servers, self._client.registry, on_push=self._client.handle_push
        ) as connection:
            try:
                with trio.fail_after(_SECONDS_TO_ANSWER):
                    await self._initialise(connection)
                await _ping_until_lost(connection)
            except Refusal as refusal:
                raise Disconnected(printable(refusal.message)) from None
            except trio.TooSlowError:
                raise Disconnected(f"{connection.address} has stopped answering.") from None

    async def _initialise(self, connection: Connection) -> None:
        client = self._client
        client.set_player(await self._log_in(connection))
        client.apply_settings(await connection.request(LenientConfigure()))
        client.connected(connection, (await connection.request(Games())).games)
        self._pause = _SHORTEST_PAUSE
        self.has_connected.set()

    async def _log_in(self, connection: Connection) -> LoggedIn:
        if token := self._client.tokens.token:
            try:
                return await connection.request(Login(token=token))
            except Refusal as refusal:
                if refusal.code not in ("bad_credentials", "bad_request"):
                    raise
                self._client.show_error("The server no longer knows you, so you are a new guest.")
        return await connection.request(Login())


async def _ping_until_lost(connection: Connection) -> None:
    while True:
        with trio.move_on_after(_SECONDS_BETWEEN_PINGS):
            await connection.receive()
        with trio.fail_after(_SECONDS_TO_ANSWER):
            await connection.request(Ping())
