import json

import pytest
import trio

from parlour_engine.server.proxy_port import SECONDS_FOR_A_HEADER
from tests.loops import origins, running_loop
from tests.servers import until

HEADER = b"PROXY TCP4 192.0.2.1 10.0.0.1 56324 443\r\n"


@pytest.fixture
async def loop(tmp_path):
    async with running_loop(tmp_path, connections=4, connections_per_address=2) as loop:
        yield loop


async def send(port, data):
    stream = await trio.open_tcp_stream("127.0.0.1", port)
    await stream.send_all(data)
    return stream


async def everything(stream):
    return [json.loads(line) for line in b"".join([data async for data in stream]).splitlines()]


@pytest.mark.parametrize("cut", [3, 20, len(HEADER) - 1, len(HEADER) + 5])
async def test_what_follows_the_header_is_the_clients_however_it_is_cut(loop, cut):
    data = HEADER + b'{"type":"quit"}\n'
    stream = await send(loop.proxy_port, data[:cut])
    await until(lambda: loop.connections.counted or loop.listener.wake_at < float("inf"))
    await stream.send_all(data[cut:])
    assert [each["type"] for each in await everything(stream)] == ["hello", "ok"]
    assert origins(loop) == [("192.0.2.1", False)]


async def test_the_limits_by_address_count_the_clients_and_not_the_proxy(loop):
    streams, greetings = [], []
    for header in [HEADER] * 3 + [HEADER.replace(b".2.1", b".2.2"), b"PROXY UNKNOWN\r\n"]:
        streams.append(await send(loop.proxy_port, header))
        greetings.append(json.loads(await streams[-1].receive_some())["type"])
    assert greetings == ["hello", "hello", "bye", "hello", "hello"]
    assert ("127.0.0.1", False) in origins(loop)


async def test_a_proxy_that_is_not_trusted_is_told_so(loop):
    (error,) = await everything(await send(loop.wary_port, HEADER + b'{"type":"ping"}\n'))
    assert "127.0.0.1 is not one of the trusted_proxies" in error["message"]


@pytest.mark.parametrize("data", [b"\n", b'{"type":"ping"}\n', b"GET / HTTP/1.1\r\n\r\n"])
async def test_a_client_with_no_header_is_told_to_use_the_other_port(loop, data):
    (error,) = await everything(await send(loop.proxy_port, data))
    assert "use the server's ordinary port" in error["message"]


async def test_a_header_that_never_ends_is_not_waited_for(mock_clock, loop):
    stream = await send(loop.proxy_port, b"PROXY")
    await trio.testing.wait_all_tasks_blocked(0.02)
    mock_clock.jump(SECONDS_FOR_A_HEADER + 0.1)
    assert [each["code"] for each in await everything(stream)] == ["bad_request"]


async def test_silent_connections_cannot_take_more_files_than_clients_could(mock_clock, loop):
    streams = [await send(loop.proxy_port, b"") for _ in range(21)]
    assert [each["code"] for each in await everything(streams[0])] == ["bad_request"]


async def test_the_ordinary_port_believes_no_header(loop):
    stream = await send(loop.port, HEADER)
    await until(lambda: any(each.has_spoken for each in loop.connections.counted))
    assert origins(loop) == [("127.0.0.1", True)]
    await stream.aclose()
