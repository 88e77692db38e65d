"""The line client: the text dialect, as on `nc`, with line editing and history."""

import os
import select
import shutil
import signal
import socket
import sys
import termios
import tty
from codecs import getincrementaldecoder
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from parlour_clients.address import format_address
from parlour_clients.connection import SECONDS_TO_GREET, Disconnected
from parlour_clients.line_editor import LineEditor, masked
from parlour_protocol.codec import parse
from parlour_protocol.errors import Refusal

_STDIN = 0
_CHUNK = 4096
_PROMPT_END = "> "
_ENDINGS = signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT


def run(host: str, port: int, game: str | None) -> int:
    """Plays until the person quits or their input ends. Gives the exit status.

    Raises Disconnected, with a sentence, if the server cannot be reached or goes without a word.
    """
    address = format_address(host, port)
    first_line = f"play {game}\n" if game else "\n"
    with _connect(host, port, address) as sock, _console() as console:
        if not _relay(sock, console, first_line.encode()):
            raise Disconnected(f"The connection to {address} was lost.")
    return 0


def _connect(host: str, port: int, address: str) -> socket.socket:
    """A socket from which the greeting has been read."""
    try:
        sock = socket.create_connection((host, port), SECONDS_TO_GREET)
    except ConnectionRefusedError:
        message = f"Nothing is listening at {address}. Start a server with: parlour serve"
        raise Disconnected(message) from None
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Disconnected(f"Cannot connect to {address}: {str(cause).lower()}.") from None
    greeting = None
    with suppress(OSError, Refusal), sock.makefile("rb", buffering=0) as lines:
        greeting = parse(lines.readline(_CHUNK)).get("type")
    if greeting != "hello":
        sock.close()
        fault = "has no room for another player" if greeting == "bye" else "is no Parlour server"
        raise Disconnected(f"{address} {fault}.")
    return sock


class _Pipe:
    """Passes everything through."""

    def __init__(self) -> None:
        self.row = ""
        """What the server has sent since its last line end."""

    def typed(self, keys: bytes) -> bytes:
        """Gives what is to be sent."""
        return keys

    def received(self, text: str) -> None:
        self.row = (self.row + text).rpartition("\n")[2]
        _write(text.replace("\r\n", "\n"))


class _Terminal(_Pipe):
    """Keeps the prompt and the half-typed line at the bottom, below whatever arrives."""

    def __init__(self) -> None:
        super().__init__()
        self._editor = LineEditor()
        self._decode = getincrementaldecoder(sys.stdin.encoding)("replace").decode

    def typed(self, keys: bytes) -> bytes:
        lines = self._editor.feed(self._decode(keys))
        echoes = []
        for line in lines:
            prompt = self.row if self.row.endswith(_PROMPT_END) else ""
            self.row = self.row.removesuffix(prompt)
            echoes.append(prompt + masked(line))
        self._draw(echoes)
        return "".join(f"{line}\n" for line in lines).encode()

    def received(self, text: str) -> None:
        *lines, self.row = (self.row + text).split("\r\n")
        # A prompt that the server closed before it was answered is about to be put up again.
        self._draw([line for line in lines if not line.endswith(_PROMPT_END)])

    def _draw(self, lines: list[str]) -> None:
        above = "".join(f"\r\x1b[K{line}\n" for line in lines)
        prompt = self.row.rpartition("\r")[2]
        _write(above + self._editor.picture(prompt, shutil.get_terminal_size().columns))


@contextmanager
def _console() -> Iterator[_Pipe]:
    if not (os.isatty(_STDIN) and sys.stdout.isatty()):
        yield _Pipe()
        return
    modes, terminal = termios.tcgetattr(_STDIN), _Terminal()

    def take_the_keyboard(*_: object) -> None:
        """Again after Ctrl-Z, since the shell has had it meanwhile."""
        tty.setcbreak(_STDIN, termios.TCSANOW)
        terminal.received("")

    signal.signal(signal.SIGCONT, take_the_keyboard)
    for ending in _ENDINGS:
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    try:
        take_the_keyboard()
        yield terminal
    finally:
        signal.signal(signal.SIGCONT, signal.SIG_DFL)
        # After SIGHUP there may be no terminal to give back.
        with suppress(OSError, termios.error):
            _write("\r\x1b[K")
            termios.tcsetattr(_STDIN, termios.TCSANOW, modes)


def _relay(sock: socket.socket, console: _Pipe, unsent: bytes) -> bool:
    """Runs until the server closes. Says whether it did so in good order."""
    decode = getincrementaldecoder("utf-8")("replace").decode
    input_ended = False
    sock.setblocking(False)
    try:
        while True:
            sources = [sock.fileno()] if unsent or input_ended else [sock.fileno(), _STDIN]
            readable, writable, _ = select.select(sources, [sock] if unsent else [], [])
            if sock.fileno() in readable:
                if not (data := sock.recv(_CHUNK)):
                    return input_ended or not console.row
                console.received(decode(data))
            elif writable:
                unsent = unsent[sock.send(unsent) :]
            elif keys := os.read(_STDIN, _CHUNK):
                unsent = console.typed(keys)
            else:
                input_ended = True
                sock.shutdown(socket.SHUT_WR)
    except OSError:
        return False


def _write(text: str) -> None:
    """Whoever reads the output may stop, as `head` does. That ends the client, and is no fault."""
    data = text.encode(sys.stdout.encoding, errors="replace")
    try:
        while data:
            data = data[os.write(sys.stdout.fileno(), data) :]
    except BrokenPipeError:
        raise SystemExit(0) from None
