"""How long a move waits: alone, in a crowd, against the house, and beside bad neighbours."""

import multiprocessing
import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import closing, suppress

from benchmarks.load.random_players import Crowd, percentile
from benchmarks.load.servers import Running, parlour, scratch_folder


def spread(times: list[float]) -> str:
    middle, most, worst = (percentile(times, share) for share in (0.5, 0.99, 1))
    return f"median {middle:.2f} ms, 99% within {most:.2f} ms, worst {worst:.0f} ms"


def disk_syncs() -> list[float]:
    times = []
    with scratch_folder() as folder, (folder / "probe").open("wb", buffering=0) as file:
        for _ in range(500):
            start = time.perf_counter()
            os.pwrite(file.fileno(), bytes(4096), 0)
            os.fsync(file.fileno())
            times.append(time.perf_counter() - start)
    return times


def lone() -> Iterator[str]:
    yield f"one disk sync: {spread(disk_syncs())}"
    with parlour() as server, closing(Crowd(server.port)) as crowd:
        crowd.add_table()
        crowd.play(1)
        yield f"one table, from a move to the next prompt: {spread(crowd.play(5).prompted)}"


def gather(crowd: Crowd, tables: int, people: int) -> None:
    for table in range(tables):
        crowd.add_table(people)
        if table % 10 == 0:
            crowd.play(0.02)
    crowd.play(5)


def crowded() -> Iterator[str]:
    seconds = 60
    with parlour() as server, closing(Crowd(server.port, pace=1)) as crowd:
        gather(crowd, tables=2500, people=4)
        before = server.cpu_seconds()
        tally = crowd.play(seconds)
        yield (
            f"10,000 connections: {tally.moves / seconds:,.0f} moves a second, acknowledged in"
            f" {spread(tally.acknowledged)}; {server.megabytes():.0f} MB,"
            f" {(server.cpu_seconds() - before) / seconds:.0%} of a core"
        )


def house() -> Iterator[str]:
    seconds, pace = 60, 3
    with parlour(house=True) as server, closing(Crowd(server.port, pace)) as crowd:
        gather(crowd, tables=1000, people=1)
        (child,) = server.process.children()
        processes = [server, Running(child, 0)]
        before = [process.cpu_seconds() for process in processes]
        tally = crowd.play(seconds)
        shares = [
            (p.cpu_seconds() - then) / seconds for p, then in zip(processes, before, strict=True)
        ]
        memory = sum(Running(p, 0).megabytes() for p in server.process.children(recursive=True))
        yield (
            f"1,000 people, each with three tyros and a move every {pace} s:"
            f" their turn comes round in {spread(tally.prompted)}; the server uses {shares[0]:.0%}"
            f" of a core, and the house {shares[1]:.0%} and {memory:.0f} MB"
        )


def _misbehave(port: int) -> None:
    """One client floods, one never reads, and one stops in the middle of a line."""
    flooder, deaf, slow = (socket.create_connection(("127.0.0.1", port)) for _ in range(3))
    slow.sendall(b"{")

    def pour(sock: socket.socket, line: bytes) -> None:
        with suppress(OSError):
            while True:
                sock.sendall(line * 1000)

    for sock, line in ((flooder, b'{"type":"who"}\n'), (deaf, b'{"type":"games"}\n')):
        threading.Thread(target=pour, args=(sock, line), daemon=True).start()
    with suppress(OSError):
        while flooder.recv(2**20):
            pass


def neighbours() -> Iterator[str]:
    with parlour() as server, closing(Crowd(server.port, pace=0.1)) as crowd:
        gather(crowd, tables=20, people=4)
        yield f"20 tables in peace: {spread(crowd.play(10).acknowledged)}"
        others = multiprocessing.Process(target=_misbehave, args=[server.port], daemon=True)
        others.start()
        times = crowd.play(10).acknowledged
        yield f"beside a flood, a deaf client and a stalled one: {spread(times)}"
        others.terminate()
