"""Opens connections to the server under test for one check, and cleans up after the check."""

import contextlib
import ipaddress
import secrets
import socket
import time
from collections.abc import Callable
from typing import Self, TypeVar

from parlour_clients.conformance.checks import Failed, Skipped, Unreachable
from parlour_clients.conformance.patterns import Message, expect
from parlour_clients.conformance.raw_connection import RawConnection, TimedOut
from parlour_clients.conformance.server.json_client import JsonClient
from parlour_clients.conformance.traffic_log import Transcript
from parlour_protocol.wording import format_address, quoted

ResultT = TypeVar("ResultT")

# Cleaning up cannot fail a check, so it does not wait long for the server.
_CLEANUP_TIMEOUT = 1.0
_POLL_SECONDS = 0.05


def new_name() -> str:
    """A name that no earlier run has taken."""
    return f"check-{secrets.token_hex(5)}"


class ServerUnderTest:
    def __init__(self, host: str, port: int, timeout: float) -> None:
        self.transcript = Transcript()
        self._address = host, port
        self._patience = timeout
        self._connections: list[RawConnection] = []
        self._clients: list[JsonClient] = []

    def probe(self) -> None:
        """Raises Unreachable unless something answers that could be a Parlour server."""
        address = format_address(*self._address)
        try:
            greeting = self.raw_connection().receive(
                lambda: "hello", time.monotonic() + self._patience
            )
        except TimedOut:
            raise Unreachable(f"{address} sends no greeting: is it a Parlour server?") from None
        except Failed as failed:
            raise Unreachable(f"{failed.problem} Is a server running at {address}?") from None
        if b"{" not in greeting:
            first = quoted(greeting.decode(errors="replace"))
            raise Unreachable(f"{address} is not a Parlour server: it says {first}.")

    def raw_connection(self) -> RawConnection:
        """A new connection, on which nothing has been read or sent."""
        try:
            sock = socket.create_connection(self._address, self._patience)
        except OSError as error:
            raise Failed(f"Cannot connect: {error.strerror or error}.") from None
        self._connections.append(
            RawConnection(sock, self.transcript, f"#{len(self._connections) + 1}", self._patience)
        )
        return self._connections[-1]

    def greeted_client(self) -> JsonClient:
        """A new connection that has read `hello` but sent nothing, so it has no dialect yet."""
        client = JsonClient(self.raw_connection())
        hello = {"type": "hello", "text": str, "protocol": 1}
        expect(client.read(hello), hello, "the greeting")
        return client

    def connect(self) -> JsonClient:
        """A JSON connection, whose games are resigned when the check is over."""
        self._clients.append(self.greeted_client())
        return self._clients[-1]

    def player(self, **credentials: str) -> JsonClient:
        """A connection that has logged in, as a guest by default."""
        return self.connect().login(**credentials)

    def two_player_game(self, **fields: object) -> tuple[JsonClient, JsonClient, str]:
        """Two players, in the order of their seats, and their new game of cribbage."""
        first, second = self.player(), self.player()
        table = first.create("cribbage", "me", "open", **fields)
        second.ok("join", table=table)
        return first, second, table

    def watcher(self, table: str) -> JsonClient:
        watcher = self.player()
        watcher.ok("watch", table=table)
        return watcher

    def house(self) -> list[str]:
        """The names of the house's players that are on offer now."""
        names: list[str] = self.greeted_client().ok("info")["house"]
        return names

    def need_house(self) -> None:
        if not {"beginner", "tyro", "expert"} <= set(self.house()):
            raise Skipped("The house is not up.")

    def need_request(self, type: str) -> None:
        """For a request that a server need not have. It is tried with no fields."""
        if self.greeted_client().ask(type).get("code") == "unknown_type":
            raise Skipped(f"The server has no `{type}`, which is optional.")

    def need_loopback(self, reason: str = "It makes many players or tables") -> None:
        """Skips the check unless the server is on loopback.

        Any other address may make only 600 new players and tables a minute, and is likely to be a
        server that others use.
        """
        connection = self.greeted_client().connection
        if not ipaddress.ip_address(connection.socket.getsockname()[0]).is_loopback:
            raise Skipped(f"{reason}, so it runs only over loopback.")

    def who(self) -> list[Message]:
        """Every connected player. It retries, since paging may fail if a player leaves."""
        client = self.player()
        return self.eventually(lambda: list(client.all_pages("who")))

    def eventually(self, attempt: Callable[[], ResultT]) -> ResultT:
        """Repeats `attempt` until it passes. It is for changes that no message announces."""
        deadline = time.monotonic() + self._patience
        while time.monotonic() < deadline:
            with contextlib.suppress(Failed):
                return attempt()
            time.sleep(_POLL_SECONDS)
        return attempt()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for client in self._clients:
            with contextlib.suppress(Failed, Skipped):
                _resign_all(client)
        for connection in self._connections:
            connection.close()


def _resign_all(client: JsonClient) -> None:
    """Resigns the client's unfinished games, which the server would otherwise keep for it."""
    client.connection.timeout = _CLEANUP_TIMEOUT
    client.ok("ping")
    seats = {seated["table"]: seated["seat"] for seated in client.seen("seated")}
    over = {result["table"] for result in client.seen("result")}
    running = ({"table": table, "seat": seats[table]} for table in seats.keys() - over)
    for id in client.send_all("resign", running):
        client.reply(id=id)
