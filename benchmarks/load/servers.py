"""The server under test, and what the operating system says that it uses."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from attrs import frozen

# The system's temporary folder may be in memory, where a sync costs nothing.
SCRATCH = Path(__file__).parent


@frozen
class Running:
    process: psutil.Process
    port: int
    seconds_to_listen: float = 0
    web_port: int = 0

    def cpu_seconds(self) -> float:
        """User and system time, of all threads."""
        return float(sum(self.process.cpu_times()[:2]))

    def megabytes(self) -> float:
        return float(self.process.memory_info().rss / 1e6)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=SCRATCH, prefix="scratch-") as folder:
        yield Path(folder)


@contextmanager
def parlour(
    house: bool = False,
    data: Path | None = None,
    python: str = sys.executable,
    config: str = "",
    web: bool = False,
) -> Iterator[Running]:
    """`parlour serve`, with every default: a move is on disk before it is acknowledged."""
    with scratch_folder() as scratch:
        command = [python, "-P", "-m", "parlour", "serve", "--port", "0"]
        command += ["--data", str(data or scratch), *([] if house else ["--no-bots"])]
        command += ["--web", "0"] if web else []
        if config:
            (scratch / "parlour.toml").write_text(config)
            command += ["--config", str(scratch / "parlour.toml")]
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            assert server.stdout
            try:
                port = int(server.stdout.readline().rpartition(b":")[2])
                seconds = time.perf_counter() - start
                web_port = int(server.stdout.readline().rpartition(b":")[2]) if web else 0
                yield Running(psutil.Process(server.pid), port, seconds, web_port)
            finally:
                server.terminate()
