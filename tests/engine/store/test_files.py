import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from parlour_engine.store import Store, StoreError, back_up, files, migrations, move_logs
from parlour_protocol.requests import Act, Configure, GetRecord, Resign
from tests.lobbies import Parlour
from tests.stores import sqlite_only

pytestmark = sqlite_only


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


def test_a_backup_never_replaces_any_part_of_a_servers_data(database, tmp_path):
    other = Parlour(tmp_path / "other")
    other.connect(name="bob", password="x")
    for name in ("parlour.db", "parlour.db-wal", "parlour.db-shm", "lock"):
        with pytest.raises(StoreError, match="part of a server's data"):
            back_up(database.parent, other.folder / name)
    other.store.close()
    with pytest.raises(StoreError, match="part of a server's data"):
        back_up(database.parent, other.folder / "parlour.db")
    Parlour(other.folder).connect().ok("stats", name="bob")


def test_a_backup_is_on_disk_before_it_has_its_name_and_so_is_the_name(database, monkeypatch):
    copy, synced = database.with_name("copy"), []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, copy.exists())))
    back_up(database.parent, copy)
    assert synced == [(copy.stat().st_ino, False), (copy.parent.stat().st_ino, True)]


def test_a_backup_needs_no_vacuum_which_old_sqlite_cannot_do_into_a_file(database, monkeypatch):
    statements, connect = [], sqlite3.connect

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    back_up(database.parent, database.with_name("copy"))
    assert {statement.split()[0] for statement in statements} <= {"PRAGMA", "SELECT", "--"}


def damage(database, table):
    """Ruins a table's first page, as in a database that is too large to be checked at the start."""
    [(page,)] = run(database, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    overwrite(database, (page - 1) * 4096, b"\xff" * 4096)


@pytest.fixture
def unchecked(monkeypatch):
    monkeypatch.setattr(files, "_LARGEST_CHECKED_WHOLE", 0)


def test_a_damaged_database_never_replaces_a_sound_backup(database, unchecked):
    back_up(database.parent, copy := database.with_name("copy"))
    sound = copy.read_bytes()
    damage(database, "tokens")
    with pytest.raises(StoreError, match="cannot copy"):
        back_up(database.parent, copy)
    assert copy.read_bytes() == sound


@pytest.mark.parametrize("damaged", ["chapters", "finished"])
def test_a_damaged_page_fails_one_request_and_the_round_is_committed(tmp_path, unchecked, damaged):
    parlour = Parlour(tmp_path)
    ann = parlour.connect(name="ann", password="x")
    old, second, third = (ann.create("chessguess") for _ in range(3))
    ann.ok("resign", table=old)
    parlour.wait(60)
    parlour.store.close()
    damage(tmp_path / "parlour.db", damaged)
    parlour.restart()
    ann = parlour.connect(name="ann", password="x")
    prompt = ann.prompts[0]
    requests = [
        Configure({"speed": 7}),
        GetRecord(old) if damaged == "chapters" else Resign(third),
        Configure({"bell": True}),
        Act(second, prompt.turn, prompt.legal[0]),
    ]
    replies = [
        parlour.lobby.handle(ann.session, None, each, parlour.now)[0][1] for each in requests
    ]
    assert [getattr(reply.body, "code", None) for reply in replies] == [
        None,
        "internal",
        None,
        None,
    ]
    parlour.store.commit()
    parlour.restart()
    settings = parlour.connect(name="ann", password="x").ok("settings")["settings"]
    assert (settings["speed"], settings["bell"]) == (7, True)
    assert len(list(parlour.store.logs.read(second))) == 1


def test_a_sweep_that_meets_a_damaged_page_does_not_stop_the_server(database, unchecked):
    damage(database, "finished_by_age")
    parlour = Parlour(database.parent, finished_game_seconds=600)
    parlour.wait(60)
    assert parlour.connect(name="ann", password="x").prompts


def test_a_disk_that_fills_while_the_server_is_quiet_is_noticed_by_the_next_move(
    parlour, monkeypatch
):
    ann = parlour.connect()
    ann.create("chessguess")
    # The server's loop commits only when there is something to commit.
    parlour.lobby.tick(parlour.now + 60)
    parlour.lobby.tick(parlour.now + 60)
    assert not parlour.store.dirty
    full = shutil.disk_usage(parlour.folder)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    assert ann.move().code == "unavailable"
