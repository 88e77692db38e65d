"""The server that `parlour play` starts when it finds none, for as long as anybody is playing.

All of one user's windows share it. They coordinate through three lock files in its folder, because
the kernel releases a lock however its holder dies:

    guests    Each client holds a shared lock. The server stops when it gets an exclusive one.
    address   The server holds it while it lives. The file says where it listens.
    starting  A client holds it while it looks for the server, or starts one.

Each set of game files has a private server of its own, so that their tables never meet a server
that lacks them. Its players are usually the game's author, so it plays on after an edit.
"""

import fcntl
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Thread
from typing import IO, Self

from platformdirs import user_data_path

from parlour.failure import Failure
from parlour.installed_games import game_sources
from parlour_clients.address import parse_address
from parlour_clients.connection import Disconnected
from parlour_protocol.wording import printable

_ANNOUNCEMENT = "listening on "
_SECONDS_BETWEEN_POLLS = 0.02
# The longest wait for the server to stop. After that, the lock is probably a new server's.
_SECONDS_TO_STOP = 10


class PrivateServer:
    def __init__(self) -> None:
        sources = sorted(game_sources(), key=lambda source: source.path)
        self._code = _digest(sources) if sources else ""
        self.name = f"private-{_digest([each.path for each in sources])}" if sources else "private"
        # Not the folder of `parlour serve` itself, which could then not start beside this one.
        self._folder = user_data_path("parlour") / self.name

    def __enter__(self) -> Self:
        try:
            self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o700, exist_ok=True)
            self._clients_lock = (self._folder / "guests").open("a")
        except OSError as error:
            raise Failure(f"Cannot keep games in {self._folder}: {error.strerror}.") from None
        fcntl.flock(self._clients_lock, fcntl.LOCK_SH)
        return self

    def __exit__(self, *_: object) -> None:
        """The last client to exit waits until the server has stopped. A game's faults are shown."""
        with self._clients_lock:
            is_last = _try_lock(self._clients_lock)
        deadline = time.monotonic() + _SECONDS_TO_STOP
        with suppress(OSError), (self._folder / "address").open() as address:
            while is_last and not _try_lock(address) and time.monotonic() < deadline:
                time.sleep(_SECONDS_BETWEEN_POLLS)
        with suppress(OSError):
            log = self._folder / "log"
            faults = re.findall(r"place='(.+?)' error='(\w+)'", log.read_text(errors="replace"))
            for place, error in dict.fromkeys(faults):
                print(printable(f"{place}: {error}. The traceback is in {log}"), file=sys.stderr)

    def locate(self) -> tuple[str, int]:
        """Starts the server, unless it is running. Raises Disconnected if it cannot."""
        path = self._folder / "address"
        try:
            with (self._folder / "starting").open("a") as starting, path.open("a") as address:
                fcntl.flock(starting, fcntl.LOCK_EX)
                if _try_lock(address):
                    self._start(address)
                elif self._code and (self._folder / "code").read_text() != self._code:
                    raise Disconnected(
                        "Another window is playing the game file as it was before. Close it first."
                    )
                return parse_address(_await_announcement(path))
        except OSError as error:
            raise Disconnected(f"Cannot start a private server: {error.strerror}.") from None

    def _start(self, address: IO[str]) -> None:
        address.truncate(0)
        if self._code:
            (self._folder / "code").write_text(self._code)
        with (self._folder / "log").open("w") as log:
            # The server's standard output is the locked file, so it inherits the lock. It gets its
            # own process session, so that closing this terminal does not end other windows' games.
            subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, self._folder],
                stdin=subprocess.DEVNULL,
                stdout=address,
                stderr=log,
                start_new_session=True,
            )
        address.close()


def _digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:12]


def _try_lock(file: IO[str]) -> bool:
    """Takes an exclusive lock, if nobody else holds one. Returns whether it did."""
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _await_announcement(path: Path) -> str:
    with path.open() as address:
        while not (line := path.read_text()).endswith("\n"):
            if _try_lock(address):
                log = path.with_name("log").read_text(errors="replace").strip()
                cause = log.rpartition("\n")[2] or "it was stopped."
                raise Disconnected(f"The private server did not start: {cause}")
            time.sleep(_SECONDS_BETWEEN_POLLS)
    return line.removeprefix(_ANNOUNCEMENT)


def _stop_when_all_have_left(folder: Path) -> None:
    # The lock is held until this process exits, so that a new client waits for it to stop.
    fcntl.flock(os.open(folder / "guests", os.O_RDONLY), fcntl.LOCK_EX)
    os.kill(os.getpid(), signal.SIGTERM)


def _serve(folder: Path) -> None:
    from parlour.commands.serve import serve

    Thread(target=_stop_when_all_have_left, args=[folder], daemon=True).start()
    try:
        serve(host=["127.0.0.1"], port=0, data=folder, accept_changed_rules=bool(game_sources()))
    except Failure as failure:
        sys.exit(str(failure))


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
