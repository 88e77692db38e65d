"""The line client: the text dialect, as on `nc`, with line editing and history."""

import os
import select
import shutil
import signal
import socket
import sys
import threading
from codecs import getincrementaldecoder
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from parlour_clients.connection import SECONDS_TO_GREET, Disconnected
from parlour_clients.keepalive import keep_alive
from parlour_clients.line_editor import LineEditor, masked
from parlour_protocol.codec import parse
from parlour_protocol.errors import Refusal
from parlour_protocol.wording import format_address

_STDIN = 0
_CHUNK = 4096
_PROMPT_END = "> "


def run(host: str, port: int, game: str | None) -> int:
    """Plays until the user quits or their input ends. Returns the exit status.

    Raises Disconnected if the server cannot be reached, or closes the connection unexpectedly.
    """
    address = format_address(host, port)
    first_line = f"play {game}\n" if game else "\n"
    with _connect(host, port, address) as sock, _console() as console:
        if not _relay(sock, console, first_line.encode()):
            raise Disconnected(f"The connection to {address} was lost.")
    return 0


def run_unedited(host: str, port: int, game: str | None) -> int:
    """The same for Windows, where the console edits lines, and `select` cannot wait for it."""
    address, console = format_address(host, port), _PipeConsole()
    decode, input_ended = getincrementaldecoder("utf-8")("replace").decode, threading.Event()

    def send_input() -> None:
        with suppress(OSError):
            sock.sendall(f"play {game}\n".encode() if game else b"\n")
            while keys := os.read(_STDIN, _CHUNK):
                sock.sendall(keys)
            input_ended.set()
            sock.shutdown(socket.SHUT_WR)

    with _connect(host, port, address) as sock, suppress(OSError):
        sock.settimeout(None)
        threading.Thread(target=send_input, daemon=True).start()
        while data := sock.recv(_CHUNK):
            console.received(decode(data))
        if input_ended.is_set() or not console.row:
            return 0
    raise Disconnected(f"The connection to {address} was lost.")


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
    keep_alive(sock)
    greeting = None
    with suppress(OSError, Refusal), sock.makefile("rb", buffering=0) as lines:
        greeting = parse(lines.readline(_CHUNK)).get("type")
    if greeting != "hello":
        sock.close()
        fault = "has no room for another player" if greeting == "bye" else "is no Parlour server"
        raise Disconnected(f"{address} {fault}.")
    return sock


class _PipeConsole:
    """The console when there is no terminal: it passes input and output straight through."""

    def __init__(self) -> None:
        self.row = ""
        """What the server has sent since its last line end."""

    def typed(self, keys: bytes) -> bytes:
        """Returns the bytes to send to the server."""
        return keys

    def received(self, text: str) -> None:
        self.row = (self.row + text).rpartition("\n")[2]
        _write(text.replace("\r\n", "\n"))


class _TerminalConsole(_PipeConsole):
    """Keeps the prompt and the half-typed line at the bottom, below whatever arrives."""

    def __init__(self) -> None:
        super().__init__()
        self._editor = LineEditor()
        # Bytes that mean nothing are sent as they are, or two such passwords would become one.
        self._decode = getincrementaldecoder(sys.stdin.encoding)("surrogateescape").decode

    def typed(self, keys: bytes) -> bytes:
        lines = self._editor.feed(self._decode(keys))
        echoes = []
        for line in lines:
            prompt = self.row if self.row.endswith(_PROMPT_END) else ""
            self.row = self.row.removesuffix(prompt)
            echoes.append(prompt + masked(line))
        self._draw(echoes)
        return "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")

    def received(self, text: str) -> None:
        *lines, self.row = (self.row + text).split("\r\n")
        # The server repeats a prompt that it interrupts, so the interrupted one is dropped.
        self._draw([line for line in lines if not line.endswith(_PROMPT_END)])

    def _draw(self, lines: list[str]) -> None:
        above = "".join(f"\r\x1b[K{line}\n" for line in lines)
        prompt = self.row.rpartition("\r")[2]
        _write(above + self._editor.render(prompt, shutil.get_terminal_size().columns))


@contextmanager
def _console() -> Iterator[_PipeConsole]:
    if not (os.isatty(_STDIN) and sys.stdout.isatty()):
        yield _PipeConsole()
        return
    import termios  # Windows has neither of these.
    import tty

    modes, terminal = termios.tcgetattr(_STDIN), _TerminalConsole()

    def set_terminal_mode(*_: object) -> None:
        """Also runs on resuming after Ctrl-Z, since the shell has reset the terminal's modes."""
        tty.setcbreak(_STDIN, termios.TCSANOW)
        terminal.received("")

    signal.signal(signal.SIGCONT, set_terminal_mode)
    for exit_signal in signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT:
        signal.signal(exit_signal, lambda number, _: sys.exit(128 + number))
    try:
        set_terminal_mode()
        yield terminal
    finally:
        signal.signal(signal.SIGCONT, signal.SIG_DFL)
        # After SIGHUP there may be no terminal to restore.
        with suppress(OSError, termios.error):
            _write("\r\x1b[K")
            termios.tcsetattr(_STDIN, termios.TCSANOW, modes)


def _relay(sock: socket.socket, console: _PipeConsole, unsent: bytes) -> bool:
    """Runs until the server closes the connection. Returns whether that was expected."""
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
    """Exits with status 0 if the reader has closed the pipe, as `head` does."""
    data = text.encode(sys.stdout.encoding, errors="replace")
    try:
        while data:
            data = data[os.write(sys.stdout.fileno(), data) :]
    except BrokenPipeError:
        raise SystemExit(0) from None
