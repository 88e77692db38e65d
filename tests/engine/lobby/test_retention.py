"""The optional limit on how long a finished game is kept."""

import shutil
import time
from pathlib import Path

from parlour_engine.config import DAY
from tests.lobbies import Parlour


def finish_a_game(guest):
    table = guest.create("chessguess")
    guest.move()
    guest.ok("resign", table=table)
    guest.prompts.clear()
    return table


def finished(guest):
    return [each["table"] for each in guest.ok("tables", state="finished")["tables"]]


def test_by_default_a_finished_game_is_kept_for_ever(parlour):
    ann = parlour.connect()
    table = finish_a_game(ann)
    parlour.wait(10_000 * DAY)
    assert finished(ann) == [table]


def test_a_game_is_deleted_whole_once_it_has_been_over_for_long_enough(tmp_path):
    parlour = Parlour(tmp_path, finished_game_seconds=DAY)
    ann = parlour.connect(name="ann", password="x")
    old, running = finish_a_game(ann), ann.create("chessguess")
    parlour.wait(DAY - 100)
    recent = finish_a_game(ann)
    assert finished(ann) == [recent, old]
    parlour.wait(200)
    for _ in ("before a restart", "after it"):
        assert finished(ann) == [recent]
        codes = {ann.refused(type, table=old) for type in ("view", "watch", "record", "again")}
        assert codes == {"unknown_table"}
        assert list(parlour.store.logs.read(old)) == []
        assert ann.ok("view", table=running)["waiting"] == [0]
        assert ann.ok("stats")["stats"]["chessguess"]["played"] == 2
        parlour.restart()
        ann = parlour.connect(name="ann", password="x")
    assert parlour.store._database.value("SELECT count(*) FROM members") == 2


def test_games_are_deleted_a_few_in_each_round(tmp_path):
    parlour = Parlour(tmp_path, finished_game_seconds=DAY)
    ann = parlour.connect()
    left = [len([finish_a_game(ann) for _ in range(12)])]
    parlour.now += DAY
    while parlour.lobby.next_tick <= parlour.now:
        parlour.deliver(parlour.lobby.tick(parlour.now))
        left.append(len(finished(ann)))
        assert left[-2] - left[-1] <= 4
    assert left[-1] == 0


def test_the_games_of_an_older_format_are_counted_from_the_upgrade(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "store/formats/2.db", tmp_path / "parlour.db")
    tables = Parlour(tmp_path).store.tables
    assert tables.oldest_finished(time.time() - DAY) is None
    assert tables.details(tables.oldest_finished(time.time())).outcome
