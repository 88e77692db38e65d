"""WebSockets through a gateway, to the server's loop or to a server that the test plays."""

import json
import socket as sockets
from functools import partial

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from parlour_clients.gateway.relay import PING_SECONDS
from tests.gateways import Gateway, last_words, receive
from tests.loops import origins, running_loop
from tests.servers import until

PING = '{"type":"ping","id":7}'
PONG = {"type": "ok", "id": 7}


@pytest.fixture
async def loop(tmp_path):
    async with running_loop(tmp_path) as loop:
        yield loop


@pytest.fixture
async def gateway(loop, nursery):
    return Gateway(nursery, loop.proxy_port)


@pytest.fixture
async def both_ends(nursery):
    """A client's WebSocket, and the server's end of the connection that carries it."""
    ends = []

    async def greet(stream):
        await stream.send_all(b'{"type":"hello"}\n')
        if await stream.receive_some():  # A probe says nothing.
            ends.append(stream)
            await trio.sleep_forever()

    (listener,) = await nursery.start(partial(trio.serve_tcp, greet, 0, host="127.0.0.1"))
    socket = await Gateway(nursery, listener.socket.getsockname()[1]).open(max_size=None)
    await socket.send(PING)
    while not ends:
        await wait_all_tasks_blocked()
    return socket, ends[0]


@pytest.mark.parametrize(
    ("port", "seen"), [("port", ("127.0.0.1", True)), ("proxy_port", ("192.0.2.1", False))]
)
async def test_a_game_is_played_through_either_port(loop, nursery, port, seen):
    socket = await Gateway(nursery, getattr(loop, port)).open("192.0.2.1")
    assert (socket.greeting["type"], origins(loop)) == ("hello", [seen])
    await socket.send('{"type":"create","game":"pairs"}')
    while (message := await receive(socket))["type"] != "prompt":
        assert message["type"] != "error", message
    act = {"table": message["table"], "turn": message["turn"], "action": message["legal"][0]}
    await socket.send(json.dumps({"type": "act", "id": 7, **act}))
    assert await receive(socket) == PONG


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize(
    "frame",
    ["help", "", " \n", "[]", "\0{}", "GET / HTTP/1.1", f"{PING}\n{PING}", f"{PING}\r{PING}",
     f"\nhelp\n{PING}", '{"type":"ping","id":"a\nb"}'],
)  # fmt: skip
async def test_a_frame_is_never_text_or_two_lines_and_gets_one_error(gateway, frame, is_first):
    socket, frames = await gateway.open(), [frame, PING] if is_first else [PING, frame, PING]
    for each in frames:
        await socket.send(each)
    replies = [(await receive(socket)).get("code", "ok") for _ in frames]
    assert replies[-2:] == ["bad_json", "ok"]


async def test_a_message_may_be_laid_out_on_lines_and_sent_in_fragments(gateway):
    socket = await gateway.open()
    await socket.send(["\r\n{\n", '  "type": "ping",\r\n  "id"', ": 7\n}\n"])
    assert await receive(socket) == PONG


@pytest.mark.parametrize(
    ("send", "cause", "code"),
    [
        (lambda socket: socket.send(PING.encode()), "not in a binary frame", 1003),
        (lambda socket: socket.send(b"{\xff}", text=True), "not UTF-8", 1007),
        (lambda socket: socket.send("x" * 262_145), "longer than 262,144 bytes", 1009),
        (lambda socket: socket.stream.send_all(b"\x81\x02{}"), "incorrect masking", 1002),
    ],
)
async def test_a_bad_frame_is_explained_before_the_close(loop, gateway, send, cause, code):
    socket = await gateway.open()
    await send(socket)
    (error,), closed_with = await last_words(socket)
    assert (cause in error["message"], closed_with) == (True, code)
    await until(lambda: not origins(loop))


async def test_what_a_client_sends_just_before_it_closes_is_still_done(loop, gateway):
    socket = await gateway.open()
    await socket.send('{"type":"login","name":"Ann"}')
    await socket.aclose()
    await until(lambda: not origins(loop))
    other = await gateway.open()
    await other.send('{"type":"stats","name":"Ann"}')
    assert (await receive(other))["type"] == "ok"


async def test_quit_and_bye_end_without_an_error(loop, gateway):
    quits, stays = await gateway.open(), await gateway.open()
    await quits.send('{"type":"quit"}')
    assert await last_words(quits) == ([{"type": "ok"}], 1000)
    loop.post(loop.stop)
    assert await last_words(stays) == ([{"type": "bye", "reason": "shutdown"}], 1000)


async def test_a_gateway_that_stops_says_so(gateway):
    socket = await gateway.open()
    gateway.stop.set()
    assert await last_words(socket) == ([{"type": "bye", "reason": "shutdown"}], 1001)


async def test_a_server_that_dies_in_the_middle_of_a_line_is_reported(both_ends):
    socket, server = both_ends
    await server.send_all(b'{"type":"pro')
    await server.aclose()
    (error,), code = await last_words(socket)
    assert (error["code"], code) == ("unavailable", 1013)


async def test_a_server_that_is_down_or_does_not_trust_the_gateway_is_reported(loop, nursery):
    with sockets.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        for port in not_listening.getsockname()[1], loop.wary_port:
            gateway = Gateway(nursery, port)
            socket = await gateway.open()
            assert "server cannot be reached" in socket.greeting["message"]
            assert await last_words(socket) == ([], 1013)
            assert (await gateway.get("/health"))[0] == 503


async def test_health_follows_the_server(loop, gateway):
    assert (await gateway.get("/health"))[0] == 200
    loop.listener.close_all()
    assert (await gateway.get("/health"))[0] == 503


async def test_connections_are_limited_in_all_and_by_address(loop, nursery):
    gateway = Gateway(nursery, loop.port, connections=4, connections_per_address=1)
    addresses = "192.0.2.1", "192.0.2.1", "192.0.2.2", "127.0.0.1", "127.0.0.1", "192.0.2.3"
    opened = [await gateway.open(address) for address in addresses]
    assert [at for at, each in enumerate(opened) if each.greeting.get("reason") == "full"] == [1, 5]


async def test_a_long_line_arrives_as_one_message(both_ends, nursery):
    socket, server = both_ends
    nursery.start_soon(server.send_all, f'{{"text":"{"é" * 200_000}"}}\n{{}}\n'.encode())
    assert [await receive(socket), await receive(socket)] == [{"text": "é" * 200_000}, {}]


@pytest.mark.parametrize("towards", ["client", "server"])
async def test_an_end_that_does_not_read_holds_up_the_other(both_ends, nursery, towards):
    socket, server = both_ends
    line, sent = f'{{"text":"{"x" * 60_000}"}}\n', []

    async def flood():
        for number in range(1000):
            await (server.send_all(line.encode()) if towards == "client" else socket.send(line))
            sent.append(number)

    nursery.start_soon(flood)
    await wait_all_tasks_blocked(0.05)
    assert 0 < len(sent) < 500  # What the kernel's buffers hold.
    held_at = len(sent)
    while len(sent) == held_at:
        await (socket.recv() if towards == "client" else server.receive_some())


async def test_an_address_that_floods_is_slowed_down_and_loses_nothing(mock_clock, loop, nursery):
    gateway = Gateway(nursery, loop.proxy_port, messages_per_second=10)
    flooder, other = await gateway.open("192.0.2.1"), await gateway.open("192.0.2.2")
    for _ in range(30):
        await flooder.send(PING)
    await wait_all_tasks_blocked(0.02)
    await flooder.send('{"type":"ping","id":"last"}')
    await other.send(PING)
    assert await receive(other) == PONG
    mock_clock.autojump_threshold = 0.02
    assert [(await receive(flooder))["id"] for _ in range(31)] == [7] * 30 + ["last"]
    assert 1 < trio.current_time() < 3


async def test_a_quiet_socket_is_pinged(mock_clock, both_ends, monkeypatch):
    socket, _ = both_ends
    frames = []
    monkeypatch.setattr(socket, "process_event", frames.append)
    mock_clock.jump(PING_SECONDS)
    await wait_all_tasks_blocked(0.02)
    assert [frame.opcode.name for frame in frames] == ["PING"]
