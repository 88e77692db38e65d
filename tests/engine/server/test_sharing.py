"""The loop's time, its memory, its threads and its files are shared fairly between clients."""

import gc
import json
import resource
import socket
from contextlib import closing
from functools import partial
from itertools import count
from types import SimpleNamespace

import pytest
import trio

from benchmarks.load.request_samples import json_samples, text_samples
from parlour_engine.config import Limits
from parlour_engine.lobby.session import BlockingJob
from parlour_engine.server import dispatcher
from parlour_engine.server.blocking_jobs import BlockingJobs
from parlour_engine.server.connection_states import OPEN
from parlour_engine.server.loop import ServerLoop
from parlour_protocol.requests import REQUESTS
from tests.games import REGISTRY
from tests.servers import ServerProcess
from tests.stores import open_store

PING = b'{"type":"ping"}\n'


class Rounds:
    """The server's loop, with the test in charge of when each round is run."""

    def __init__(self, store, nursery, **limits):
        self.loop = ServerLoop(store, REGISTRY, Limits(**limits), 0, nursery)
        self.clients = []

    def connect(self, address="127.0.0.1"):
        client, other_end = socket.socketpair()
        for sock in (client, other_end):
            sock.setblocking(False)
        session = self.loop.lobby.open_session(address, is_local=address == "127.0.0.1")
        self.loop.listener._admit(other_end, session, True, self.loop.now())
        self.clients.append(client)
        self.run()
        return client

    def run(self):
        loop = self.loop
        loop._work(loop._selector.select(0), loop.now())
        loop._commit()
        loop._send(loop.now())

    def finish(self, client, data):
        """Sends the data, hangs up, and returns all that the server said."""
        client.sendall(data)
        client.shutdown(socket.SHUT_WR)
        said = b""
        while self.loop.connections.by_session:
            self.run()
            said += read(client)
        client.close()
        return said


def read(client):
    try:
        return client.recv(2**20)
    except BlockingIOError:
        return b""


@pytest.fixture
async def new_rounds(tmp_path, mock_clock):
    with closing(open_store(tmp_path)) as store:
        async with trio.open_nursery() as nursery:
            yield partial(Rounds, store, nursery)
            nursery.cancel_scope.cancel()


def test_the_benchmark_has_samples_of_every_request():
    assert {name.partition(".")[0] for name, _, _ in json_samples("k3f9")} == REQUESTS.keys()


async def test_no_line_fails_or_leaves_garbage_that_only_a_collection_would_free(new_rounds):
    rounds = new_rounds()
    lines = {
        (name, size): line for name, size, line in json_samples("none") if b"passw" not in line
    }
    in_json = b"".join([*(line for line in lines.values() if len(line) < 999), b"{no\n{}\n"])
    in_json = in_json.replace(b'"quit"', b'"snap"')
    typed = {name: line for name, size, line in text_samples() if size == "usual"}
    in_text = b"".join(line for name, line in typed.items() if name not in ("quit", "login"))

    def converse():
        for data in (in_json, b"pairs\na b\n" + in_text):
            assert b"went wrong" not in rounds.finish(rounds.connect(), data)

    converse()
    gc.collect()
    gc.disable()
    try:
        converse()
        assert gc.collect() == 0
    finally:
        gc.enable()


@pytest.mark.parametrize("address", ["127.0.0.1", "192.0.2.1"])
async def test_more_connections_that_flood_get_no_more_of_a_round(new_rounds, monkeypatch, address):
    rounds = new_rounds()
    flooders, bystander = [rounds.connect(address) for _ in range(30)], rounds.connect()
    # Each request seems to take a tenth of a millisecond.
    requests = rounds.loop.dispatcher.requests
    monkeypatch.setattr(dispatcher, "perf_counter", lambda: requests.total() / 10_000)
    for flooder in flooders:
        flooder.sendall(PING * 1000)
    rounds.run()
    for client in (*flooders, bystander):
        read(client)
    for _ in range(7):
        before = requests.total()
        bystander.sendall(PING)
        rounds.run()
        assert read(bystander) == b'{"type":"ok"}\n'
        assert requests.total() - before < 130
    assert all(map(read, flooders)), "each of them still gets its turn"


async def test_over_the_total_limit_on_output_those_furthest_behind_go_first(new_rounds):
    rounds = new_rounds(total_output_bytes=1_000_000)
    for _ in range(4):
        rounds.connect()
    connections = rounds.loop.connections
    everybody = list(connections.by_session.values())
    for connection, lines in zip(everybody, (4000, 14_000, 3000, 0), strict=True):
        connection.output += (b"x" * 99 + b"\n") * lines
        connections.to_flush[connection] = None
    rounds.run()
    assert [connection.state is OPEN for connection in everybody] == [True, False, True, True]
    assert everybody[1].output.endswith(b'"reason":"too_slow"}\n')
    for client in rounds.clients:
        client.close()
    rounds.run()
    assert connections.total_backlog == 0


async def test_a_silent_connection_gives_way_on_a_full_server_after_a_while(new_rounds, mock_clock):
    rounds = new_rounds(connections=2)
    talker, silent = rounds.connect(), rounds.connect()
    talker.sendall(PING)
    assert b'"full"' in read(rounds.connect())
    mock_clock.jump(6)
    assert b'"hello"' in read(rounds.connect())
    assert (b'"full"' in read(silent), b'"full"' in read(talker)) == (True, False)


async def test_a_silent_connection_that_has_hung_up_gives_way_at_once(new_rounds):
    rounds = new_rounds(connections=1)
    rounds.connect().close()
    assert b'"hello"' in read(rounds.connect())


def test_short_of_files_the_server_keeps_some_back_and_answers_everybody(tmp_path):
    few_files = partial(resource.setrlimit, resource.RLIMIT_NOFILE, (128, 128))
    with ServerProcess(tmp_path, "--no-bots", preexec_fn=few_files) as server:
        talkers = [server.client(name=f"p{number}") for number in range(64)]
        turned_away = [server.connect() for _ in range(100)]
        for sock in turned_away:
            assert json.loads(sock.makefile().readline()) == {"type": "bye", "reason": "full"}
        assert all(talker.ok("ping") for talker in talkers)
    assert "cannot accept" not in server.log.read_text()


@pytest.mark.parametrize(
    ("address", "kind"), [("192.0.2.2", ""), ("192.0.2.1", "ann"), ("192.0.2.1", "")]
)
async def test_a_login_does_not_wait_behind_a_burst_of_others(nursery, address, kind):
    started, order, all_done = count(), {}, trio.Event()

    def done(connection, outcome):
        order[connection.name] = outcome()
        if len(order) == 51:
            all_done.set()

    def waiting(name, address, kind):
        job = BlockingJob(started.__next__, None, kind)
        return SimpleNamespace(
            name=name, state=OPEN, session=SimpleNamespace(address=address, job=job)
        )

    jobs = BlockingJobs(nursery, done)
    for number in range(50):
        jobs.add(waiting(number, "192.0.2.1", ""))
    jobs.add(waiting("ann", address, kind))
    await all_done.wait()
    # Two threads race to start, so this bounds when it was taken and not the exact order.
    assert order["ann"] < 25
