"""The line client: the text dialect, as on `nc`, with line editing and history."""

import os
import select
import shutil
import signal
import socket
import sys
import threading
from codecs import getincrementaldecoder
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress

from parlour_clients.address import Address
from parlour_clients.line_editor import LineEditor, masked
from parlour_clients.line_link import Link

_STDIN = 0
_CHUNK = 4096
_PROMPT_END = "> "


def run(servers: Sequence[Address], game: str | None) -> int:
    """Plays until the user quits or their input ends. Returns the exit status.

    Raises Disconnected if no server can be reached, or a lone one hangs up unexpectedly.
    """
    first_line: bytes | None = _first_line(game)
    with closing(Link(servers)) as link, _console() as console:
        while first_line:
            was_expected = _relay(link, console, first_line)
            first_line = None if console.input_ended else link.follow(console.received)
    if not was_expected:
        raise link.lost()
    return 0


def run_unedited(servers: Sequence[Address], game: str | None) -> int:
    """The same for Windows, where the console edits lines, and `select` cannot wait for it."""
    console, decode = _PipeConsole(), getincrementaldecoder("utf-8")("replace").decode

    def send(data: bytes) -> None:
        with suppress(OSError):
            link.socket.sendall(data)

    def send_input() -> None:
        with suppress(OSError):
            while keys := os.read(_STDIN, _CHUNK):
                link.note_input(keys)
                send(keys)
            console.input_ended = True
            link.socket.shutdown(socket.SHUT_WR)

    with closing(Link(servers)) as link:
        send(_first_line(game))
        threading.Thread(target=send_input, daemon=True).start()
        while True:
            was_expected = False
            with suppress(OSError):
                while data := link.socket.recv(_CHUNK):
                    link.note_output(text := decode(data))
                    console.received(text)
                was_expected = console.input_ended or not console.row
            if console.input_ended or not (first_line := link.follow(console.received)):
                break
            send(first_line)
    if not was_expected:
        raise link.lost()
    return 0


def _first_line(game: str | None) -> bytes:
    return f"play {game}\n".encode() if game else b"\n"


class _PipeConsole:
    """The console when there is no terminal: it passes input and output straight through."""

    def __init__(self) -> None:
        self.row = ""
        """What the server has sent since its last line end."""
        self.input_ended = False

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


def _relay(link: Link, console: _PipeConsole, unsent: bytes) -> bool:
    """Runs until the server closes the connection. Returns whether that was expected."""
    decode = getincrementaldecoder("utf-8")("replace").decode
    sock = link.socket
    sock.setblocking(False)
    try:
        while True:
            takes_input = not (unsent or console.input_ended)
            sources = [sock.fileno(), _STDIN] if takes_input else [sock.fileno()]
            readable, writable, _ = select.select(sources, [sock] if unsent else [], [])
            if sock.fileno() in readable:
                if not (data := sock.recv(_CHUNK)):
                    return console.input_ended or not console.row
                link.note_output(text := decode(data))
                console.received(text)
            elif writable:
                unsent = unsent[sock.send(unsent) :]
            elif keys := os.read(_STDIN, _CHUNK):
                link.note_input(unsent := console.typed(keys))
            else:
                console.input_ended = True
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
