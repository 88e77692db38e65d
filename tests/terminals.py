"""`parlour play` on a real pseudo-terminal, with an emulator to say what is on the screen."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import termios
import time

import pyte

from tests.fork_server import ForkedCommand, can_fork
from tests.servers import PARLOUR, PATIENCE

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
ENTER, ESC, TAB = "\r", "\x1b", "\t"

# Told that the terminal can take whole frames, urwid marks where each begins and ends.
_ASKS_FOR_FRAMES, _TAKES_FRAMES = b"\x1b[?2026$p", b"\x1b[?2026;2$y"
_FRAME_BEGINS, _FRAME_ENDS = b"\x1b[?2026h", b"\x1b[?2026l"
# Questions to the terminal that pyte would print.
_QUERY = re.compile(rb"\x1b[P\]].*?(?:\x1b\\|\x07)|\x1b\[[?>][0-9;]*(?:\$p|q)")


def own_folders(home, **more):
    """An environment that keeps the client away from the real user's folders and terminal."""
    kept = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    folders = {f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ("DATA", "STATE")}
    terminal = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
    return {**kept, **folders, "HOME": str(home), **terminal, **more}


class Terminal:
    def __init__(self, home, *arguments, size=(80, 24), command=PARLOUR, **environment):
        self.keyboard, self._terminal = pty.openpty()
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self._unfed = b""
        self._lines = {}
        self.resize(*size)
        self.modes = termios.tcgetattr(self._terminal)
        arguments, env = ["play", *map(str, arguments)], own_folders(home, **environment)
        if command == PARLOUR and can_fork(env):
            self.process = ForkedCommand(arguments, [self._terminal] * 3, env=env)
            return
        self.process = subprocess.Popen(
            [*command, *arguments],
            stdin=self._terminal,
            stdout=self._terminal,
            stderr=self._terminal,
            env=env,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGTERM)
        self.exit_status()
        os.close(self.keyboard)
        os.close(self._terminal)

    @property
    def lines(self):
        screen = self.screen
        for y in screen.dirty:
            self._lines[y] = "".join(screen.buffer[y][x].data for x in range(screen.columns))
        screen.dirty.clear()
        return [self._lines[y] for y in range(screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def caption(self):
        return self.lines[-2].strip()

    def press(self, *keys):
        os.write(self.keyboard, "".join(keys).encode())
        return self

    def click(self, x, y):
        return self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def click_on(self, text):
        self.sees(re.escape(text))
        y = max(y for y, line in enumerate(self.lines) if text in line)
        return self.click(self.lines[y].index(text), y)

    def resize(self, width, height):
        self.screen.resize(height, width)
        fcntl.ioctl(self.keyboard, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))
        return self

    def sees(self, pattern):
        return self.until(lambda: re.search(pattern, self.text))

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            alive = self._read() or self.process.poll() is None
            assert alive, f"The client has ended:\n{self.text}"
            assert time.monotonic() < deadline, f"It never came:\n{self.text}"
        return found

    def changes(self, *keys):
        """Presses the keys, and waits for any change."""
        before = self.text
        self.press(*keys).until(lambda: self.text != before)
        return self

    def exit_status(self):
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None:
            self._read()
            if time.monotonic() > deadline:
                self.process.kill()
        while self._read(0):
            pass
        return self.process.returncode

    @property
    def is_restored(self):
        """Whether the line settings and the screen, cursor and mouse modes are as at the start."""
        switches = re.findall(rb"\x1b\[\?([0-9;]+)([hl])", self.output)
        last = {mode: state for modes, state in switches for mode in modes.split(b";")}
        left_on = {mode for mode, state in last.items() if state == b"h"}
        restored = left_on == {b"25"} and b"1049" in last
        return restored and termios.tcgetattr(self._terminal) == self.modes

    def _read(self, seconds=0.05):
        if not select.select([self.keyboard], [], [], seconds)[0]:
            return False
        data = os.read(self.keyboard, 65_536)
        if _ASKS_FOR_FRAMES in self.output[-len(_ASKS_FOR_FRAMES) + 1 :] + data:
            os.write(self.keyboard, _TAKES_FRAMES)
        self.output += data
        self._unfed += data
        if self._unfed.rfind(_FRAME_BEGINS) <= self._unfed.rfind(_FRAME_ENDS):
            self._stream.feed(_QUERY.sub(b"", self._unfed))
            self._unfed = b""
        return True
