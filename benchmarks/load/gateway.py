"""What the gateway adds to a move, and how much a browser must fetch before it can play."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import closing

import orjson
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from benchmarks.load.latency import gather, spread
from benchmarks.load.random_players import Crowd, Link, connect, percentile
from benchmarks.load.servers import Running, parlour

_TABLES, _SECONDS = 250, 30
_FETCHED = "performance.getEntries().filter((e) => e.transferSize).map((e) => e.transferSize)"


class WebSocketLink:
    """Looks like a socket that carries lines."""

    def __init__(self, port: int) -> None:
        self._socket = connect(port)
        self.fileno, self.close = self._socket.fileno, self._socket.close
        self._protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}/ws"))
        self._protocol.send_request(self._protocol.connect())
        self._flush()
        self.recv(65_536)  # The handshake's answer.

    def sendall(self, line: bytes) -> None:
        self._protocol.send_text(line)
        self._flush()

    def recv(self, size: int) -> bytes:
        if not (data := self._socket.recv(size)):
            return b""
        self._protocol.receive_data(data)
        self._flush()
        frames = [each for each in self._protocol.events_received() if isinstance(each, Frame)]
        lines = [bytes(each.data) for each in frames if each.opcode is Opcode.TEXT]
        return b"\n".join(lines) + b"\n"

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            self._socket.sendall(data)


def _play(port: int, link: Callable[[int], Link], server: Running) -> tuple[list[float], str]:
    """The time of each move, and what the server's gateway used meanwhile."""

    def as_a_browser(port: int) -> Link:
        opened = link(port)
        opened.sendall(b'{"type":"frames","on":true,"id":0}\n')
        return opened

    with closing(Crowd(port, pace=1, link=as_a_browser)) as crowd:
        gather(crowd, _TABLES, people=4)
        (child,) = server.process.children()
        gateway = Running(child, server.web_port)
        before = gateway.cpu_seconds()
        times = crowd.play(_SECONDS).prompted
        share = (gateway.cpu_seconds() - before) / _SECONDS
        return times, f"{share:.0%} of a core and {gateway.megabytes():.0f} MB"


def sockets() -> Iterator[str]:
    with parlour(web=True) as server:
        direct, _ = _play(server.port, connect, server)
        yield f"{4 * _TABLES:,} sockets, from a move to the next prompt: {spread(direct)}"
        carried, cost = _play(server.web_port, WebSocketLink, server)
        yield f"through the gateway: {spread(carried)}"
        added = percentile(carried, 0.5) - percentile(direct, 0.5)
        yield f"the gateway adds {added:.2f} ms at the median, and uses {cost}"


def first_load() -> Iterator[str]:
    """What a real Chromium with an empty cache fetches, for the home page and for each table."""
    from playwright.sync_api import sync_playwright

    from parlour.built_in_games import BUILT_IN_GAMES

    with parlour(house=True, web=True) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for game in [None, *(each.name for each in BUILT_IN_GAMES)]:
            page = browser.new_context().new_page()
            path = "/"
            if game:
                token, table = _sit_down(server.port, game)
                page.add_init_script(f"localStorage['parlour.token'] = '{token}'")
                path = f"/t/{table}"
            page.goto(f"http://127.0.0.1:{server.web_port}{path}")
            page.wait_for_timeout(3000)  # A table's modules are fetched once its game is known.
            sizes = page.evaluate(_FETCHED)
            yield f"{game or 'home'}: {sum(sizes) / 1000:.0f} kB in {len(sizes)} responses"
            page.context.close()


def _sit_down(port: int, game: str) -> tuple[str, str]:
    """A new guest's token, and their table."""
    with connect(port) as sock, sock.makefile("rb") as lines:
        sock.sendall(b'{"type":"login"}\n{"type":"create","game":"%b"}\n' % game.encode())
        replies = (each for each in map(orjson.loads, lines) if each["type"] in ("ok", "error"))
        return next(replies)["token"], next(replies)["table"]
