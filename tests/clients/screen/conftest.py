import time
from contextlib import ExitStack, closing

import pytest

from parlour_clients.screen.tokens import TokenFile
from tests.clients.conformance.proxy import Tap
from tests.clients.screen.windows import Window
from tests.terminals import ENTER, Terminal, own_folders


class Regular:
    """A player whose client shows moves with no pauses, and who can be dealt chosen games."""

    def __init__(self, server, address, home, stack):
        self._address, self._home, self._stack = address, home, stack
        self.json = stack.enter_context(closing(server.client()))
        self.token = self.json.ok("login")["token"]
        self.json.ok("settings", set={"speed": 0})
        with closing(TokenFile(address)) as tokens:
            tokens.keep(self.token)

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
def regular_at(server, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", own_folders(tmp_path)["XDG_STATE_HOME"])
    with ExitStack() as stack:
        yield lambda address: Regular(server, address, tmp_path, stack)


@pytest.fixture
def regular(regular_at, server):
    return regular_at(server.address)


@pytest.fixture
def open_window(parlour, tmp_path, monkeypatch):
    """Each is another player's. They keep the lobby's time."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setattr(time, "monotonic", lambda: parlour.now)
    with ExitStack() as stack:

        def open_window(tap=Tap):
            return Window(parlour, stack.enter_context(closing(TokenFile("club"))), tap({}))

        yield open_window


@pytest.fixture
def window(open_window):
    return open_window()
