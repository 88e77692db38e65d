"""The server under test, as one check sees it."""

import contextlib
import ipaddress
import secrets
import socket
import time
from collections.abc import Callable
from typing import Self, TypeVar

from parlour_clients.address import format_address
from parlour_clients.conformance.checks import Failed, Skipped, Unreachable
from parlour_clients.conformance.patterns import Message, expect
from parlour_clients.conformance.server.peer import Peer
from parlour_clients.conformance.transcript import Transcript
from parlour_clients.conformance.wire import Silent, Wire
from parlour_protocol.wording import quoted

ResultT = TypeVar("ResultT")

# Tidying up proves nothing, so it gets little of anybody's time.
_TIDYING_PATIENCE = 1.0
_POLL_SECONDS = 0.05


def new_name() -> str:
    """A name that no earlier run has taken."""
    return f"check-{secrets.token_hex(5)}"


class Server:
    def __init__(self, host: str, port: int, patience: float) -> None:
        self.transcript = Transcript()
        self._address = host, port
        self._patience = patience
        self._wires: list[Wire] = []
        self._peers: list[Peer] = []

    def probe(self) -> None:
        """Raises Unreachable unless something answers that could be a Parlour server."""
        address = format_address(*self._address)
        try:
            greeting = self.wire().receive(lambda: "hello", time.monotonic() + self._patience)
        except Silent:
            raise Unreachable(f"{address} sends no greeting: is it a Parlour server?") from None
        except Failed as failed:
            raise Unreachable(f"{failed.problem} Is a server running at {address}?") from None
        if b"{" not in greeting:
            first = quoted(greeting.decode(errors="replace"))
            raise Unreachable(f"{address} is not a Parlour server: it says {first}.")

    def wire(self) -> Wire:
        """A new connection, on which nothing has been read or sent."""
        try:
            sock = socket.create_connection(self._address, self._patience)
        except OSError as error:
            raise Failed(f"Cannot connect: {error.strerror or error}.") from None
        self._wires.append(Wire(sock, self.transcript, f"#{len(self._wires) + 1}", self._patience))
        return self._wires[-1]

    def greeted(self) -> Peer:
        """A new connection that has had its `hello`, and has yet to pick a dialect."""
        peer = Peer(self.wire())
        hello = {"type": "hello", "text": str, "protocol": 1}
        expect(peer.read(hello), hello, "the greeting")
        return peer

    def connect(self) -> Peer:
        """A JSON connection, whose games are resigned when the check is over."""
        self._peers.append(self.greeted())
        return self._peers[-1]

    def player(self, **credentials: str) -> Peer:
        """A connection that has logged in, as a guest by default."""
        return self.connect().login(**credentials)

    def duel(self, **fields: object) -> tuple[Peer, Peer, str]:
        """Two players, in the order of their seats, and their new game of cribbage."""
        first, second = self.player(), self.player()
        table = first.create("cribbage", "me", "open", **fields)
        second.ok("join", table=table)
        return first, second, table

    def watcher(self, table: str) -> Peer:
        watcher = self.player()
        watcher.ok("watch", table=table)
        return watcher

    def house(self) -> list[str]:
        names: list[str] = self.greeted().ok("info")["house"]
        return names

    def need_house(self) -> None:
        if not {"beginner", "tyro", "expert"} <= set(self.house()):
            raise Skipped("The house is not up.")

    def need_loopback(self) -> None:
        """For a check that would use up much of the 600 new players and tables a minute."""
        wire = self.greeted().wire
        if not ipaddress.ip_address(wire.socket.getsockname()[0]).is_loopback:
            raise Skipped("It makes many players or tables, so it runs only over loopback.")

    def who(self) -> list[Message]:
        """Everybody. A server may lose its place if a page's last player leaves meanwhile."""
        peer = self.player()
        return self.eventually(lambda: list(peer.listed("who")))

    def eventually(self, attempt: Callable[[], ResultT]) -> ResultT:
        """Repeats `attempt` until it passes, for what no message says is settled."""
        deadline = time.monotonic() + self._patience
        while time.monotonic() < deadline:
            with contextlib.suppress(Failed):
                return attempt()
            time.sleep(_POLL_SECONDS)
        return attempt()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for peer in self._peers:
            with contextlib.suppress(Failed, Skipped):
                _resign_all(peer)
        for wire in self._wires:
            wire.close()


def _resign_all(peer: Peer) -> None:
    """A server keeps an unfinished game for as long as anybody might come back to it."""
    peer.wire.patience = _TIDYING_PATIENCE
    peer.ok("ping")
    seats = {seated["table"]: seated["seat"] for seated in peer.seen("seated")}
    over = {result["table"] for result in peer.seen("result")}
    running = ({"table": table, "seat": seats[table]} for table in seats.keys() - over)
    for id in peer.send_all("resign", running):
        peer.reply(id=id)
