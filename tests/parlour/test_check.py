import socket
import subprocess
import sys
import threading
from xml.etree import ElementTree

import pytest

from parlour.cli import app
from parlour.failure import Failure
from tests.clients.conformance.faults import FAULTS
from tests.clients.conformance.proxy import Proxy
from tests.clients.conformance.test_client_suite import SAMPLE
from tests.servers import PARLOUR, PATIENCE, run_parlour


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as sock:
        yield sock


def address_of(sock):
    return f"127.0.0.1:{sock.getsockname()[1]}"


def refusal(*arguments):
    with pytest.raises(Failure) as caught:
        app(["check", *map(str, arguments)])
    return str(caught.value)


def test_chosen_checks_are_reported_and_written_as_junit(server, tmp_path):
    only = ["--only", "Resuming, 3.11", "--only", "1.1"]
    done = run_parlour("check", "server", server.address, *only, "--junit", tmp_path / "out.xml")
    assert done.returncode == 0
    assert done.stdout.startswith("connection\n  ok    1.1   the server says hello once\n")
    assert done.stdout.endswith(": 8 passed, 1 skipped, 0 failed.\n")
    root = ElementTree.parse(tmp_path / "out.xml").getroot()
    assert [root.get(total) for total in ("tests", "skipped", "failures")] == ["9", "1", "0"]
    assert root.find(".//skipped").get("message") == "The house is up."


def test_a_failure_shows_the_sentence_and_the_lines(server, tmp_path):
    with Proxy(server.port, FAULTS["ids_become_numbers"][1]) as proxy:
        arguments = f"127.0.0.1:{proxy.port}", "--only", "2.1", "--junit", tmp_path / "out.xml"
        done = run_parlour("check", "server", *arguments)
    assert done.returncode == 1
    failure = ElementTree.parse(tmp_path / "out.xml").find(".//failure").text
    for report in (done.stdout, failure):
        assert 'docs/protocol.md: "Each request gets exactly one reply' in report
        assert '#1 sent: {"type":"ping","id":"7"}' in report
        assert 'expected: {"type":"ok","id":"7"}' in report
        assert 'but got: {"type":"ok","id":7}' in report


def test_a_servers_escape_sequences_never_reach_the_terminal(server):
    with Proxy(server.port, FAULTS["escapes_reach_a_terminal"][1]) as proxy:
        done = run_parlour("check", "server", f"127.0.0.1:{proxy.port}", "--only", "14.7")
    assert r"\x1b[2J" in done.stdout
    assert "\x1b" not in done.stdout


def test_when_nothing_listens_one_line_says_so():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = address_of(unused)
        line = refusal("server", address)
    assert line == f"Cannot connect: Connection refused. Is a server running at {address}?"


def test_another_kind_of_server_is_told_apart(listener):
    def greet():
        with listener.accept()[0] as connection:
            connection.sendall(b"220 mail ready\r\n")

    threading.Thread(target=greet, daemon=True).start()
    assert "is not a Parlour server: it says '220 mail" in refusal("server", address_of(listener))


def test_an_unknown_check_is_refused_with_the_choices(listener):
    assert "no check '1.99': give a number such as 1.2, or connection, " in refusal(
        "server", address_of(listener), "--only", "1.99"
    )


def test_a_clients_command_is_told_the_port():
    done = run_parlour("check", "client", "--only", "1.1,1.3", "--", *SAMPLE, "{port}")
    assert done.returncode == 0
    assert done.stdout.endswith(": 2 passed, 0 skipped, 0 failed.\n")


def test_a_client_that_never_connects_is_reported():
    line = refusal("client", "--port", 0, f"'{sys.executable}' -c 'raise SystemExit(3)'")
    assert line.endswith("and exited with status 3.")


def test_a_missing_program_or_a_busy_port_is_named(listener):
    assert "Cannot run 'no-such-program'" in refusal("client", "--port", 0, "no-such-program")
    assert "Address already in use" in refusal("client", "--port", listener.getsockname()[1])


def test_a_terminated_check_leaves_no_client_behind():
    sleeper = "import sys, time; print('up', flush=True); time.sleep(600)"
    command = [*PARLOUR, "check", "client", "--port", "0", "--", sys.executable, "-c", sleeper]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as check:
        assert check.stderr.readline().strip() == b"up"
        check.terminate()
        # The client holds this pipe too, so its end shows that both have gone.
        assert check.communicate(timeout=PATIENCE)[1] == b""
