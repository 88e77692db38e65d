"""Many players of hearts in one process, each on its own connection, choosing moves at random."""

import heapq
import random
import selectors
import socket
from collections import deque
from collections.abc import Callable
from itertools import count
from time import perf_counter
from typing import Any, Protocol

import orjson
from attrs import Factory, define


@define
class Tally:
    """In seconds."""

    acknowledged: list[float] = Factory(list)
    """From each move to its `ok`."""
    prompted: list[float] = Factory(list)
    """From each move to the table's next prompt."""

    @property
    def moves(self) -> int:
        return len(self.acknowledged)


def percentile(times: list[float], share: float) -> float:
    """In milliseconds."""
    return 1000 * sorted(times)[int(share * (len(times) - 1))]


class Link(Protocol):
    """As much of a socket as a seat uses."""

    def sendall(self, data: bytes, /) -> None: ...
    def recv(self, size: int, /) -> bytes: ...
    def fileno(self) -> int: ...
    def close(self) -> None: ...


def connect(port: int) -> socket.socket:
    sock = socket.create_connection(("127.0.0.1", port))
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return sock


@define(eq=False)
class Table:
    seats: "list[Seat]" = Factory(list)
    next_move: float = 0
    last_move: float | None = None


@define(eq=False)
class Seat:
    socket: Link
    table: Table
    unread: bytes = b""
    moves_sent: deque[float] = Factory(deque)

    def send(self, **request: object) -> None:
        self.socket.sendall(orjson.dumps(request) + b"\n")


class Crowd:
    """A finished game is followed by another, with the same players."""

    def __init__(
        self,
        port: int,
        pace: float = 0,
        opponent: str = "tyro",
        link: Callable[[int], Link] = connect,
        **options: object,
    ) -> None:
        """With a `pace`, each table makes a move every so many seconds, and otherwise at once."""
        self.tables = deque[Table]()
        self._port, self._pace, self._options = port, pace, options
        self._opponent, self._link = opponent, link
        self._selector = selectors.DefaultSelector()
        self._luck = random.Random(0)
        self._due: list[tuple[float, int, Seat, dict[str, Any]]] = []
        self._order = count()
        self._tally = Tally()

    def add_table(self, people: int = 4) -> None:
        """The other seats go to the opponent."""
        table = Table()
        for _ in range(people):
            sock = self._link(self._port)
            table.seats.append(Seat(sock, table))
            self._selector.register(sock, selectors.EVENT_READ, table.seats[-1])
        seats = ["me", *["open"] * (people - 1), *[self._opponent] * (4 - people)]
        table.seats[0].send(type="create", id=1, game="hearts", seats=seats, options=self._options)
        self.tables.append(table)

    def drop_table(self) -> None:
        """The oldest table's players hang up."""
        for seat in self.tables.popleft().seats:
            self._selector.unregister(seat.socket)
            seat.socket.close()

    def close(self) -> None:
        while self.tables:
            self.drop_table()
        self._selector.close()

    def play(self, seconds: float) -> Tally:
        self._tally = tally = Tally()
        end = perf_counter() + seconds
        while (now := perf_counter()) < end:
            while self._due and self._due[0][0] <= now:
                self._move(*heapq.heappop(self._due)[2:])
            wake = min(self._due[0][0], end) if self._due else end
            for key, _ in self._selector.select(wake - now):
                self._read(key.data)
        return tally

    def _read(self, seat: Seat) -> None:
        data = seat.socket.recv(65_536)
        if not data:
            raise ConnectionError("The server closed a connection.")
        *lines, seat.unread = (seat.unread + data).split(b"\n")
        for line in lines:
            if line == b'{"type":"ok"}':
                self._tally.acknowledged.append(perf_counter() - seat.moves_sent.popleft())
            elif line and not line.startswith((b'{"type":"event"', b'{"type":"frame"')):
                self._hear(seat, orjson.loads(line))

    def _hear(self, seat: Seat, message: dict[str, Any]) -> None:
        match message:
            case {"type": "prompt"}:
                self._prompted(seat, message)
            case {"type": "ok", "id": 1, "table": table}:
                for other in seat.table.seats[1:]:
                    other.send(type="join", id=2, table=table)
            case {"type": "result", "table": table}:
                seat.table.last_move = None
                seat.send(type="again", id=3, table=table)
            case {"type": "error" | "bye"}:
                raise RuntimeError(f"The server said {message}")

    def _prompted(self, seat: Seat, prompt: dict[str, Any]) -> None:
        table, now = seat.table, perf_counter()
        if table.last_move:
            self._tally.prompted.append(now - table.last_move)
            table.last_move = None
        action = self._luck.choice(prompt["legal"])
        act = {"type": "act", "table": prompt["table"], "turn": prompt["turn"], "action": action}
        if self._pace:
            table.next_move = max(now, table.next_move or now + self._luck.random() * self._pace)
            heapq.heappush(self._due, (table.next_move, next(self._order), seat, act))
            table.next_move += self._pace
        else:
            self._move(seat, act)

    def _move(self, seat: Seat, act: dict[str, Any]) -> None:
        if seat.socket.fileno() >= 0:
            seat.table.last_move = perf_counter()
            seat.moves_sent.append(seat.table.last_move)
            seat.send(**act)
