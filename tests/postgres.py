"""A real PostgreSQL of the tests' own, on loopback."""

import atexit
import os
import shutil
import signal
import subprocess
import tempfile
import time
from functools import cache
from itertools import count
from pathlib import Path

import psycopg
import pytest

from parlour_engine.store.postgres import Candidate, DatabaseUrl
from tests.servers import PATIENCE, reserve_port

PASSWORD = "s3cret-of-the-database"
# PostgreSQL refuses to run as root.
AS_USER = {"user": "nobody", "cwd": "/"} if os.geteuid() == 0 else {}


def find_programs():
    """The folder of PostgreSQL's programs, or None. Debian keeps them off the PATH."""
    debians = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    found = shutil.which("initdb") or max(debians, default=None)
    return found and Path(found).resolve().parent


def programs():
    if found := find_programs():
        return found
    if os.environ.get("PARLOUR_REQUIRE_POSTGRES"):
        pytest.fail("PostgreSQL is required here, and is not installed.")
    pytest.skip("PostgreSQL is not installed.")


class Postgres:
    def __init__(self, durable=False):
        self._programs, self._durable, self._schemas = programs(), durable, count()
        self._reserved = reserve_port()
        self.port = self._reserved.getsockname()[1]
        self._folder = Path(tempfile.mkdtemp(prefix="parlour-postgres-"))
        (self._folder / "password").write_text(PASSWORD)
        if AS_USER:
            shutil.chown(self._folder, AS_USER["user"])
        flags = ["-U", "parlour", "-E", "UTF8", "--no-locale", "--no-sync", "-A", "password"]
        flags += ["--pwfile", self._folder / "password", self._folder / "data"]
        subprocess.run(
            [self._programs / "initdb", *flags], check=True, capture_output=True, **AS_USER
        )
        self.url = f"postgresql://parlour:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        self.start()

    def start(self):
        flags = ["-D", self._folder / "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        command = [self._programs / "postgres", *flags, *([] if self._durable else ["-F"])]
        with (self._folder / "log").open("a") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **AS_USER)
        deadline = time.monotonic() + PATIENCE
        while psycopg.pq.PGconn.ping(self.url.encode()) != psycopg.pq.Ping.OK:
            assert self.process.poll() is None, (self._folder / "log").read_text()
            assert time.monotonic() < deadline
            time.sleep(0.02)

    def crash(self):
        """It stops at once, with no checkpoint, and must recover from its log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(PATIENCE)

    def stop(self):
        """As `pg_ctl stop` does: it ends its sessions, and writes a checkpoint."""
        self.process.send_signal(signal.SIGINT)
        self.process.wait(PATIENCE)

    def close(self):
        self.crash()
        self._reserved.close()
        shutil.rmtree(self._folder)

    def new_url(self):
        """That of an empty schema, which is much quicker to make than a database."""
        schema = f"test{next(self._schemas)}"
        run(self.url, f"CREATE SCHEMA {schema}")
        return f"{self.url}?options=-csearch_path%3D{schema}"


def run(url, sql):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else None


@cache
def shared_postgres():
    postgres = Postgres()
    atexit.register(postgres.close)
    return postgres


@cache
def url_for(folder):
    """Stands for a data folder, when the suite is run on PostgreSQL."""
    return shared_postgres().new_url()


def open_database(url, seconds=PATIENCE):
    return Candidate(DatabaseUrl(url), seconds).wait_for_lease(lambda: None)
