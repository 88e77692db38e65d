"""A real `parlour serve` process, and blocking clients that talk to it."""

import json
import os
import socket
import subprocess
import sys
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from weakref import WeakSet

import psutil
import trio

from tests.fork_server import ForkedCommand, can_fork

PARLOUR = [sys.executable, "-m", "parlour"]
# Only a test that is about to fail ever waits this long.
PATIENCE = 90


def start_parlour(arguments, stdin, stdout, stderr, cwd=None, env=None, **options):
    """Forks the command, unless it needs what only a new interpreter can have."""
    arguments = list(map(str, arguments))
    if options or not can_fork(env):
        streams = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
        return subprocess.Popen([*PARLOUR, *arguments], **streams, cwd=cwd, env=env, **options)
    return ForkedCommand(arguments, [each.fileno() for each in (stdin, stdout, stderr)], cwd, env)


def pipe():
    reading, writing = os.pipe()
    return os.fdopen(reading), os.fdopen(writing, "w")


def run_parlour(*arguments, input="", **options):
    stdin, keyboard = pipe()
    with TemporaryFile("w+") as stdout, TemporaryFile("w+") as stderr:
        with stdin:
            process = start_parlour(arguments, stdin, stdout, stderr, **options)
        with suppress(BrokenPipeError), keyboard:
            keyboard.write(input)
        try:
            status = process.wait(PATIENCE)
        finally:
            process.kill()
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(arguments, status, stdout.read(), stderr.read())


def reserve_port():
    """While this socket is open its port is given to nobody, yet a server may listen on it."""
    reserved = socket.socket()
    reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reserved.bind(("127.0.0.1", 0))
    return reserved


def is_alive(process):
    """The dead that nobody has buried do not count."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def all_end(processes):
    """Only its parent can wait for a process, so this keeps looking."""
    deadline = time.monotonic() + PATIENCE
    while any(map(is_alive, processes)) and time.monotonic() < deadline:
        time.sleep(0.02)
    return not any(map(is_alive, processes))


class ServerProcess:
    def __init__(self, folder, *flags, config=None, standby=False, port=0, **options):
        """Listens on a free port by default, with its data and its log in `folder`."""
        folder.mkdir(parents=True, exist_ok=True)
        self.data = folder / "data"
        self.log = folder / "log"
        self.sockets = WeakSet()
        command = ["serve", "--port", port, "--data", self.data, *flags]
        if config is not None:
            (folder / "parlour.toml").write_text(config)
            command += ["--config", folder / "parlour.toml"]
        self._output, stdout = pipe()
        with Path(os.devnull).open() as stdin, stdout, self.log.open("a") as log:
            self.process = start_parlour(command, stdin, stdout, log, **options)
        if standby:
            assert self.read_line() == "standing by", self.log.read_text()
        else:
            self.await_listening()

    def await_listening(self):
        line = self._output.readline()
        assert line.startswith("listening on "), self.log.is_file() and self.log.read_text()
        self.address = line.split()[2]
        self.port = int(self.address.rpartition(":")[2])

    def read_line(self):
        """The next line of what it prints when it is ready."""
        return self._output.readline().strip()

    def connect(self):
        sock = socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE)
        self.sockets.add(sock)
        return sock

    def client(self, **login):
        client = JsonClient(self.connect())
        if login:
            client.ok("login", **login)
        return client

    def __enter__(self):
        return self

    def __exit__(self, *_):
        # The server would wait two seconds for a client that has not hung up.
        for sock in list(self.sockets):
            with suppress(OSError):
                sock.shutdown(socket.SHUT_WR)
        self.process.terminate()
        self.process.wait(PATIENCE)
        self._output.close()


class JsonClient:
    """Speaks in plain dictionaries, with none of the project's own code."""

    def __init__(self, sock):
        self.socket = sock
        self.lines = sock.makefile("rb")
        self.pushes = deque()
        self.hello = self.read()

    def read(self):
        line = self.lines.readline()
        if not line.endswith(b"\n"):
            raise EOFError
        return json.loads(line)

    def send(self, type, **fields):
        self.socket.sendall(json.dumps({"type": type, **fields}).encode() + b"\n")

    def reply(self):
        while (message := self.read())["type"] not in ("ok", "error"):
            self.pushes.append(message)
        return message

    def ask(self, type, **fields):
        self.send(type, **fields)
        return self.reply()

    def ok(self, type, **fields):
        reply = self.ask(type, **fields)
        assert reply["type"] == "ok", reply
        return reply

    def until(self, *types):
        """The next push of one of these types, or kinds of event. Earlier pushes are dropped."""
        while True:
            push = self.pushes.popleft() if self.pushes else self.read()
            if push["type"] in types or push.get("kind") in types:
                return push

    def act(self, prompt, action=None):
        action = action or prompt["legal"][0]
        return self.ok("act", table=prompt["table"], turn=prompt["turn"], action=action)

    def close(self):
        self.lines.close()
        self.socket.close()


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await trio.sleep(0.01)
