"""The server's CPU time for one move of hearts, beside the peers'."""

import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import IO

import psutil
from attrs import frozen

from benchmarks.load.crowd import Crowd
from benchmarks.load.servers import Running, parlour

PEERS = Path(__file__).parent.parent / "peers"
RUNS = 3
# Long enough for Node's compiler to have done its work.
WARM_UP, SECONDS = 5, 8


@frozen
class Cost:
    microseconds: float
    moves_a_second: float
    megabytes: float


def _cost(server: Running, cpu_before: float, moves: int) -> Cost:
    return Cost(
        1e6 * (server.cpu_seconds() - cpu_before) / moves, moves / SECONDS, server.megabytes()
    )


def of_parlour(tables: int, warm_up: float = WARM_UP, **options: object) -> Cost:
    with parlour() as server, closing(Crowd(server.port, 0, **options)) as crowd:
        for _ in range(tables):
            crowd.add_table()
        crowd.play(warm_up)
        before = server.cpu_seconds()
        return _cost(server, before, crowd.play(SECONDS).moves)


@contextmanager
def _node(*arguments: object) -> Iterator[tuple[int, IO[str], IO[str]]]:
    command = ["env", "NODE_ENV=production", "node", "main.js", *map(str, arguments)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=PEERS, stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin
        assert process.stdout
        if "ready\n" not in process.stdout:
            raise RuntimeError(f"{' '.join(command)} did not start.")
        yield process.pid, process.stdin, process.stdout


def of_peer(peer: str, tables: int) -> Cost:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with ExitStack() as stack:
        server = Running(psutil.Process(stack.enter_context(_node(peer, "server", port))[0]), port)
        _, ask, answers = stack.enter_context(_node(peer, "players", port, tables))

        def moves_after(seconds: float) -> int:
            time.sleep(seconds)
            print(file=ask, flush=True)
            return int(answers.readline())

        moves, before = moves_after(WARM_UP), server.cpu_seconds()
        return _cost(server, before, moves_after(SECONDS) - moves)


def run() -> Iterator[str]:
    cases = {f"Parlour, {n:,} tables": partial(of_parlour, n) for n in (10, 100, 1000)}
    cases["Parlour, 100 tables, long games"] = partial(of_parlour, 100, 3 * WARM_UP, target=1000)
    if shutil.which("node") and (PEERS / "node_modules").exists():
        cases["Colyseus, 100 tables"] = partial(of_peer, "colyseus", 100)
        cases["boardgame.io, 100 tables"] = partial(of_peer, "boardgame", 100)
    else:
        yield "The peers are left out: they need Node 22 and `make bench`."
    # In rotation, so that a slow minute of the machine's falls on all of them alike.
    rounds = [[measure() for measure in cases.values()] for _ in range(RUNS)]
    costs = {name: [each[place] for each in rounds] for place, name in enumerate(cases)}
    for name, runs in costs.items():
        times = sorted(cost.microseconds for cost in runs)
        yield (
            f"{name}: {median(times):.0f} µs a move ({times[0]:.0f} to {times[-1]:.0f}),"
            f" {median(cost.moves_a_second for cost in runs):,.0f} moves a second,"
            f" {max(cost.megabytes for cost in runs):.0f} MB"
        )
    plot({name: [cost.microseconds for cost in runs] for name, runs in costs.items()})


def plot(times: dict[str, list[float]]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 2.8), layout="constrained")
    axes = figure.subplots()
    colours = ["tab:green" if name.startswith("Parlour") else "tab:gray" for name in times]
    bars = axes.barh(list(times), [median(runs) for runs in times.values()], color=colours)
    axes.bar_label(bars, fmt="%.0f", padding=3)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_xlabel("Server CPU for one move of hearts, in µs")
    figure.savefig(PEERS.parent.parent / "docs" / "cost.png", dpi=100)
