"""An assistant's connection to the server, which is made when needed, and again if it is lost."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn, TypeVar

import trio

from parlour.assistant.table import Table
from parlour_clients.address import Address
from parlour_clients.connection import Connection, Disconnected
from parlour_clients.failover import connect_to_serving
from parlour_protocol.errors import Refusal
from parlour_protocol.pushes import Push, Seated
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Ok
from parlour_protocol.requests import Login, Request, View, WantFrames

OkT = TypeVar("OkT", bound=Ok)


class Link:
    def __init__(self, registry: GameRegistry, locate: Callable[[], Sequence[Address]]) -> None:
        """`locate` may block, since it may start a private server."""
        self.registry, self._locate = registry, locate
        self.table: Table | None = None
        self._connection: Connection | None = None
        self._token: str | None = None
        self._failure: str | None = None
        """Why the last connection failed, until somebody asks for another."""
        self._is_wanted = False
        self._changed = trio.Event()

    async def run(self) -> NoReturn:
        while True:
            await self._until(lambda: self._is_wanted)
            try:
                await self._stay_connected()
            except (Disconnected, Refusal) as error:
                self._connection, self._failure, self._is_wanted = None, str(error), False
                self._notify()

    async def _stay_connected(self) -> None:
        servers = await trio.to_thread.run_sync(self._locate, abandon_on_cancel=True)
        async with connect_to_serving(servers, self.registry) as connection:
            await connection.request(WantFrames())
            await self._log_in(connection)
            self._connection = connection
            self._notify()
            async for push in connection:
                self._apply(push)

    async def _log_in(self, connection: Connection) -> None:
        """As the same player as before, to whom the server then sends any open prompt again."""
        if self.table:
            self.table.prompt = None
        try:
            self._token = (await connection.request(Login(token=self._token))).token
        except Refusal as refusal:
            if refusal.code != "bad_credentials":
                raise
            self._token = self.table = None
            raise Disconnected("The server has forgotten this player and its game.") from None
        if self.table and not self.table.ending:
            with suppress(Refusal):
                seen = await connection.request(View(self.table.id))
                self.table.players = seen.players
                if seen.waiting or self.table.is_waiting_for_players:
                    return
            self.table.ending = "Game over: it ended while the connection was lost."

    def _apply(self, push: Push) -> None:
        if isinstance(push, Seated) and not (self.table and self.table.id == push.table):
            self.table = Table(push)
        elif self.table:
            self.table.apply(push)
        self._notify()

    async def connection(self) -> Connection:
        """Raises Disconnected if there can be none now."""
        if not self._connection:
            self._failure, self._is_wanted = None, True
            self._notify()
            await self._until(lambda: self._connection or self._failure)
        if not self._connection:
            raise Disconnected(self._failure or "The connection was lost.")
        return self._connection

    async def request(self, request: Request[OkT]) -> OkT:
        return await (await self.connection()).request(request)

    async def wait_until(self, condition: Callable[[], object]) -> None:
        """Raises Disconnected if the connection is lost meanwhile, and cannot be made again."""
        while not condition():
            await self.connection()
            await self._until(lambda: condition() or not self._connection)

    async def _until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._changed.wait()

    def _notify(self) -> None:
        self._changed.set()
        self._changed = trio.Event()
