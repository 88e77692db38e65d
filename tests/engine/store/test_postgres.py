"""What is particular to PostgreSQL. `make test-slow` runs the lobby's other tests on it too."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from parlour_engine.store import Store, StoreError
from parlour_engine.store.migrations import MIGRATIONS
from parlour_engine.store.postgres import DatabaseLost, DatabaseUrl, import_folder
from parlour_engine.store.postgres import migrations as postgres_migrations
from parlour_engine.store.postgres.lease import connected, take_lease
from parlour_engine.store.postgres.pipeline import Pipeline, StatementFailed
from parlour_protocol.records import Entry
from tests import stores
from tests.engine.store.test_formats import FORMATS, answers, answers_of, has_all_of
from tests.lobbies import Parlour
from tests.postgres import PASSWORD, open_database, run, shared_postgres, url_for
from tests.servers import run_parlour


@pytest.fixture(autouse=True)
def on_postgres(monkeypatch):
    monkeypatch.setattr(stores, "ON_POSTGRES", True)


@pytest.fixture
def url():
    return shared_postgres().new_url()


@pytest.fixture
def store(url):
    with closing(Store(open_database(url))) as store:
        yield store


def folder_of_format(folder, version):
    shutil.copy(FORMATS / f"{version}.db", folder / "parlour.db")
    return folder


def test_both_databases_have_the_same_format(store, url):
    assert max(postgres_migrations.MIGRATIONS) == len(MIGRATIONS)
    with closing(sqlite3.connect(":memory:")) as sqlite:
        sqlite.executescript(";".join(MIGRATIONS))
        theirs = sqlite.execute(
            "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c"
            " WHERE m.type = 'table' AND m.name != 'sqlite_sequence' ORDER BY m.name, cid"
        ).fetchall()
    assert theirs == run(
        url,
        "SELECT table_name::text, column_name::text FROM information_schema.columns"
        " WHERE table_schema = current_schema AND table_name != 'lease' AND column_name != 'rowid'"
        " ORDER BY table_name, ordinal_position",
    )


def test_a_folder_of_the_first_format_is_imported_whole(tmp_path):
    """On PostgreSQL, test_formats.py imports every format."""
    then = json.loads((FORMATS / "1.json").read_text())
    assert has_all_of(answers(FORMATS / "1.db", tmp_path, then["token"]), then["answers"])


@pytest.mark.parametrize("version", postgres_migrations.MIGRATIONS)
def test_a_database_of_a_released_format_opens_whole(tmp_path, version):
    """Each `N.sql` is what pg_dump wrote once `N.db` had been imported, less its comments."""
    run(url_for(tmp_path), (FORMATS / f"{version}.sql").read_text("utf-8"))
    then = json.loads((FORMATS / f"{version}.json").read_text())
    assert has_all_of(answers_of(Parlour(tmp_path), then["token"]), then["answers"])


def test_migrate_leaves_the_folder_as_it_was_and_fills_only_an_empty_database(tmp_path, url):
    before = (folder_of_format(tmp_path, 2) / "parlour.db").read_bytes()
    command = "migrate", "--data", tmp_path, "--database", url
    first, second = run_parlour(*command), run_parlour(*command)
    assert "rows were read back, and are the same" in first.stdout
    assert (second.returncode, "has players already" in second.stderr) == (1, True)
    assert (tmp_path / "parlour.db").read_bytes() == before


def test_an_import_that_does_not_verify_leaves_nothing(tmp_path, url, monkeypatch):
    formats = postgres_migrations.MIGRATIONS
    padded = formats[min(formats)].replace("name TEXT", "name CHAR(30)")
    monkeypatch.setitem(formats, min(formats), padded)
    with pytest.raises(StoreError, match="the table players differs"):
        import_folder(folder_of_format(tmp_path, 2), DatabaseUrl(url))
    assert run(url, "SELECT to_regclass('players')") == [(None,)]


def test_the_folder_of_a_running_server_is_not_imported(tmp_path, url):
    with closing(Store(tmp_path)), pytest.raises(StoreError, match="another server is using"):
        import_folder(tmp_path, DatabaseUrl(url))


def test_a_move_is_one_trip_to_the_database(tmp_path, monkeypatch):
    parlour, trips, run_once = Parlour(tmp_path), [], Pipeline.run
    ann = parlour.connect()
    ann.create("hearts", "me", "me", "me", "me")
    monkeypatch.setattr(Pipeline, "run", lambda *each: trips.append(1) or run_once(*each))
    for _ in range(60):
        ann.move()
    assert len(trips) == 60


def test_a_request_that_is_undone_or_a_read_that_fails_costs_no_other_write(store, url):
    store.players.add("kept", 0)
    store.keep_changes()
    store.players.add("undone", 0)
    with pytest.raises(StatementFailed, match="division by zero"):
        store._database.rows("SELECT 1 / ?", 0)
    store.undo_changes()
    assert store.tables.details("nul\0byte") is None
    store.commit()
    assert run(url, "SELECT name FROM players WHERE visited = 0") == [("kept",)]


def test_a_lease_is_taken_only_from_a_holder_that_is_late_or_gone(store, url):
    store.commit()
    with connected(DatabaseUrl(url)) as rival, closing(rival):
        assert take_lease(rival, 60) is None
        run(url, "UPDATE lease SET expires = now()")
        while (epoch := take_lease(rival, 60)) is None:
            pass  # The holder's connection is being closed.
    assert epoch == 2
    with pytest.raises(DatabaseLost):
        store.commit()


def test_a_commit_under_an_old_epoch_stores_nothing(store, url):
    store.players.add("late", 0)
    store.logs.append("k3f9", Entry("act", 0, "go"))
    run(url, "UPDATE lease SET epoch = epoch + 1")
    with pytest.raises(DatabaseLost, match="another server has taken over"):
        store.commit()
    assert run(url, "SELECT entries FROM journal UNION SELECT name FROM players WHERE id > 3") == []


def test_a_bug_in_the_middle_of_a_trip_cannot_lose_a_write_unnoticed(store, monkeypatch):
    store.players.note_visit(1, 0)
    store.keep_changes()
    with monkeypatch.context() as patch:
        patch.setattr(Pipeline, "_prepare", lambda *_: 1 / 0)
        with pytest.raises(DatabaseLost):
            store.players.named("tyro")
    with pytest.raises(DatabaseLost):
        store.commit()


def test_nothing_is_committed_once_the_database_has_been_too_slow(store, monkeypatch):
    store.commit()
    with monkeypatch.context() as patch:
        patch.setattr(store._database._pipeline, "_seconds", 0)
        with pytest.raises(DatabaseLost, match="no answer in 0 s"):
            store._database.rows("SELECT pg_sleep(1)")
    with pytest.raises(DatabaseLost):
        store.commit()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda url: url.replace(PASSWORD, f"{PASSWORD}x"), "password authentication failed"),
        (lambda url: url.replace(PASSWORD, f"x@{PASSWORD}"), "write @ as %40"),
        (lambda url: url.replace(PASSWORD, f"x/{PASSWORD}"), "write @ as %40"),
        (lambda url: url.replace(PASSWORD, f"%zz{PASSWORD}"), "write @ as %40"),
        (lambda url: url.replace("@", ""), "must look like"),
        (lambda url: url.replace("postgresql", "mysql"), "must look like"),
        (lambda url: url.replace("/postgres?", "/missing?"), '"missing" does not exist'),
        (lambda url: run(url, "UPDATE lease SET format = 99") or url, "a newer Parlour"),
    ],
)
def test_a_database_that_cannot_be_used_gets_one_line_with_no_password(store, url, spoil, cause):
    with pytest.raises(StoreError, match=cause) as raised:
        open_database(spoil(url))
    assert PASSWORD not in str(raised.value)
    assert "\n" not in str(raised.value)
