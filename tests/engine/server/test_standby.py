"""Real servers on one real PostgreSQL, which are killed, frozen and cut off from it."""

import signal
import subprocess
import time
from contextlib import closing

import pytest

from parlour_engine.store.postgres import DatabaseUrl
from parlour_engine.store.postgres.lease import take_lease
from tests.postgres import PASSWORD, Postgres, open_database, programs, run, shared_postgres
from tests.servers import PATIENCE, ServerProcess, run_parlour


def start(folder, url, **more):
    return ServerProcess(folder, "--no-bots", "--database", url, **more)


def play_three_moves(server):
    """Returns Ann's connection, her token, and her open prompt."""
    ann = server.client()
    token = ann.ok("login", name="Ann")["token"]
    ann.ok("create", game="chessguess")
    for _ in range(3):
        ann.act(ann.until("prompt"))
    return ann, token, ann.until("prompt")


def test_a_standby_carries_on_at_the_same_turn_when_the_server_is_killed(tmp_path):
    url = shared_postgres().new_url()
    with start(tmp_path / "a", url) as first, start(tmp_path / "b", url, standby=True) as second:
        _, token, prompt = play_three_moves(first)
        first.process.kill()
        second.await_listening()
        assert second.client(token=token).until("prompt") == prompt


@pytest.mark.slow
def test_a_server_that_was_frozen_acknowledges_nothing_more_and_stands_by(tmp_path):
    url, lease = shared_postgres().new_url(), "lease_seconds = 4"
    with (
        start(tmp_path / "a", url, config=lease) as first,
        start(tmp_path / "b", url, config=lease, standby=True) as second,
    ):
        ann, token, prompt = play_three_moves(first)
        first.process.send_signal(signal.SIGSTOP)
        try:
            ann.send("act", table=prompt["table"], turn=prompt["turn"], action=prompt["legal"][0])
            second.await_listening()
        finally:
            first.process.send_signal(signal.SIGCONT)
        with pytest.raises((EOFError, ConnectionError)):
            ann.read()
        assert first.read_line() == "standing by"
        assert second.client(token=token).until("prompt") == prompt


@pytest.mark.slow
@pytest.mark.parametrize("hears_the_signal_first", [True, False])
def test_a_server_that_loses_its_lease_as_it_is_told_to_stop_stops(
    tmp_path, hears_the_signal_first
):
    url = shared_postgres().new_url()
    with start(tmp_path, url) as server:
        ann = server.client(name="Ann")
        if hears_the_signal_first:
            server.process.terminate()
            ann.until("bye")  # It now waits for her to hang up.
        server.process.send_signal(signal.SIGSTOP)
        run(url, "UPDATE lease SET epoch = epoch + 1")
        time.sleep(1)  # Its next renewal falls due.
        if not hears_the_signal_first:
            server.process.terminate()
        server.process.send_signal(signal.SIGCONT)
        assert server.read_line() == ""
        assert server.process.wait(PATIENCE) == 0
    assert "Traceback" not in server.log.read_text()


def test_a_standby_takes_no_lock_that_it_could_freeze_with():
    url = shared_postgres().new_url()
    with closing(open_database(url)), closing(DatabaseUrl(url).connect()) as standby:
        [(before,)] = run(url, "SELECT xmax::text FROM lease")
        assert take_lease(standby, 6) is None
        assert run(url, "SELECT xmax::text FROM lease") == [(before,)]


@pytest.mark.slow
def test_a_backup_that_is_restored_beside_a_running_server_leaves_it_alone():
    server = shared_postgres().url.removesuffix("postgres")
    for name in "live", "restored":
        run(f"{server}postgres", f"CREATE DATABASE {name}")
    with closing(open_database(f"{server}live", seconds=4)) as live:
        dump = subprocess.check_output([programs() / "pg_dump", f"{server}live"])
        restore = [programs() / "psql", f"{server}restored"]
        subprocess.run(restore, input=dump, check=True, capture_output=True)
        open_database(f"{server}restored").close()
        live.commit()


@pytest.mark.slow
def test_a_server_outlasts_its_database_and_never_logs_the_password(tmp_path):
    config = "[metrics]\nport = 0"
    with closing(Postgres()) as postgres, start(tmp_path, postgres.url, config=config) as server:
        ann, token, prompt = play_three_moves(server)
        postgres.crash()
        with pytest.raises((EOFError, ConnectionError)):
            ann.act(prompt)
        assert server.read_line() == "standing by"
        postgres.start()
        server.await_listening()
        assert server.client(token=token).until("prompt") == prompt
        assert "Ann" in run_parlour("admin", "players", "--data", server.data).stdout
    assert server.process.returncode == 0
    assert "stopped serving" in server.log.read_text()
    assert PASSWORD not in server.log.read_text()
