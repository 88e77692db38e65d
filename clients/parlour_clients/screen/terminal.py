"""Runs the client on a terminal, through urwid: reads keys and clicks, and paints the pages."""

import locale
import os
import signal
import time
from collections.abc import AsyncIterator, Hashable
from contextlib import closing, suppress

import trio
import urwid

from parlour_clients.nursery import open_nursery
from parlour_clients.screen import frame, palette
from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.client import Client
from parlour_clients.screen.lobby.home import HomePage
from parlour_clients.screen.lobby.new_table import NewTablePage
from parlour_clients.screen.reconnector import LocateServer, Reconnector
from parlour_clients.screen.token_file import TokenFile
from parlour_protocol.registry import GameRegistry

_EXIT_SIGNALS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT
_LEFT_BUTTON = 1
_WHEEL = {4: "wheel up", 5: "wheel down"}
# The shortest time between two repaints, however many events arrive.
_SECONDS_A_FRAME = 0.02


def run(
    registry: GameRegistry,
    server: str,
    locate: LocateServer,
    game: str | None,
    *,
    plain_board: bool,
    ascii_only: bool,
) -> int:
    """Returns the exit status. Raises Disconnected if the first connection fails.

    `server` is its HOST:PORT, or several with commas, or the name of a private server.
    """
    with closing(TokenFile(server)) as tokens:
        client = Client(registry, tokens, private=":" not in server, plain_board=plain_board)
        ascii_only = ascii_only or not _has_unicode()
        return trio.run(_run, client, locate, game, ascii_only)


def _has_unicode() -> bool:
    """The Linux console takes UTF-8, but its font lacks most of what is drawn here."""
    is_primitive = os.environ.get("TERM", "").startswith(("linux", "vt"))
    return locale.getencoding().lower().replace("-", "") == "utf8" and not is_primitive


async def _run(client: Client, locate: LocateServer, game: str | None, ascii_only: bool) -> int:
    status = 0
    reconnector = Reconnector(client, locate)

    async def end_at_signal(signals: AsyncIterator[int]) -> None:
        nonlocal status
        status = 128 + await anext(signals)
        nursery.cancel_scope.cancel()

    with trio.open_signal_receiver(*_EXIT_SIGNALS) as signals, suppress(urwid.InputClosedError):
        async with open_nursery() as nursery:
            nursery.start_soon(end_at_signal, signals)
            nursery.start_soon(reconnector.run)
            await reconnector.has_connected.wait()
            client.open(HomePage(client))
            if game and game in client.games:
                NewTablePage(client, client.games[game]).start()
            elif game:
                client.show_error(f"This server does not have {game}. It needs the file too.")
            await _Display(client, reconnector, ascii_only).show()
            nursery.cancel_scope.cancel()
    return status


class _Display(urwid.Widget):
    """The only urwid widget. It passes keys to the top page, and paints what the pages draw."""

    _sizing = frozenset([urwid.Sizing.BOX])
    _selectable = True

    def __init__(self, client: Client, reconnector: Reconnector, ascii_only: bool) -> None:
        super().__init__()
        self._client = client
        self._reconnector = reconnector
        self._ascii_only = ascii_only
        self._canvas = Canvas(frame.LEAST_WIDTH, frame.LEAST_HEIGHT)
        self._changed = trio.Event()
        client.on_change = lambda: self._changed.set()

    async def show(self) -> None:
        """Runs until the last page closes. However it ends, urwid restores the terminal."""
        client, events = self._client, urwid.TrioEventLoop()
        screen = urwid.display.raw.Screen(bracketed_paste_mode=False, focus_reporting=False)
        loop = urwid.MainLoop(self, palette.entries(), screen, event_loop=events)
        with loop.start():
            async with open_nursery() as nursery:
                nursery.start_soon(events.run_async)
                while client.pages:
                    self._changed = trio.Event()
                    due = client.tick()
                    self._invalidate()
                    loop.draw_screen()
                    if client.bell_due:
                        client.bell_due = False
                        screen.bell()
                    await trio.sleep(_SECONDS_A_FRAME)
                    with trio.move_on_after(max(0, due - time.monotonic())):
                        await self._changed.wait()
                nursery.cancel_scope.cancel()

    def render(self, size: tuple[int, int], focus: bool = False) -> urwid.Canvas:  # type: ignore[override]
        self._canvas = Canvas(*size, self._ascii_only)
        if self._client.pages:
            frame.draw_screen(self._canvas, self._client)
        lines: list[bytes] = []
        styles: list[list[tuple[Hashable, int]]] = []
        for row in self._canvas.rows():
            runs = [(style, text.encode(errors="replace")) for style, text in row if text]
            lines.append(b"".join(text for _, text in runs))
            styles.append([(style, len(text)) for style, text in runs])
        return urwid.TextCanvas(lines, styles, maxcol=size[0], check_width=False)

    def keypress(self, size: object, key: str) -> str | None:
        if key == "ctrl l":
            return key  # urwid repaints.
        if key.startswith("meta "):
            # Esc followed quickly by another key arrives as one `meta` key.
            self._press("esc")
        self._press(key.removeprefix("meta "))
        return None

    def mouse_event(
        self, size: object, event: str, button: int, col: int, row: int, focus: bool
    ) -> bool:
        if event == "mouse press" and button == _LEFT_BUTTON:
            self._press(self._canvas.key_at(col, row))
        elif event == "mouse press" and button in _WHEEL:
            self._press(_WHEEL[button])
        return True

    def _press(self, key: str) -> None:
        if self._client.outage and key == "enter":
            self._reconnector.retry_now()
        elif frame.fits(self._canvas):
            self._client.press(key)
