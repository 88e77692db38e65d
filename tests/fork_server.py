"""Starts `parlour` commands as forks of a process that has already done their slow imports.

Importing is most of what a short command costs, and the tests run hundreds. A fork is a real
process, with its own streams, folder, environment and exit status. Run as a script, this file is
the process that forks.
"""

import atexit
import fcntl
import gc
import os
import runpy
import signal
import socket
import subprocess
import sys
import termios
import threading
import time
from functools import cache
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path

# The commands' own modules are left out, so that each is still imported as it is for users.
PRELOADED = (
    "parlour.cli", "parlour.installed_games", "parlour.authoring", "parlour_engine.server",
    "parlour_clients.conformance.server", "parlour_clients.bot.runner", "rich.table", "urwid",
    "scipy.special",
)  # fmt: skip
# Python reads these variables only as it starts, so each set of their values has a server.
READ_AT_START = "PYTHON", "LANG", "LC_"


def variables(environment, *prefixes):
    return frozenset(each for each in environment.items() if each[0].startswith(prefixes))


def can_fork(environment):
    """Whether the environment leaves Python's own settings, such as its import path, alone."""
    return variables(environment or os.environ, "PYTHON") == variables(os.environ, "PYTHON")


class ForkServer:
    def __init__(self, settings):
        self._socket, theirs = socket.socketpair()
        self._connection = Connection(os.dup(self._socket.fileno()))
        self._lock = threading.Lock()
        environment = dict(os.environ.items() - variables(os.environ, *READ_AT_START) | settings)
        with theirs:
            command = [sys.executable, "-P", __file__]
            self._process = subprocess.Popen(command, stdin=theirs, env=environment)
        atexit.register(self._close)

    def ask(self, request, streams=()):
        with self._lock:
            socket.send_fds(self._socket, [b"?"], streams)
            self._connection.send(request)
            return self._connection.recv()

    def _close(self):
        self._socket.shutdown(socket.SHUT_WR)
        self._process.wait()


server_for = cache(ForkServer)


class ForkedCommand:
    """As much of `subprocess.Popen` as the tests use. `streams` are three file descriptors."""

    def __init__(self, arguments, streams, cwd=None, env=None):
        env = dict(os.environ if env is None else env)
        self._server = server_for(variables(env, *READ_AT_START))
        self.pid = self._server.ask((arguments, str(Path(cwd or ".").resolve()), env), streams)
        self.returncode = None

    def poll(self):
        if self.returncode is None:
            self.returncode = self._server.ask(self.pid)
        return self.returncode

    def wait(self, timeout=float("inf")):
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired("parlour", timeout)
            time.sleep(0.01)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def fork_on_request():
    """Returns only in a fork, with its request. A pid is a request for that fork's exit status."""
    with socket.socket(fileno=os.dup(0)) as parent, Connection(os.dup(0)) as connection:
        while (received := socket.recv_fds(parent, 1, 3))[0]:
            request, streams = connection.recv(), received[1]
            if isinstance(request, int):
                ended, status = os.waitpid(request, os.WNOHANG)
                connection.send(os.waitstatus_to_exitcode(status) if ended else None)
            elif pid := os.fork():
                connection.send(pid)
                for stream in streams:
                    os.close(stream)
            else:
                return streams, *request
    sys.exit()


def become(streams, arguments, cwd, env):
    """Does what `python -m parlour` would. A terminal on standard input becomes its own."""
    for number, name in enumerate(["stdin", "stdout", "stderr"]):
        os.dup2(streams[number], number)
        os.close(streams[number])
        old, by_lines = getattr(sys, name), name == "stderr" or os.isatty(number)
        mode, buffering = "w" if number else "r", 1 if by_lines else -1
        new = os.fdopen(number, mode, buffering, old.encoding, old.errors, "\n", closefd=False)
        setattr(sys, name, new)
        setattr(sys, f"__{name}__", new)
    if os.isatty(0):
        os.setsid()
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.path.insert(0, cwd)
    sys.argv[1:] = arguments
    runpy.run_module("parlour", run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    for module in PRELOADED:
        import_module(module)
    gc.freeze()
    become(*fork_on_request())
