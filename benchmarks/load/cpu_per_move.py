"""The server's CPU time for one move of hearts, beside the peers'.

A shared machine's speed can halve from one minute to the next. So all the servers are kept running,
and take turns of half a second under load, which lets a slow spell fall on all of them alike.
With BASELINE set to another checkout that has been installed, its server takes turns too.
"""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import quantiles
from typing import IO

import psutil
from attrs import Factory, define

from benchmarks.load.random_players import Crowd
from benchmarks.load.servers import Running, parlour
from tests.postgres import Postgres, find_programs

PEERS = Path(__file__).parent.parent / "peers"
TURN_SECONDS = 0.5
# Two ticks of the clock by which CPU time is counted.
_SETTLING_SECONDS = 0.02
# Enough for Node's compiler to do its work, and then for 1,000 tables to play a whole deal.
WARM_UP_TURNS, TURNS = 8, 30


@define
class Contender:
    server: Running
    play: Callable[[], int]
    """Lets the players play for one turn, and says how many moves they made."""
    turns: list[tuple[float, int]] = Factory(list)

    def take_turn(self) -> None:
        before = self.server.cpu_seconds()
        moves = self.play()
        # The moves that were under way when the players stopped are paid for too.
        after = -1.0
        while after < (after := self.server.cpu_seconds()):
            time.sleep(_SETTLING_SECONDS)
        self.turns.append((after - before, moves))

    @property
    def microseconds(self) -> float:
        seconds, moves = map(sum, zip(*self.turns[WARM_UP_TURNS:], strict=True))
        return float(1e6 * seconds / moves)

    def report(self) -> str:
        turns = self.turns[WARM_UP_TURNS:]
        low, _, high = quantiles(1e6 * seconds / moves for seconds, moves in turns if moves)
        rate = sum(moves for _, moves in turns) / (TURNS * TURN_SECONDS)
        return (
            f"{self.microseconds:.0f} µs a move (middle half of turns: {low:.0f} to {high:.0f}),"
            f" {rate:,.0f} moves a second, {self.server.megabytes():.0f} MB"
        )


@contextmanager
def _parlour(
    tables: int, python: str = sys.executable, config: str = "", **options: object
) -> Iterator[Contender]:
    with (
        parlour(python=python, config=config) as server,
        closing(Crowd(server.port, 0, **options)) as crowd,
    ):
        for _ in range(tables):
            crowd.add_table()
        yield Contender(server, lambda: crowd.play(TURN_SECONDS).moves)


@contextmanager
def _on_postgres(tables: int) -> Iterator[Contender]:
    """Only the server's own CPU is counted, and not the database's."""
    with (
        closing(Postgres(durable=True)) as postgres,
        _parlour(tables, config=f"database = '{postgres.url}'") as contender,
    ):
        yield contender


@contextmanager
def _node(*arguments: object) -> Iterator[tuple[psutil.Process, IO[str], IO[str]]]:
    command = ["env", "NODE_ENV=production", "node", "main.js", *map(str, arguments)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=PEERS, stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin
        assert process.stdout
        try:
            if "ready\n" not in process.stdout:
                raise RuntimeError(f"{' '.join(command)} did not start.")
            yield psutil.Process(process.pid), process.stdin, process.stdout
        finally:
            process.kill()


@contextmanager
def _peer(name: str, tables: int) -> Iterator[Contender]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with (
        _node(name, "server", port) as (server, _, _),
        _node(name, "players", port, tables) as (players, ask, answers),
    ):

        def moves_so_far() -> int:
            print(file=ask, flush=True)
            return int(answers.readline())

        def play() -> int:
            nonlocal counted
            players.resume()
            time.sleep(TURN_SECONDS)
            before, counted = counted, moves_so_far()
            players.suspend()
            return counted - before

        counted = moves_so_far()
        players.suspend()
        yield Contender(Running(server, port), play)


def run() -> Iterator[str]:
    cases = {f"Parlour, {tables:,} tables": _parlour(tables) for tables in (1000, 100, 10)}
    cases["Parlour, 10 tables, games to 1,000"] = _parlour(10, target=1000)
    if find_programs():
        cases |= {f"Parlour on PostgreSQL, {n} tables": _on_postgres(n) for n in (100, 10)}
    if baseline := os.environ.get("BASELINE"):
        python = str(Path(baseline, ".venv/bin/python").absolute())
        cases |= {f"baseline, {n:,} tables": _parlour(n, python) for n in (1000, 100, 10)}
    has_peers = shutil.which("node") and (PEERS / "node_modules").exists()
    if has_peers:
        # Colyseus comes last, since it drops players who are silent while others are set up.
        cases["boardgame.io, 100 tables"] = _peer("boardgame", 100)
        cases["Colyseus, 100 tables"] = _peer("colyseus", 100)
    else:
        yield "The peers are left out: they need Node, npm and `make bench`."
    with ExitStack() as stack:
        contenders = {name: stack.enter_context(case) for name, case in cases.items()}
        for _ in range(WARM_UP_TURNS + TURNS):
            for contender in contenders.values():
                contender.take_turn()
        for name, contender in contenders.items():
            yield f"{name}: {contender.report()}"
    if has_peers and not baseline:
        plot({name: contender.microseconds for name, contender in contenders.items()})


def plot(times: dict[str, float]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 3.3), layout="constrained")
    axes = figure.subplots()
    colours = ["tab:green" if name.startswith("Parlour") else "tab:gray" for name in times]
    bars = axes.barh(list(times), list(times.values()), color=colours)
    axes.bar_label(bars, fmt="%.0f", padding=3)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_xlabel("Server CPU for one move of hearts, in µs")
    figure.savefig(PEERS.parent.parent / "docs" / "cost.png", dpi=100)
