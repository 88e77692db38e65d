"""What one client can cost the rest: a bystander's worst wait, and the memory that is kept."""

import socket
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from itertools import islice
from typing import Any

import orjson

from benchmarks.load.request_samples import SIZES, json_samples, text_samples
from benchmarks.load.servers import Running, parlour
from parlour.installed_games import installed_games
from parlour_engine.running_game import GameConfig, RunningGame
from parlour_protocol.cards import PACK

PING = b'{"type":"ping"}\n'
_LONG_GAME = {"game": "hearts", "seed": "long", "setup": {"scores": [-10_000] * 4}}
# The least of a few tries leaves out the pauses of the machine itself.
_TRIES = 3


class Client:
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._lines = self.socket.makefile("rb")
        self._lines.readline()
        self.prompt: dict[str, Any] = {}

    def ask(self, **request: object) -> Any:
        self.socket.sendall(orjson.dumps(request) + b"\n")
        return orjson.loads(self.reply())

    def reply(self) -> bytes:
        for line in self._lines:
            if line.startswith((b'{"type":"ok"', b'{"type":"error"')):
                return line
            if line.startswith(b'{"type":"prompt"'):
                self.prompt = orjson.loads(line)
        raise ConnectionError("The server closed the connection.")

    def finish(self, data: bytes) -> None:
        """Sends its last bytes, and reads until the server has dealt with them."""
        self.socket.sendall(data)
        self.socket.shutdown(socket.SHUT_WR)
        while self._lines.read1(2**20):
            pass

    def close(self) -> None:
        self._lines.close()
        self.socket.close()


def _worst_wait(bystander: Client, work: Callable[[], object]) -> float:
    """In milliseconds, of the bystander's pings while a thread does the work."""
    thread, worst = threading.Thread(target=work), 0.0
    thread.start()
    while True:
        start = time.perf_counter()
        bystander.socket.sendall(PING)
        bystander.reply()
        worst = max(worst, 1000 * (time.perf_counter() - start))
        if not thread.is_alive():
            return worst
        time.sleep(0.0005)


def _try_line(port: int, bystander: Client, line: bytes, is_text: bool) -> float:
    with closing(Client(port)) as client:
        if is_text:
            client.socket.sendall(b"set speed 0\nhearts me me me me\n")
        else:
            table = client.ask(type="create", game="hearts", seats=["me"] * 4)["table"]
            line = line.replace(b"TABLE", table.encode())
        time.sleep(0.003 if is_text else 0)
        return _worst_wait(bystander, lambda: client.finish(line))


def requests() -> Iterator[str]:
    with parlour() as server, closing(Client(server.port)) as bystander:
        yield f"{'worst wait in ms':24}{''.join(f'{size:>11}' for size in SIZES)}{'MB kept':>11}"
        waits: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        kept: dict[str, float] = defaultdict(float)
        samples = [(False, *sample) for sample in json_samples("TABLE")]
        samples += [(True, f"text: {name}", size, line) for name, size, line in text_samples()]
        for is_text, name, size, line in samples:
            before, least = server.megabytes(), float("inf")
            for _ in range(_TRIES):
                least = min(least, _try_line(server.port, bystander, line, is_text))
                if least <= waits[name][size]:
                    break
            waits[name][size] = max(waits[name][size], least)
            # A password hash borrows 64 MiB, and has given it back by now.
            kept[name] += server.megabytes() - before
        for name, by_size in waits.items():
            cells = "".join(f"{by_size[s]:11.1f}" if s in by_size else " " * 11 for s in SIZES)
            yield f"{name:24}{cells}{kept[name]:11.1f}"
        worst, name = max((max(by_size.values()), name) for name, by_size in waits.items())
        megabytes = sum(kept.values())
        yield f"{len(samples):,} lines: at worst {worst:.1f} ms ({name}), {megabytes:.0f} MB kept"


# Each of these prepares its clients, and returns the work that is measured.


def _bad_lines(connect: Callable[[], Client]) -> Callable[[], object]:
    """3,000 lines of 64 KB that are not JSON"""
    lines = (b"{" + b"x" * 65_000 + b"\n") * 3000
    return lambda: connect().finish(lines)


def _long_game_moves(table: str) -> Iterator[bytes]:
    game = RunningGame(table, installed_games(), GameConfig(seats=4, **_LONG_GAME))
    while game.turns:
        seat = min(game.turns)
        action = game.game.legal(seat)[0]
        act = {"type": "act", "table": table, "turn": game.turns[seat], "action": action}
        game.act(seat, action)
        yield orjson.dumps(act) + b"\n"


def _long_game(connect: Callable[[], Client]) -> Callable[[], object]:
    """the view, watch and record of a finished game of 60,000 moves, ten times"""
    player = connect()
    table = player.ask(type="create", seats=["me"] * 4, **_LONG_GAME)["table"]
    moves = _long_game_moves(table)
    for _ in range(600):
        player.socket.sendall(b"".join(islice(moves, 100)))
        assert all(player.reply() == b'{"type":"ok"}\n' for _ in range(100))
    player.ask(type="resign", table=table, seat=0)
    # These push the long game out of the server's memory.
    for _ in range(200):
        player.ask(type="resign", table=player.ask(type="create", game="pairs")["table"])
    asks = (orjson.dumps({"type": kind, "table": table}) for kind in ("view", "watch", "record"))
    return lambda: player.finish((b"\n".join(asks) + b"\n") * 10)


def _large_setups(connect: Callable[[], Client]) -> Callable[[], object]:
    """100 tables with 240 decks each, and then 100 listings"""
    creator, setup = connect(), {"decks": [list(PACK)] * 240}

    def work() -> None:
        for _ in range(100):
            creator.ask(type="create", game="hearts", seats=["me"] * 4, setup=setup)
        connect().finish(b'{"type":"tables"}\n' * 100)

    return work


def _many_tables(connect: Callable[[], Client]) -> Callable[[], object]:
    """a player with 1,000 tables hangs up and returns, in JSON and in text"""
    player = connect()
    token = player.ask(type="login")["token"]
    for _ in range(1000):
        player.ask(type="create", game="hearts", seats=["me"] * 4)

    def work() -> None:
        player.finish(b"")
        connect().finish(orjson.dumps({"type": "login", "token": token}) + b"\n")
        connect().finish(f"resume {token}\ntables\n".encode())

    return work


def _deaf_watchers(connect: Callable[[], Client]) -> Callable[[], object]:
    """100 watchers of 40 busy tables never read"""
    player = connect()
    tables = [player.ask(type="create", seats=["me"] * 4, **_LONG_GAME)["table"] for _ in range(40)]
    for _ in range(100):
        watcher = connect()
        for table in tables:
            watcher.ask(type="watch", table=table)
    moves = list(islice(_long_game_moves("TABLE"), 1200))

    def work() -> None:
        for move in moves:
            player.socket.sendall(b"".join(move.replace(b"TABLE", t.encode()) for t in tables))
            for _ in tables:
                player.reply()

    return work


def _floods(connect: Callable[[], Client]) -> Callable[[], object]:
    """200 connections send listings as fast as they can"""
    clients = [connect() for _ in range(200)]
    for client in clients:
        client.ask(type="create", game="pairs")

    def work() -> None:
        for client in clients:
            client.socket.sendall(b'{"type":"tables"}\n' * 10)
            time.sleep(0.005)
        for client in clients:
            client.finish(b"")

    return work


def abuses() -> Iterator[str]:
    for abuse in (_bad_lines, _long_game, _large_setups, _many_tables, _deaf_watchers, _floods):
        with parlour() as server, ExitStack() as stack:

            def connect(server: Running = server, stack: ExitStack = stack) -> Client:
                return stack.enter_context(closing(Client(server.port)))

            work = abuse(connect)
            before = server.megabytes()
            wait = _worst_wait(connect(), work)
            yield f"{abuse.__doc__}: {wait:.0f} ms, {server.megabytes() - before:.0f} MB more"
    yield _burst_of_passwords()


def _burst_of_passwords() -> str:
    with parlour() as server, ExitStack() as stack:
        first, second, *burst = (
            stack.enter_context(closing(Client(server.port))) for _ in range(52)
        )
        first.ask(type="login", name="ann", password="x")
        for number, client in enumerate(burst):
            client.socket.sendall(b'{"type":"login","name":"p%d","password":"x"}\n' % number)
        time.sleep(0.1)
        start = time.perf_counter()
        second.ask(type="login", name="ann", password="x")
        seconds = time.perf_counter() - start
    return f"while 50 connections set a password, another login takes {seconds:.2f} s"
