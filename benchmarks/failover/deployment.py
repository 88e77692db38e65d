"""Two servers and a durable PostgreSQL, on loopback. Its methods block."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import Thread

from tests.postgres import Postgres
from tests.servers import PATIENCE, JsonClient, pipe, reserve_port, start_parlour

_ROOT = Path(__file__).parents[2]


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {PATIENCE} s for {what}.")
        time.sleep(0.02)


class Server:
    def __init__(self, folder: Path, url: str, config: str, planted: str | None) -> None:
        self._reserved = reserve_port(), reserve_port()
        self.address, self.proxy_address = (each.getsockname() for each in self._reserved)
        self._folder, self._planted = folder, planted
        folder.mkdir()
        ports = f"port = {self.address[1]}\nproxy_port = {self.proxy_address[1]}"
        places = f'host = "127.0.0.1"\ndata = "."\ndatabase = "{url}"'
        (folder / "parlour.toml").write_text(f"{ports}\n{places}\n{config}\n")
        self.start()

    def start(self) -> None:
        self.state, self.since = "starting", time.monotonic()
        """`standing` or `listening`, as it last printed, and when."""
        command = ["serve", "--config", str(self._folder / "parlour.toml")]
        output, stdout = pipe()
        with Path(os.devnull).open() as stdin, stdout, (self._folder / "log").open("a") as log:
            if self._planted:
                command[:0] = sys.executable, "-m", "benchmarks.failover.planted", self._planted
                self.process = subprocess.Popen(command, stdout=stdout, stderr=log, cwd=_ROOT)
            else:
                self.process = start_parlour(command, stdin, stdout, log)

        def follow() -> None:
            with output:
                for line in output:
                    if line.startswith(("standing", "listening")):
                        self.since, self.state = time.monotonic(), line.split()[0]

        self._follower = Thread(target=follow, daemon=True)
        self._follower.start()

    def client(self) -> JsonClient:
        return JsonClient(socket.create_connection(self.address, PATIENCE))

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self._follower.join()
        self.state = "dead"

    def freeze(self) -> None:
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self) -> None:
        self.process.send_signal(signal.SIGCONT)

    def close(self) -> None:
        self.kill()
        for each in self._reserved:
            each.close()


class Deployment:
    def __init__(self, postgres: Postgres, servers: list[Server], lease: float) -> None:
        self.postgres, self.servers, self.lease = postgres, servers, lease
        self.addresses = [server.address for server in servers]

    def settle(self) -> tuple[Server, Server]:
        """Waits until one serves and the other stands by, and returns them in that order."""
        while True:
            wait_until(
                lambda: {each.state for each in self.servers} == {"listening", "standing"},
                "one server to serve, and one to stand by",
            )
            serving, standby = sorted(self.servers, key=lambda each: each.state)
            if serving.state == "listening":
                return serving, standby

    def restart_from_disk(self) -> None:
        """So that what is audited was not merely in some process's memory."""
        for server in self.servers:
            server.kill()
        self.postgres.crash()
        self.postgres.start()
        for server in self.servers:
            server.start()
        self.settle()


@contextmanager
def deployed(
    folder: Path, lease: float, house: bool = False, planted: str | None = None
) -> Iterator[Deployment]:
    config = f"lease_seconds = {lease}\nbots = {str(house).lower()}"
    with closing(Postgres(durable=True)) as postgres, ExitStack() as stack:
        servers = [
            stack.enter_context(closing(Server(folder / name, postgres.url, config, planted)))
            for name in "ab"
        ]
        yield Deployment(postgres, servers, lease)
