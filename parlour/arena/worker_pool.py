"""Starts worker processes, sends them jobs, and replaces those that die."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial
from multiprocessing import Pipe
from pathlib import Path
from typing import Any, TypeVar

from parlour.arena.plan import ScheduledGame, WorkerConfig
from parlour.arena.results import Forfeit, GameResult
from parlour.bot_runner.keeper import send_signal
from parlour.bot_runner.process import describe_exit
from parlour.failure import Failure

T = TypeVar("T")

# A worker gives each bot up to a second to exit, though most exit at once.
_SECONDS_TO_EXIT = 3
# No bot runs in a worker, so one that dies was killed from outside, or hit a bug in Parlour.
_TRIES = 3


class _Worker:
    """The parent's handle on one worker process."""

    def __init__(self, worker_config: WorkerConfig) -> None:
        self._channel, child_end = Pipe()
        with child_end:
            self._process = subprocess.Popen(
                [sys.executable, "-uPm", "parlour.arena.worker", str(child_end.fileno())],
                stdin=subprocess.PIPE,
                stdout=2,  # What a game prints must not end up among the results.
                pass_fds=[child_end.fileno()],
                cwd=worker_config.folder if Path(worker_config.folder).is_dir() else None,
                env={**os.environ, **worker_config.environment},
                start_new_session=True,  # So that Ctrl-C reaches only the parent.
            )
        self._unsent: list[object] = [worker_config]

    def run_job(self, job: object) -> Any:
        """Sends a job and waits for its result. Raises EOFError or OSError if the worker dies."""
        for message in *self._unsent, job:
            self._channel.send(message)
        self._unsent.clear()
        return self._channel.recv()

    def kill(self) -> None:
        send_signal(-self._process.pid, signal.SIGKILL)

    def close(self) -> str:
        """Returns how the process ended."""
        self._channel.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_EXIT)
        self.kill()
        with self._process:
            return describe_exit(self._process.wait())


class WorkerPool:
    """Runs each call in an idle worker, and starts a new one if none is idle. Thread-safe."""

    def __init__(self, worker_config: WorkerConfig) -> None:
        self._worker_config = worker_config
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._closed = False

    def load(self, bot: int, game: str) -> Forfeit | None:
        """Says why the bot cannot be loaded, if it cannot."""
        problem: Forfeit | None = self._run_job((bot, game))
        return problem

    def play(self, scheduled: ScheduledGame) -> GameResult:
        result: GameResult = self._run_job(scheduled)
        return result

    def call(self, function: "partial[T]") -> T:
        """Runs a function in a worker, which has the game files and a core of its own."""
        result: T = self._run_job(function)
        return result

    def close(self) -> None:
        """Ends every worker. Calls that are in progress raise a Failure."""
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.kill()
        while self._idle:
            self._idle.pop().close()

    def _run_job(self, job: object) -> Any:
        """If the worker dies, a new one starts the job again."""
        for _ in range(_TRIES):
            worker = self._take_worker()
            try:
                answer = worker.run_job(job)
            except (EOFError, OSError):
                with self._lock:
                    self._busy.remove(worker)
                cause = worker.close()
                continue
            with self._lock:
                self._busy.remove(worker)
                self._idle.append(worker)
            if isinstance(answer, Failure):
                raise answer
            return answer
        other = "a game's values" if isinstance(job, partial) else "loading a bot"
        task = f"game {job.id}" if isinstance(job, ScheduledGame) else other
        raise Failure(f"The worker for {task} {cause}.")

    def _take_worker(self) -> _Worker:
        with self._lock:
            if self._closed:
                raise Failure("The run was stopped.")
            try:
                worker = self._idle.pop() if self._idle else _Worker(self._worker_config)
            except OSError as error:
                raise Failure(f"Cannot start another worker: {error.strerror}.") from None
            self._busy.add(worker)
            return worker
