"""The server's loop in this process, where the test holds the clock and the disk."""

import json

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from parlour_engine.server import listener
from parlour_engine.server.open_connections import FLUSH_SECONDS, LINGER_SECONDS
from parlour_protocol.text.translator import Translator
from tests.loops import running_loop


@pytest.fixture
async def loop(tmp_path, mock_clock):
    async with running_loop(tmp_path, connections_per_address=2) as loop:
        yield loop


async def connect(loop, *lines):
    """The stream, with what was said first in `greeting`."""
    stream = await trio.open_tcp_stream("127.0.0.1", loop.port)
    stream.greeting = json.loads(await stream.receive_some())
    for line in lines:
        await stream.send_all(line + b"\n")
    return stream


async def read_until(stream, wanted):
    data = b""
    while wanted not in data:
        more = await stream.receive_some()
        assert more, data
        data += more
    return data


async def test_nothing_is_sent_until_the_commit_is_done(loop, monkeypatch):
    store, stream, heard_early = loop.store, await connect(loop), []
    commit = store.commit

    def watched_commit():
        commit()
        heard_early.append(stream.socket.is_readable())

    monkeypatch.setattr(store, "commit", watched_commit)
    await stream.send_all(b'{"type":"create","game":"pairs"}\n')
    assert (await read_until(stream, b"prompt")).startswith(b'{"type":"ok"')
    assert heard_early == [False]


async def test_a_clock_runs_out_with_no_request_to_prompt_it(loop, mock_clock):
    stream = await connect(loop, b'{"type":"create","game":"chessguess","clock":30}')
    await read_until(stream, b"prompt")
    mock_clock.jump(30.1)
    assert b'"kind":"timeout"' in await read_until(stream, b"prompt")


async def test_a_client_that_stays_after_quitting_is_let_go_two_seconds_later(loop, mock_clock):
    stream = await connect(loop, b'{"type":"quit"}')
    assert b"".join([data async for data in stream]) == b'{"type":"ok"}\n'
    assert len(loop.connections.counted) == 1
    mock_clock.jump(LINGER_SECONDS + 0.1)
    await wait_all_tasks_blocked()
    assert len(loop.connections.counted) == 0


async def test_a_client_that_never_takes_its_last_lines_is_let_go(loop, mock_clock):
    stream = await connect(loop)
    (connection,) = loop.connections.by_session.values()
    connection.output += b"\n" * 50_000_000
    loop.post(lambda now: loop.connections.say_bye(connection, "too_slow", now))
    for _ in range(3):
        await wait_all_tasks_blocked(0.05)
        mock_clock.jump(FLUSH_SECONDS + 1)
    await wait_all_tasks_blocked()
    assert len(loop.connections.counted) == 0
    await stream.aclose()


async def test_connections_are_limited_by_address_but_not_on_loopback(loop, monkeypatch):
    local = [await connect(loop) for _ in range(3)]
    monkeypatch.setattr(listener, "origin", lambda peer: ("192.0.2.1", False))
    remote = [await connect(loop) for _ in range(3)]
    assert [stream.greeting["type"] for stream in local + remote] == ["hello"] * 5 + ["bye"]


async def test_a_bug_in_one_connection_ends_that_one_alone(loop, monkeypatch):
    other = await connect(loop)
    monkeypatch.setattr(Translator, "next_request", None)
    unlucky = await connect(loop, b"help")
    assert b"Something went wrong" in b"".join([data async for data in unlucky])
    await other.send_all(b'{"type":"ping"}\n')
    assert await other.receive_some() == b'{"type":"ok"}\n'
