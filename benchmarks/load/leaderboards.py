"""What `leaderboard`, `stats` and the start cost with a million results and 100,000 players.

    python -m benchmarks.load.leaderboards FOLDER [--rebuild]

The folder is filled first, which takes a few minutes, and goes on from where an earlier run ended.
Every player is on the one board, and one of them has met all the others. Then a real server is
timed from a client.
"""

import argparse
import socket
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, BinaryIO

import orjson

from benchmarks.load.servers import parlour
from parlour_engine.game_results import GameResult, Placing
from parlour_engine.store import Store

PLAYERS, RESULTS, RATED = 100_000, 1_000_000, 200_000
TOKEN = "the last player"


def fill(store: Store) -> None:
    done, now = store.results.latest(), time.time()
    for number in range(0 if done else PLAYERS):
        store.players.add(f"p{number}", now)
    first, luck = store.players.named("p0"), Random(done)
    assert first
    ids = range(first.id, first.id + PLAYERS)
    for number in range(done, RESULTS):
        pair = [ids[0], ids[number + 1]] if number + 1 < PLAYERS else luck.sample(ids, 2)
        luck.shuffle(pair)
        placings = [Placing(id, None, rank, 0, rank == 1, False) for rank, id in enumerate(pair, 1)]
        rated = number < RATED
        result = GameResult(
            str(number), "cribbage", 1, now, False, rated, False, True, False, placings
        )
        store.results.add(result)
        if rated:
            store.ratings.apply(result)
        if number % 10_000 == 0:
            store.commit()
    [last] = store.ratings.page("cribbage", PLAYERS - 1, 1)
    store.players.use_token(ids[int(last.name[1:])], TOKEN, most=1)
    store.commit()


def rebuild(store: Store) -> None:
    """Times each piece, and checks that the board comes out the same."""
    before, pieces = store.ratings.page("cribbage", 0, PLAYERS), []
    store.ratings.start_rebuild()
    while store.ratings.may_need_rebuilding:
        start = time.process_time()
        store.ratings.rebuild_some()
        pieces.append(time.process_time() - start)
        if len(pieces) % 100 == 0:
            store.commit()
    store.commit()
    assert store.ratings.page("cribbage", 0, PLAYERS) == before
    print(
        f"a rebuild of {RATED:,} rated results: {sum(pieces):.0f} s of CPU, in pieces of "
        f"{1000 * median(pieces):.1f} ms, and {1000 * max(pieces):.1f} ms at most"
    )


def milliseconds(stream: BinaryIO, **request: Any) -> float:
    start = time.perf_counter()
    stream.write(orjson.dumps(request) + b"\n")
    stream.flush()
    reply = stream.readline()
    elapsed = time.perf_counter() - start
    assert orjson.loads(reply)["type"] == "ok", reply
    return 1000 * elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rebuild", action="store_true", help="also time a rebuild of the ratings")
    args = parser.parse_args()
    with closing(Store(args.folder)) as store:
        fill(store)
        if args.rebuild:
            rebuild(store)
    board = {"type": "leaderboard", "game": "cribbage"}
    requests: dict[str, dict[str, Any]] = {
        "the first page, for the player in last place": board,
        "the middle page": board | {"start": PLAYERS // 2},
        "the last page": board | {"start": PLAYERS - 100},
        "stats of the player who has met everybody": {"type": "stats", "name": "p0"},
    }
    with (
        parlour(data=args.folder) as server,
        socket.create_connection(("127.0.0.1", server.port)) as sock,
    ):
        print(f"the start: {server.seconds_to_listen:.2f} s")
        stream: Any = sock.makefile("rwb")
        stream.readline()
        milliseconds(stream, type="login", token=TOKEN)
        for name, request in requests.items():
            times = [milliseconds(stream, **request) for _ in range(100)]
            print(f"{name}: {median(times):.1f} ms, and {max(times):.1f} ms at most")


if __name__ == "__main__":
    main()
