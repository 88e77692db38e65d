import random
import sqlite3
from contextlib import closing
from copy import deepcopy

import pytest

from parlour_engine.store import Store, StoreError, back_up, migrations, move_logs
from parlour_protocol.records import Entry
from tests.lobbies import Parlour


@pytest.fixture
def database(tmp_path):
    """The file that a stopped server left, with one game in it."""
    parlour = Parlour(tmp_path / "data")
    ann = parlour.connect(name="ann", password="x")
    ann.create("chessguess")
    ann.move()
    parlour.store.close()
    return parlour.folder / "parlour.db"


def run(database, statement):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def overwrite(database, place, data):
    with database.open("r+b") as file:
        file.seek(place)
        file.write(data)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: run(file, "PRAGMA user_version = 99"), "written by a newer Parlour"),
        (lambda file: run(file, "PRAGMA application_id = 7"), "not a Parlour database"),
        (lambda file: run(file, "UPDATE journal SET entries = '[['"), "is damaged"),
        (lambda file: file.write_text("Dear diary," * 100), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:20_000]), "is damaged"),
        (lambda file: overwrite(file, 8192, b"\xff" * 4096), "is damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_and_left_untouched(database, spoil, cause):
    spoil(database)
    before = database.read_bytes()
    with pytest.raises(StoreError, match=cause):
        Store(database.parent)
    assert database.read_bytes() == before


def test_a_migration_runs_whole_or_not_at_all(database):
    released = list(migrations.MIGRATIONS)
    try:
        migrations.MIGRATIONS += ["CREATE TABLE extra (x);", "DELETE FROM players; nonsense;"]
        with pytest.raises(StoreError, match="It is as it was"):
            Store(database.parent)
        assert run(database, "SELECT name FROM sqlite_master WHERE name = 'extra'") == []
        migrations.MIGRATIONS.pop()
        with closing(Store(database.parent)) as store:
            assert store.players.named("ann")
        assert run(database, "PRAGMA user_version") == [(len(released) + 1,)]
    finally:
        migrations.MIGRATIONS[:] = released


def test_a_log_is_whole_across_compactions_and_restarts(tmp_path, monkeypatch):
    monkeypatch.setattr(move_logs, "_MOST_UNCOMPACTED", 7)
    parlour = Parlour(tmp_path)
    ann, moves = parlour.connect(name="ann", password="x"), []
    table = ann.create("chessguess")
    for move in range(40):
        moves.append(ann.prompts[0].legal[0])
        ann.move()
        parlour.deliver(parlour.lobby.tick(parlour.now))
        if move % 9 == 0:
            parlour.restart(tick=False)
            ann = parlour.connect(name="ann", password="x")
    assert [entry.action for entry in parlour.store.logs.read(table)] == moves
    assert len(run(tmp_path / "parlour.db", "SELECT * FROM journal")) < 7


@pytest.mark.parametrize("seed", range(3))
def test_compacting_only_some_tables_loses_and_repeats_nothing(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(move_logs, "_BATCHES_DELETED_AT_ONCE", 2)
    luck, store = random.Random(seed), Store(tmp_path)
    written, committed = {table: [] for table in "abcd"}, {table: [] for table in "abcd"}
    for number in range(300):
        table = luck.choice("abcd")
        match luck.choices(["move", "compact", "commit", "crash"], [8, 3, 4, 1])[0]:
            case "move":
                written[table].append(Entry("act", 0, str(number)))
                store.logs.append(table, written[table][-1])
            case "compact":
                store.logs.compact([table], now=0)
            case "commit":
                store.commit()
                committed = deepcopy(written)
            case "crash":
                store.close()
                store, written = Store(tmp_path), deepcopy(committed)
        assert {table: list(store.logs.read(table)) for table in written} == written
    store.close()


def test_too_many_recent_moves_are_compacted_a_few_tables_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(move_logs, "_MOST_UNCOMPACTED", 20)
    parlour = Parlour(tmp_path)
    ann = parlour.connect()
    tables = [ann.create("chessguess") for _ in range(20)]
    for _ in tables:
        ann.move()
    parlour.deliver(parlour.lobby.tick(parlour.now))
    assert parlour.store.logs.uncompacted() == tables[4:]


def test_the_data_is_for_its_owner_alone(database, tmp_path):
    back_up(database.parent, tmp_path / "copy")
    assert [path.stat().st_mode & 0o077 for path in (database, tmp_path / "copy")] == [0, 0]


def test_a_backup_replaces_an_earlier_one_and_nothing_else(database, tmp_path):
    (tmp_path / "essay").write_text("Mine.")
    for _ in "ab":
        back_up(database.parent, tmp_path / "copy")
    for target in (database, tmp_path / "essay", tmp_path, tmp_path / "absent/copy"):
        with pytest.raises(StoreError, match=target.name):
            back_up(database.parent, target)
    assert (tmp_path / "essay").read_text() == "Mine."
    assert run(tmp_path / "copy", "SELECT count(*) FROM tables") == [(1,)]
