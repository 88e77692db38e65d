"""What time does to the server: a long history on disk, and ten minutes of coming and going."""

import random
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import attrs

from benchmarks.load.random_players import Crowd
from benchmarks.load.servers import parlour, scratch_folder
from parlour.installed_games import installed_games
from parlour_engine.running_game import GameConfig, RunningGame
from parlour_engine.store import Store
from parlour_engine.table_details import Seat, TableDetails
from parlour_protocol.records import Entry

FINISHED, UNFINISHED = 100_000, 10_000


def _fill(folder: Path) -> None:
    """One whole game of hearts, stored again and again under new ids, each with its own player."""
    terms, luck, log = GameConfig("hearts", 4, "history"), random.Random(0), []
    table = RunningGame("", installed_games(), terms)
    while table.turns:
        seat = min(table.turns)
        log.append(Entry("act", seat, luck.choice(table.game.legal(seat))))
        table.enter(log[-1])
    now, tyro = time.time(), Seat(2, "tyro", house=True, invited=True)
    with closing(Store(folder)) as store:
        for number in range(FINISHED + UNFINISHED):
            player = store.players.add(f"p{number}", now)
            seats = [Seat(player.id, player.name), tyro, tyro, tyro]
            details = TableDetails(
                f"t{number}", terms, table.game.version, player.id, player.name, seats
            )
            finished = number < FINISHED
            store.tables.save(
                attrs.evolve(details, outcome=table.outcome if finished else None), now
            )
            for entry in log if finished else log[: len(log) // 2]:
                store.logs.append(details.id, entry)
            if store.logs.needs_compacting:
                store.logs.compact(store.logs.uncompacted(), now)
                store.commit()
        store.commit()


def history() -> Iterator[str]:
    with scratch_folder() as folder:
        for name in (
            "an empty store",
            f"{FINISHED:,} finished and {UNFINISHED:,} unfinished games",
        ):
            with parlour(house=True, data=folder) as server:
                size = sum(file.stat().st_size for file in folder.iterdir()) / 1e6
                yield (
                    f"{name} ({size:.0f} MB on disk): listening after"
                    f" {server.seconds_to_listen:.2f} s, in {server.megabytes():.0f} MB"
                )
            if name == "an empty store":
                _fill(folder)


def soak() -> Iterator[str]:
    """200 tables play. Ten times a second, the oldest is left in mid-game and a new one starts."""
    with parlour() as server, closing(Crowd(server.port, pace=0.1, hands=1)) as crowd:
        for minute in range(1, 11):
            for _ in range(600):
                crowd.add_table()
                if len(crowd.tables) > 200:
                    crowd.drop_table()
                crowd.play(0.1)
            files = server.process.num_fds()
            yield f"minute {minute}: {server.megabytes():.1f} MB, {files} open files"
