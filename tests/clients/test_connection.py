import json
from contextlib import asynccontextmanager

import pytest
import trio

from parlour_clients.connection import Disconnected, connect
from parlour_protocol.codec import encode
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Said
from parlour_protocol.pushes import TableEvent
from parlour_protocol.replies import Advice, Created, Error
from parlour_protocol.requests import Create, GetReview, Hint, Ping
from tests.games import REGISTRY, new_table
from tests.scripted_server import HELLO, open_scripted_server

PROMPT = encode(new_table("hearts").prompt(0))


def chat(text):
    return {"type": "event", "table": "t", "kind": "say", "seat": 0, "text": text}


@asynccontextmanager
async def both_ends(greeting=HELLO, **options):
    async with open_scripted_server() as server:
        peers = []

        async def accept():
            peers.append(await server.accept(greeting))

        server.nursery.start_soon(accept)
        async with connect("127.0.0.1", server.port, REGISTRY, **options) as connection:
            while not peers:
                await trio.lowlevel.checkpoint()
            yield connection, peers[0], server.nursery


async def test_a_request_gives_its_own_kind_of_reply():
    async with both_ends() as (connection, peer, nursery):
        nursery.start_soon(lambda: peer.grant("create", table="t", commit=None, extra=1))
        assert await connection.request(Create("hearts")) == Created("t", None)


async def test_an_error_is_raised_as_a_refusal_and_not_in_a_group():
    async def refused():
        async with both_ends() as (connection, peer, nursery):
            nursery.start_soon(peer.refuse, "ping", "limit", "Too many.")
            await connection.request(Ping())

    with pytest.raises(Refusal, match="Too many") as refusal:
        await refused()
    assert refusal.value.code == "limit"


async def test_a_reply_with_no_id_answers_the_oldest_request_that_cannot_be_overtaken():
    async with both_ends() as (connection, peer, _):
        hints, pings = [], []
        connection.send(Hint("t", 1), hints.append)
        connection.send(GetReview("t"), hints.append)
        connection.send(Ping(), pings.append)
        hint = await peer.expect("hint")
        await peer.say({"type": "error", "code": "line_too_long", "message": "Long."})
        await peer.say({"type": "ok", "id": hint["id"], "action": "go", "why": "So."}, chat("hi"))
        await connection.receive()
    assert (hints, pings) == ([Advice("go", "So.")], [Error("line_too_long", "Long.")])


async def test_a_prompt_that_comes_byte_by_byte_has_a_typed_view():
    async with both_ends() as (connection, peer, _):
        for byte in PROMPT:
            await peer.stream.send_all(bytes([byte]))
        assert encode(prompt := await connection.receive()) == PROMPT
        assert prompt.view.phase == "pass"


async def test_what_is_unknown_is_ignored_and_a_line_may_be_long():
    async with both_ends() as (connection, peer, _):
        odd = [{"type": "news"}, {"type": []}, {**chat("a"), "kind": "sneeze"}, chat(7)]
        await peer.say(*odd, {"type": "ok", "id": []}, {**chat("hi"), "more": "x" * 200_000})
        assert (await connection.receive()).event == Said(0, "hi")


async def test_pushes_that_nobody_wants_are_dropped():
    async with both_ends(ignore=[TableEvent]) as (connection, peer, _):
        await peer.say(chat("hi"), json.loads(PROMPT))
        assert (await connection.receive()).type == "prompt"


async def test_pushes_and_replies_can_be_had_in_the_order_of_their_lines():
    heard = []
    async with both_ends(on_push=heard.append) as (connection, peer, _):
        connection.send(Ping(), heard.append)
        ok = {"type": "ok", "id": (await peer.expect("ping"))["id"]}
        await peer.say(chat("before"), ok, chat("after"), {"type": "bye", "reason": "shutdown"})
        with pytest.raises(Disconnected):
            await connection.receive()
    assert [type(each).__name__ for each in heard] == ["TableEvent", "Ok", "TableEvent"]


async def test_a_bye_ends_requests_at_once_and_pushes_after_the_last():
    async with both_ends() as (connection, peer, _):
        await peer.say(chat("hi"), {"type": "bye", "reason": "replaced"})
        with pytest.raises(Disconnected, match="somewhere else") as raised:
            await connection.request(Ping())
        assert raised.value.farewell == "replaced"
        assert (await connection.receive()).event.text == "hi"
        with pytest.raises(Disconnected):
            await connection.receive()


@pytest.mark.parametrize(
    ("greeting", "complaint"),
    [
        ({"type": "bye", "reason": "full"}, "is full"),
        ({**HELLO, "protocol": 2}, "another version"),
        ("SSH-2.0", "does not speak"),
    ],
)
async def test_a_wrong_greeting_is_explained(greeting, complaint):
    with pytest.raises(Disconnected, match=complaint):
        async with both_ends(greeting):
            pass


async def test_a_port_where_nothing_listens_is_explained():
    with trio.socket.socket() as taken:
        await taken.bind(("127.0.0.1", 0))
        with pytest.raises(Disconnected, match=r"to 127\.0\.0\.1:\d+: connection refused"):
            async with connect(*taken.getsockname(), REGISTRY):
                pass
