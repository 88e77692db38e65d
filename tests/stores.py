"""Opens a store in SQLite or, if PARLOUR_TEST_STORE is `postgres`, in PostgreSQL."""

import os

import pytest

from parlour_engine.store import Store

ON_POSTGRES = os.environ.get("PARLOUR_TEST_STORE") == "postgres"
sqlite_only = pytest.mark.skipif(ON_POSTGRES, reason="It is about SQLite's own file or disk.")


def open_store(folder, free_bytes=0):
    if ON_POSTGRES:
        return _open_in_postgres(folder)
    store = Store(folder, free_bytes)
    # Nothing here outlives the test, so a commit need not wait for the disk.
    store._database.rows("PRAGMA synchronous = OFF")
    return store


def _open_in_postgres(folder):
    """A database that the test has put in the folder is imported, in place of what was there."""
    from parlour_engine.store.postgres import DatabaseUrl, import_folder
    from tests.postgres import open_database, url_for

    if (folder / "parlour.db").exists():
        url_for.cache_clear()
        import_folder(folder, DatabaseUrl(url_for(folder)))
        (folder / "parlour.db").unlink()
    return Store(open_database(url_for(folder)))


def writes_so_far(store):
    """Something that changes with every write."""
    return all_rows(store) if ON_POSTGRES else store._database._connection.total_changes


def all_rows(store):
    """By table, in no order that could depend on how they were written."""
    database = store._database
    names = database.column(
        "SELECT tablename FROM pg_tables WHERE schemaname = current_schema AND tablename != 'lease'"
        if ON_POSTGRES
        else "SELECT name FROM sqlite_master WHERE type = 'table'"
    )
    return {name: sorted(database.rows(f"SELECT * FROM {name}"), key=repr) for name in names}
