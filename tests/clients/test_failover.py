"""Finding the server that serves, and following a takeover."""

import json
from contextlib import closing

import pytest
import trio

from parlour_clients import failover
from parlour_clients.address import parse_addresses
from parlour_clients.bot.identity import Identity, token_file
from parlour_clients.connection import Disconnected
from parlour_clients.failover import connect_to_serving, first_to_answer, watch_for_takeover
from parlour_clients.screen.token_file import TokenFile
from parlour_protocol.requests import Ping
from tests.games import REGISTRY
from tests.gateways import Gateway, last_words
from tests.scripted_server import HELLO, open_scripted_server
from tests.servers import reserve_port

A, B = ("a", 1), ("b", 2)


class Pair:
    """Each server is `serving`, `slow`, `frozen` or `standing by`."""

    def __init__(self, a, b):
        self.states, self.knocks = {A: a, B: b}, []

    async def knock(self, address):
        self.knocks.append(address)
        state = self.states[address]
        await trio.sleep({"frozen": 20, "slow": 10}.get(state, 0.001))
        if state in ("frozen", "standing by"):
            raise Disconnected(f"{address[0]} is {state}.")

    async def change(self, seconds, address, state):
        await trio.sleep(seconds)
        self.states[address] = state

    async def leaves_a_at(self):
        """The time at which a silent client of A leaves it, if that is within ten minutes."""
        with trio.move_on_after(600) as scope:
            await watch_for_takeover([A, B], A.__eq__, lambda _: scope.cancel(), self.knock)
        return trio.current_time() if trio.current_time() < 600 else None


@pytest.mark.parametrize("text", ["a:1,b:2", " a:1 , b:2 ,", "a:1,b:2,a:1"])
def test_a_list_is_read_as_people_type_it(text):
    assert parse_addresses(text) == [A, B]


@pytest.mark.parametrize("text", [",", "", "a:1,b c", "a:1;b:2"])
def test_a_list_with_a_bad_address_is_refused(text):
    with pytest.raises(ValueError, match="is not an address"):
        parse_addresses(text)


@pytest.mark.parametrize(
    ("a", "b", "found"),
    [("serving", "serving", A), ("standing by", "serving", B), ("frozen", "serving", B)],
)
async def test_the_first_that_serves_is_found_at_once(autojump_clock, a, b, found):
    assert await first_to_answer([A, B], Pair(a, b).knock) == (found, None)
    assert trio.current_time() < 0.5


async def test_a_standby_is_tried_again_while_a_frozen_server_is_awaited(autojump_clock, nursery):
    pair = Pair("frozen", "standing by")
    nursery.start_soon(pair.change, 7, B, "serving")
    assert await first_to_answer([A, B], pair.knock) == (B, None)
    assert trio.current_time() < 8


async def test_if_none_serves_each_cause_is_given(autojump_clock):
    with pytest.raises(Disconnected, match=r"^a is frozen\. b is standing by\.$"):
        await first_to_answer([A, B], Pair("frozen", "standing by").knock)


async def test_a_frozen_server_is_left_within_three_seconds_of_a_takeover(autojump_clock, nursery):
    pair = Pair("frozen", "standing by")
    nursery.start_soon(pair.change, 7, B, "serving")
    assert 7 < await pair.leaves_a_at() < 10.1


async def test_a_slow_server_is_neither_left_nor_troubled(autojump_clock):
    pair = Pair("slow", "standing by")
    assert await pair.leaves_a_at() is None
    assert set(pair.knocks) == {B}


async def test_a_server_with_two_addresses_is_not_left(autojump_clock):
    assert await Pair("serving", "serving").leaves_a_at() is None


@pytest.fixture
def _quick_looks(monkeypatch):
    monkeypatch.setattr(failover, "SECONDS_BETWEEN_LOOKS", 0.01)
    monkeypatch.setattr(failover, "SECONDS_TO_ANSWER_LAST", 0.05)
    monkeypatch.setattr(failover, "_HEAD_START_SECONDS", 60)


async def answer_a_knock(server):
    peer = await server.accept()
    assert not await peer.stream.receive_some()
    await peer.stream.aclose()


async def greet_and_freeze(first, second):
    """Then only the kernel accepts connections to the first."""
    await answer_a_knock(first)
    await first.accept()
    await answer_a_knock(second)


@pytest.mark.usefixtures("_quick_looks")
async def test_a_request_to_a_frozen_server_ends_when_another_greets():
    async with open_scripted_server() as first, open_scripted_server() as second:
        first.nursery.start_soon(greet_and_freeze, first, second)
        servers = [("127.0.0.1", each.port) for each in (first, second)]
        with pytest.raises(Disconnected, match=f"taken over from 127.0.0.1:{first.port}"):
            async with connect_to_serving(servers, REGISTRY) as connection:
                await connection.request(Ping())


@pytest.mark.usefixtures("_quick_looks")
async def test_a_gateway_ends_the_sockets_of_a_frozen_server(nursery):
    async with open_scripted_server() as first, open_scripted_server() as second:
        gateway = Gateway(nursery, first.port, standbys=[second.port])
        await answer_a_knock(first)  # The gateway looks as it starts.
        await gateway.get("/")
        first.nursery.start_soon(greet_and_freeze, first, second)
        socket = await gateway.open()
        assert socket.greeting == HELLO
        [farewell], _ = await last_words(socket)
        assert farewell["code"] == "unavailable"


async def test_a_gateway_passes_over_a_standby(nursery, server):
    with reserve_port() as standby:
        gateway = Gateway(nursery, standby.getsockname()[1], standbys=[server.port])
        socket = await gateway.open()
        await socket.send(json.dumps({"type": "ping"}))
        assert json.loads(await socket.recv())["type"] == "ok"


@pytest.fixture
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))


def players_token(server, new=None):
    with closing(TokenFile(server)) as tokens:
        found = tokens.token
        tokens.save(new or found)
    return found


@pytest.mark.usefixtures("_own_folder")
def test_a_players_token_is_shared_by_a_list_and_replaces_no_other():
    players_token("b:2", "old")
    players_token("c:3", "other")
    assert players_token("a:1,b:2,c:3", "new") == "old"
    assert [players_token(each) for each in ("a:1", "b:2", "c:3")] == ["new", "new", "other"]


@pytest.mark.usefixtures("_own_folder")
def test_a_second_window_is_a_second_player_at_every_address():
    players_token("a:1,b:2", "first")
    with closing(TokenFile("b:2")):
        assert players_token("a:1,b:2") == ""


@pytest.mark.usefixtures("_own_folder")
async def test_a_bots_token_is_shared_by_a_list_and_replaces_no_other():
    files = [token_file(address, "Ann") for address in ("a:1", "b:2", "c:3")]
    files[0].parent.mkdir(parents=True)
    files[1].write_text("old\n")
    files[2].write_text("other\n")

    async def log_in():
        async with connect_to_serving([("127.0.0.1", server.port)], REGISTRY) as connection:
            await Identity("a:1,b:2,c:3", "Ann").log_in(connection)

    async with open_scripted_server() as server, trio.open_nursery() as nursery:
        nursery.start_soon(log_in)
        login = await (await server.accept()).grant("login", name="Ann", token="new")
    assert login["token"] == "old"
    assert [file.read_text() for file in files] == ["new\n", "new\n", "other\n"]
