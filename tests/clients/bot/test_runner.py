"""The bot client, against a scripted server."""

import json
import stat
import threading
from contextlib import asynccontextmanager

import pytest
import trio

from parlour_clients.bot import responder, runner
from parlour_clients.bot.callbacks import Callbacks
from parlour_clients.bot.identity import Identity, token_file
from parlour_clients.connection import Disconnected
from parlour_protocol.codec import encode
from parlour_protocol.requests import Create, Offer
from tests.games import REGISTRY, new_table
from tests.scripted_server import open_scripted_server

PROMPT = json.loads(encode(new_table("cribbage").prompt(0)))
FIRST, *_, LAST = PROMPT["legal"]
ADDRESS = "club:4000"
WATCHED = {"view": None, "players": []}


def prompt(table="t", **changes):
    return {**PROMPT, "table": table, **changes}


def event(kind, table="t", **fields):
    return {"type": "event", "table": table, "kind": kind, "seat": 0, **fields}


def result(table="t"):
    empty = {name: [] for name in ("players", "scores", "winners", "resigned", "salts")}
    outcome = {"game": "cribbage", "reason": "finished", "detail": {}, "seed": None}
    return {"type": "result", "table": table, **outcome, **empty}


def last(prompt):
    return prompt.legal[-1]


@pytest.fixture(autouse=True)
def _own_folder_and_short_waits(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(runner, "_FIRST_WAIT", 0.001)
    monkeypatch.setattr(responder, "_SECONDS_TO_RETRY", 0.001)


def start(server, callbacks):
    arguments = Identity(ADDRESS, "Ann"), callbacks, Offer(["cribbage"]), lambda name: None
    server.nursery.start_soon(
        runner.stay_on_offer, [("127.0.0.1", server.port)], REGISTRY, *arguments
    )


async def accept_login(server, *then, name="Ann"):
    peer = await server.accept()
    peer.login = await peer.grant("login", name=name, token="tok")
    for type in then:
        await peer.grant(type, **WATCHED)
    return peer


@asynccontextmanager
async def on_offer(*functions):
    async with open_scripted_server() as server:
        start(server, Callbacks(*functions))
        yield server, await accept_login(server, "offer")


async def test_after_a_drop_the_bot_returns_by_its_token_and_repeats_its_move_unasked():
    asked = []
    async with on_offer(lambda prompt: asked.append(prompt) or last(prompt)) as (server, peer):
        await peer.say(prompt())
        await peer.expect("act")
        await peer.stream.aclose()
        peer = await accept_login(server, "watch", "offer")
        await peer.say(prompt())
        assert (await peer.grant("act"))["action"] == LAST
    assert (peer.login["token"], len(asked)) == ("tok", 1)


async def test_the_wait_doubles_while_the_server_stays_full(capsys):
    async with on_offer(last) as (server, peer):
        await peer.stream.aclose()
        for _ in range(3):
            await server.accept({"type": "bye", "reason": "full"})
        await accept_login(server, "offer")
    waits = [float(line.split()[-2]) for line in capsys.readouterr().err.splitlines()]
    assert waits == [0.001, 0.002, 0.004, 0.008]


async def test_a_bot_that_is_replaced_does_not_reconnect():
    async def replaced():
        async with on_offer(last) as (_, peer):
            await peer.say({"type": "bye", "reason": "replaced"})
            await trio.sleep_forever()

    with pytest.raises(Disconnected, match="somewhere else"):
        await replaced()


async def test_a_token_that_has_lapsed_is_replaced_and_only_its_owner_can_read_it():
    file = token_file(ADDRESS, "ANN")
    file.parent.mkdir(parents=True)
    file.write_text("old\r\n")
    async with open_scripted_server() as server:
        start(server, Callbacks(last))
        peer = await server.accept()
        assert (await peer.refuse("login", "bad_credentials"))["token"] == "old"
        assert (await peer.grant("login", name="Ann", token="new"))["name"] == "Ann"
        await peer.grant("offer")
    assert (file.read_text(), stat.S_IMODE(file.stat().st_mode)) == ("new\n", 0o600)


async def test_a_bot_plays_even_if_its_token_cannot_be_kept(capsys):
    folder = token_file(ADDRESS, "Ann").parent
    folder.parent.mkdir(parents=True)
    folder.touch()
    async with on_offer(last):
        assert "Cannot keep the token" in capsys.readouterr().err


async def test_a_move_is_sent_again_after_a_temporary_error():
    async with on_offer(last) as (_, peer):
        await peer.say(prompt())
        await peer.refuse("act", "unavailable")
        assert (await peer.grant("act"))["action"] == LAST


async def test_an_illegal_move_is_shown_with_the_reason_and_replaced(capsys):
    async with on_offer(lambda prompt: "fold") as (_, peer):
        await peer.say(prompt())
        await peer.refuse("act", "illegal_action", "Lay two away.")
        assert (await peer.grant("act"))["action"] == FIRST
    assert "'fold' is illegal. Lay two away." in capsys.readouterr().err


@pytest.mark.parametrize("answer", [None, 3, ["go"], "go" * 50_000], ids=lambda a: type(a).__name__)
async def test_an_answer_that_is_not_an_action_is_shown_and_replaced(answer, capsys):
    async with on_offer(lambda prompt: answer) as (_, peer):
        await peer.say(prompt())
        assert (await peer.grant("act"))["action"] == FIRST
    assert "decide must return one of prompt.legal" in capsys.readouterr().err


async def test_one_table_of_an_async_bot_does_not_wait_for_another():
    async def decide(prompt):
        await trio.sleep(float("inf") if prompt.table == "slow" else 0)
        return last(prompt)

    async with on_offer(decide) as (_, peer):
        await peer.say(prompt("slow"), prompt("quick"))
        assert (await peer.grant("act"))["table"] == "quick"


async def test_events_are_heard_before_the_prompt_that_follows_even_if_one_raises(capsys):
    heard = []

    async def on_event(table, event):
        await trio.lowlevel.checkpoint()
        heard.append(int(event.text))

    async with on_offer(lambda prompt: prompt.legal[sum(heard)], on_event) as (_, peer):
        await peer.say(*(event("say", text=text) for text in ("1", "two", "3")), prompt())
        assert (await peer.grant("act"))["action"] == PROMPT["legal"][4]
    assert 'The event was:\n{"type":"event"' in capsys.readouterr().err


async def test_a_prompt_that_closes_while_it_waits_is_never_asked_and_clocks_run_down():
    asked, go_on = [], threading.Event()

    def decide(prompt):
        asked.append(prompt)
        go_on.wait()
        return last(prompt)

    async def on_event(table, event):
        go_on.set()

    async with on_offer(decide, on_event) as (_, peer):
        closed = [prompt("late"), event("timeout", "late"), prompt("over"), result("over")]
        await peer.say(prompt("a"), *closed, prompt("b", time=5), event("away", "c"))
        assert {(await peer.grant("act"))["table"] for _ in range(2)} == {"a", "b"}
    times = {prompt.table: prompt.time for prompt in asked}
    assert times.keys() == {"a", "b"}
    assert times["b"] < 5


async def test_one_game_makes_one_table_and_finds_its_result_however_often_the_line_drops():
    async def serve(server):
        peer = await accept_login(server, name="guest-1")
        await peer.expect("create")
        await peer.stream.aclose()
        peer = await accept_login(server, name="guest-1")
        mine = {"table": "t", "game": "cribbage", "players": [], "state": "playing", "commit": None}
        await peer.grant("tables", tables=[mine], more=False)
        await peer.say(prompt())
        await peer.expect("act")
        await peer.stream.aclose()
        peer = await accept_login(server, "watch", "watch", name="guest-1")
        await peer.say(result(), result())

    async with open_scripted_server() as server:
        server.nursery.start_soon(serve, server)
        arguments = Identity(ADDRESS, None), Callbacks(last), Create("cribbage")
        finish = await runner.play_one([("127.0.0.1", server.port)], REGISTRY, *arguments)
    assert (finish.result.table, finish.seats) == ("t", [0])
