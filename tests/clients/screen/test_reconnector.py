"""Reconnecting, over a network that the test can cut."""

import select
import socket
from contextlib import closing, suppress
from threading import Thread

import pytest

from parlour_clients.connection import Disconnected
from parlour_clients.screen import reconnector
from parlour_clients.screen.client import Client
from parlour_clients.screen.token_file import TokenFile
from tests.games import REGISTRY
from tests.scripted_server import open_scripted_server
from tests.terminals import UP


class Network:
    """Carries one connection at a time to the server, while it is up."""

    def __init__(self, server):
        self._server = server
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.up = True
        self._open = True
        self._carrier = Thread(target=self._run)
        self._carrier.start()

    def close(self):
        self.up = self._open = False
        self._carrier.join()
        self._listener.close()

    def _run(self):
        while self._open:
            if select.select([self._listener], [], [], 0.05)[0]:
                with self._listener.accept()[0] as near, self._server.connect() as far:
                    self._carry({near: far, far: near})

    def _carry(self, across):
        with suppress(OSError):
            while self.up:
                for end in select.select(across, [], [], 0.05)[0]:
                    if not (data := end.recv(65_536)):
                        return
                    across[end].sendall(data)


@pytest.fixture
def network(server):
    with closing(Network(server)) as network:
        yield network


def test_the_game_goes_on_after_a_cut_and_an_end_that_was_missed_is_told(
    network, terminal_player_at, server
):
    terminal_player = terminal_player_at(network.address)
    terminal = terminal_player.plays("chessguess", options={"variant": "hidden"})
    terminal.sees("On e4")
    terminal.press(" ").sees("On e4. Attacked by")
    network.up = False
    terminal.sees("Reconnecting")
    network.up = True
    terminal.sees("On e4. Attacked by")
    terminal.press(UP, " ").sees("2 queries")

    network.up = False
    terminal.sees("Reconnecting")
    with closing(server.client(token=terminal_player.token)) as elsewhere:
        elsewhere.ok("resign", table=terminal_player.table)
    network.up = True
    terminal.sees("Game over")


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    with closing(TokenFile("club")) as tokens:
        yield Client(REGISTRY, tokens, private=False, plain_board=False)


async def test_a_server_that_greets_and_then_says_nothing_is_given_up(client, monkeypatch):
    monkeypatch.setattr(reconnector, "_SECONDS_TO_ANSWER", 0.01)
    async with open_scripted_server() as server:
        server.nursery.start_soon(server.accept)
        with pytest.raises(Disconnected, match="stopped answering"):
            await reconnector.Reconnector(client, lambda: [("127.0.0.1", server.port)]).run()


async def test_a_refused_ping_is_an_outage_and_its_message_loses_its_escapes(client, monkeypatch):
    monkeypatch.setattr(reconnector, "_SECONDS_BETWEEN_PINGS", 0)
    async with open_scripted_server() as server:
        server.nursery.start_soon(
            reconnector.Reconnector(client, lambda: [("127.0.0.1", server.port)]).run
        )
        peer = await server.accept()
        await peer.grant("login", name="Ann", token="tok")
        await peer.grant("settings", settings={})
        await peer.grant("games", games=[])
        await peer.refuse("ping", "unavailable", "The disk\x1b[2J is full.")
        await server.accept()
    assert client.outage == "Reconnecting. The disk is full."
