"""Starts worker processes, sends them jobs, and replaces those that hang or die."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing import Pipe
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from attrs import evolve

from parlour.arena.guarded_bots import SECONDS_TO_LOAD, timeout_forfeit
from parlour.arena.plan import ScheduledGame, WorkerConfig
from parlour.arena.results import Forfeit, GameResult, Step
from parlour.arena.worker_state import WorkerState
from parlour.failure import Failure
from parlour_clients.exec_bot import describe_exit

# This sets how soon a hang is noticed after the clock has run out.
_SECONDS_BETWEEN_POLLS = 0.05
# A worker gives each `exec:` program up to a second to exit, though most exit at once.
_SECONDS_TO_EXIT = 3
# A worker that dies while no bot is running was killed from outside, or hit a bug in Parlour.
_MOST_UNEXPLAINED_DEATHS = 3

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # So that a bot that loops over a set plays the same every time.
    "OMP_NUM_THREADS": "1",  # There is already a worker for each core.
    "OPENBLAS_NUM_THREADS": "1",
}


class _WorkerDied(Exception):
    """A worker process died, or was killed for hanging, during a job.

    `forfeit` is that of the bot that caused it, if any. `steps` are those made before it died.
    """

    def __init__(self, cause: str, forfeit: Forfeit | None, steps: Sequence[Step]) -> None:
        self.cause = cause
        self.forfeit = forfeit
        self.steps = steps


class _Worker:
    """The parent's handle on one worker process."""

    def __init__(self, worker_config: WorkerConfig) -> None:
        self._clock = worker_config.clock
        self._channel, child_end = Pipe()
        with child_end, TemporaryFile() as memory:
            self._state = WorkerState(memory.fileno())
            shared = child_end.fileno(), memory.fileno()
            self._process = subprocess.Popen(
                [sys.executable, "-uPm", "parlour.arena.worker", *map(str, shared)],
                stdin=subprocess.PIPE,
                stdout=2,  # What a bot prints must not end up among the results.
                pass_fds=shared,
                cwd=worker_config.folder if Path(worker_config.folder).is_dir() else None,
                env=_ENVIRONMENT | os.environ,
                start_new_session=True,  # So that its children can be killed with it.
            )
        self._unsent: list[object] = [worker_config]

    def run_job(self, job: object) -> Any:
        """Sends a job and waits for its result. Raises _WorkerDied."""
        self._state.clear()
        overdue_bot = None
        with suppress(EOFError, OSError):
            for message in *self._unsent, job:
                self._channel.send(message)
            self._unsent.clear()
            while overdue_bot is None and self._process.poll() is None:
                if self._channel.poll(_SECONDS_BETWEEN_POLLS):
                    return self._channel.recv()
                overdue_bot = self._state.running_bot() if self._state.is_overdue() else None
        self.close(timeout=0 if overdue_bot is not None else _SECONDS_TO_EXIT)
        cause = describe_exit(self._process.returncode)
        running, forfeit = self._state.running_bot(), None
        if overdue_bot is not None:
            forfeit = timeout_forfeit(overdue_bot, self._clock or SECONDS_TO_LOAD)
        elif running is not None:
            forfeit = Forfeit(running, "crash", f"Its process {cause}.")
        raise _WorkerDied(cause, forfeit, self._state.steps())

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)

    def close(self, timeout: float = _SECONDS_TO_EXIT) -> None:
        self._channel.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout)
        self.kill()
        with self._process:
            pass


class WorkerPool:
    """Runs each call in an idle worker, and starts a new one if none is idle. Thread-safe."""

    def __init__(self, worker_config: WorkerConfig) -> None:
        self._worker_config = worker_config
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._closed = False

    def load(self, bot: int, game: str) -> None:
        """Raises a Failure if the bot cannot be loaded."""
        try:
            self._run_job((bot, game))
        except _WorkerDied as death:
            cause = "hung" if death.forfeit and death.forfeit.fault == "hang" else death.cause
            name = self._worker_config.label(bot)
            raise Failure(f"{name} {cause} while it was being loaded.") from None

    def play(self, scheduled: ScheduledGame) -> GameResult:
        """Plays the game to its end. If a worker dies, a new one continues from the last move."""
        unexplained = 0
        while True:
            try:
                result: GameResult = self._run_job(scheduled)
            except _WorkerDied as death:
                unexplained += not death.forfeit
                if unexplained == _MOST_UNEXPLAINED_DEATHS:
                    raise Failure(f"The worker for game {scheduled.id} {death.cause}.") from None
                forfeits = [death.forfeit] if death.forfeit else []
                scheduled = evolve(scheduled, steps=[*scheduled.steps, *death.steps, *forfeits])
            else:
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
        with self._lock:
            if self._closed:
                raise Failure("The run was stopped.")
            try:
                worker = self._idle.pop() if self._idle else _Worker(self._worker_config)
            except OSError as error:
                raise Failure(f"Cannot start another worker: {error.strerror}.") from None
            self._busy.add(worker)
        try:
            answer = worker.run_job(job)
        except _WorkerDied:
            with self._lock:
                self._busy.remove(worker)
            raise
        with self._lock:
            self._busy.remove(worker)
            self._idle.append(worker)
        if isinstance(answer, Failure):
            raise answer
        return answer
