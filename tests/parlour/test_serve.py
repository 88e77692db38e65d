"""`parlour serve` and `parlour backup`, as an operator meets them."""

import json
import re
import resource
import socket
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.servers import JsonClient, ServerProcess, run_parlour


def complaint(*arguments):
    done = run_parlour(*arguments)
    assert (done.returncode != 0, done.stdout) == (True, "")
    (line,) = done.stderr.splitlines()
    return line


def test_a_port_in_use_gets_one_clear_line(server, tmp_path):
    assert complaint("serve", "--port", server.port, "--data", tmp_path) == (
        f"parlour: cannot listen on {server.address}: the port is in use."
        " Choose another with --port."
    )


def test_a_second_server_on_one_folder_is_refused(server):
    assert "another server is using" in complaint("serve", "--port", 0, "--data", server.data)
    server.client().ok("login")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--prot", "1"], "--prot"),
        (["--port", "many"], "many"),
        (["--port", "70000"], "`--port` must be from 0 to 65,535"),
        (["--config", "absent.toml"], "cannot read absent.toml"),
        (["--port", "0", "--data", __file__], "it is a file"),
    ],
)
def test_a_bad_flag_gets_one_clear_line(flags, cause):
    assert cause in complaint("serve", *flags)


def test_both_loopback_addresses_share_the_port_that_was_picked(server):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    JsonClient(socket.create_connection(("::1", server.port))).ok("ping")


def test_too_few_open_files_are_reported_and_running_out_of_them_is_survived(tmp_path):
    def allow_few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (30, 40))

    with ServerProcess(tmp_path, "--no-bots", preexec_fn=allow_few_files) as server:
        assert re.search("open-file limit is too low.* limit=40", server.log.read_text())
        first, crowd = server.client(), [server.connect() for _ in range(40)]
        first.ok("create", game="pairs")
        for sock in crowd:
            sock.close()
        server.client().ok("ping")


def test_a_log_that_cannot_be_written_does_not_stop_the_server(tmp_path):
    (tmp_path / "log").symlink_to("/dev/full")
    with ServerProcess(tmp_path, "--no-bots") as server:
        server.client().ok("ping")
    assert server.process.returncode == 0


def test_metrics_and_json_logs_show_the_work_done(tmp_path):
    config = 'log_format = "json"\n[metrics]\nport = 0\n'
    with ServerProcess(tmp_path, "--no-bots", config=config) as server:
        client = server.client()
        client.ok("create", game="pairs")
        client.ask("watch", table="none")
        entries = [json.loads(line) for line in server.log.read_text().splitlines()]
        (port,) = (entry["port"] for entry in entries if entry["event"] == "serving metrics")
        page = build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/metrics").read()
        client.close()
    assert set(page.decode().splitlines()) >= {
        "parlour_connections 1.0",
        "parlour_tables_awake 1.0",
        'parlour_requests_total{type="create"} 1.0',
        'parlour_errors_total{code="unknown_table"} 1.0',
        'parlour_errors_total{code="internal"} 0.0',
        'parlour_requests_total{type="act"} 0.0',
    }


def test_a_backup_of_a_running_server_restores_to_the_same_prompt(server, tmp_path):
    client = server.client()
    token = client.ok("login")["token"]
    client.ok("create", game="chessguess")
    client.act(client.until("prompt"))
    (tmp_path / "data").mkdir()
    assert (
        run_parlour("backup", tmp_path / "data/parlour.db", "--data", server.data).returncode == 0
    )
    with ServerProcess(tmp_path, "--no-bots") as restored:
        assert restored.client(token=token).until("prompt") == client.until("prompt")


def test_a_backup_says_when_there_is_nothing_to_copy(tmp_path):
    assert "nothing to back up" in complaint("backup", tmp_path / "copy", "--data", tmp_path)
