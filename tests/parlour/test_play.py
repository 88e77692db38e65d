"""`parlour play` with no server named: the private server, and the choice of client."""

import socket

import psutil
import pytest

from tests.servers import all_end, is_alive, run_parlour
from tests.terminals import ENTER, Terminal, own_folders


@pytest.fixture
def nowhere():
    """An address at which nothing listens, and nothing else can begin to."""
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{unused.getsockname()[1]}"


def server_and_house(home):
    running = psutil.process_iter(["cmdline"])
    servers = [each for each in running if f"{home}/data" in " ".join(each.info["cmdline"] or ())]
    return [process for server in servers for process in (server, *server.children())]


def test_the_private_server_is_shared_keeps_games_and_stops_with_its_last_client(tmp_path, nowhere):
    with Terminal(tmp_path, "pairs", PARLOUR_SERVER=nowhere) as first:
        table = first.sees(r"(?s)Pairs, table (\w+).*Take two")[1]
        started = server_and_house(tmp_path)
        assert len(started) > 1
        piped = own_folders(tmp_path, PARLOUR_SERVER=nowhere)
        assert table in run_parlour("play", input="tables\n", env=piped).stdout
        assert all(map(is_alive, started))
        first.process.kill()
    assert all_end(started)

    with Terminal(tmp_path, PARLOUR_SERVER=nowhere) as second:
        second.sees(f"(?s)on your private server.*Resume +Pairs at table {table}")
        second.press(ENTER).sees("Take two")
        assert second.press("\x1bq").exit_status() == 0
        assert not server_and_house(tmp_path)


def test_a_server_at_the_default_address_is_used_and_a_pipe_gets_lines(tmp_path, server):
    environment = own_folders(tmp_path, PARLOUR_SERVER=server.address)
    done = run_parlour("play", "pairs", input="resign\n", env=environment)
    assert (done.returncode, "\nGame over" in done.stdout) == (0, True)
    assert not (tmp_path / "data").exists()


def test_a_private_server_that_cannot_start_says_why(tmp_path, nowhere):
    folder = tmp_path / "data" / "parlour" / "private"
    folder.mkdir(parents=True)
    (folder / "parlour.db").write_text("This is no database. " * 100)
    done = run_parlour("play", input="", env=own_folders(tmp_path, PARLOUR_SERVER=nowhere))
    assert done.returncode == 1
    assert done.stderr.startswith(f"parlour: The private server did not start: {folder}/parlour.db")


def test_a_named_server_that_is_not_there_gets_one_line_and_no_screen(tmp_path, nowhere):
    with Terminal(tmp_path, "--server", nowhere) as terminal:
        assert terminal.exit_status() == 1
    assert (
        terminal.output == f"parlour: Cannot connect to {nowhere}: connection refused.\r\n".encode()
    )
