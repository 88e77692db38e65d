import time
from contextlib import ExitStack, closing

import pytest

from parlour_clients.screen.token_file import TokenFile
from tests.clients.conformance.proxy import Tap
from tests.clients.screen.headless_window import HeadlessWindow
from tests.terminals import ENTER, Terminal, own_folders


class TerminalPlayer:
    """A player who runs the client on a pseudo-terminal, with no pauses, at prepared tables."""

    def __init__(self, server, address, home, stack):
        self._address, self._home, self._stack = address, home, stack
        self.json = stack.enter_context(closing(server.client()))
        self.token = self.json.ok("login")["token"]
        self.json.ok("settings", set={"speed": 0})
        with closing(TokenFile(address)) as tokens:
            tokens.save(self.token)

    def opens(self, *arguments, **options):
        """The client takes over from the connection that set things up."""
        terminal = Terminal(self._home, "--server", self._address, *arguments, **options)
        return self._stack.enter_context(terminal)

    def plays(self, game, *arguments, **table):
        self.table = self.json.ok("create", game=game, **table)["table"]
        terminal = self.opens(*arguments)
        terminal.sees("Resume")
        return terminal.press(ENTER)


@pytest.fixture
def terminal_player_at(server, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", own_folders(tmp_path)["XDG_STATE_HOME"])
    with ExitStack() as stack:
        yield lambda address: TerminalPlayer(server, address, tmp_path, stack)


@pytest.fixture
def terminal_player(terminal_player_at, server):
    return terminal_player_at(server.address)


@pytest.fixture
def open_window(parlour, tmp_path, monkeypatch):
    """Opens windows, each for a different player. They use the lobby's mock time."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setattr(time, "monotonic", lambda: parlour.now)
    with ExitStack() as stack:

        def open_window(tap=Tap):
            return HeadlessWindow(parlour, stack.enter_context(closing(TokenFile("club"))), tap({}))

        yield open_window


@pytest.fixture
def window(open_window):
    return open_window()
