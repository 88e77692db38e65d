"""Worker processes, as their parent sees them: it watches, and replaces those that hang or die."""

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

from parlour.arena.contestants import SECONDS_TO_LOAD, too_slow
from parlour.arena.plan import Field, Fixture
from parlour.arena.results import Forfeit, Played, Step
from parlour.arena.trail import Trail
from parlour.failure import Failure
from parlour_clients.bridge import fate

# How soon a hang is noticed, once the clock has run out.
_SECONDS_BETWEEN_LOOKS = 0.05
# A worker gives each program a second to exit, and most need none of it.
_SECONDS_TO_EXIT = 3
# A worker that dies with no bot to blame was killed from outside, or has met a fault in Parlour.
_MOST_UNEXPLAINED_DEATHS = 3

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # A bot that loops over a set of cards then plays the same every time.
    "OMP_NUM_THREADS": "1",  # There is already a worker for each core.
    "OPENBLAS_NUM_THREADS": "1",
}


class _Died(Exception):
    def __init__(self, how: str, blame: Forfeit | None, steps: Sequence[Step]) -> None:
        self.how = how
        self.blame = blame
        self.steps = steps


class _Worker:
    def __init__(self, field: Field) -> None:
        self._clock = field.clock
        self._channel, theirs = Pipe()
        with theirs, TemporaryFile() as memory:
            self._trail = Trail(memory.fileno())
            shared = theirs.fileno(), memory.fileno()
            self._process = subprocess.Popen(
                [sys.executable, "-uPm", "parlour.arena.worker", *map(str, shared)],
                stdin=subprocess.PIPE,
                stdout=2,  # What a bot prints must not end up among the results.
                pass_fds=shared,
                cwd=field.folder if Path(field.folder).is_dir() else None,
                env=_ENVIRONMENT | os.environ,
                start_new_session=True,  # So that it can be killed with all that it started.
            )
        self._unsent: list[object] = [field]

    def ask(self, job: object) -> Any:
        """Raises _Died."""
        self._trail.clear()
        late = None
        with suppress(EOFError, OSError):
            for message in *self._unsent, job:
                self._channel.send(message)
            self._unsent.clear()
            while late is None and self._process.poll() is None:
                if self._channel.poll(_SECONDS_BETWEEN_LOOKS):
                    return self._channel.recv()
                late = self._trail.running() if self._trail.is_overdue() else None
        self.close(patience=0 if late is not None else _SECONDS_TO_EXIT)
        how, running, blame = fate(self._process.returncode), self._trail.running(), None
        if late is not None:
            blame = too_slow(late, self._clock or SECONDS_TO_LOAD)
        elif running is not None:
            blame = Forfeit(running, "crash", f"Its process {how}.")
        raise _Died(how, blame, self._trail.steps())

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)

    def close(self, patience: float = _SECONDS_TO_EXIT) -> None:
        self._channel.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        self.kill()
        with self._process:
            pass


class Crew:
    """Has as many workers as there are threads that call it at once."""

    def __init__(self, field: Field) -> None:
        self._field = field
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._closed = False

    def load(self, bot: int, game: str) -> None:
        """Raises a Failure if the bot cannot be loaded."""
        try:
            self._ask((bot, game))
        except _Died as death:
            how = "hung" if death.blame and death.blame.fault == "hang" else death.how
            raise Failure(f"{self._field.label(bot)} {how} while it was being loaded.") from None

    def play(self, fixture: Fixture) -> Played:
        """Whatever the bots do, the game is played to its end."""
        unexplained = 0
        while True:
            try:
                played: Played = self._ask(fixture)
            except _Died as death:
                unexplained += not death.blame
                if unexplained == _MOST_UNEXPLAINED_DEATHS:
                    raise Failure(f"The worker for game {fixture.id} {death.how}.") from None
                blame = [death.blame] if death.blame else []
                fixture = evolve(fixture, steps=[*fixture.steps, *death.steps, *blame])
            else:
                return played

    def close(self) -> None:
        """Ends every worker. Calls that are under way raise a Failure."""
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.kill()
        while self._idle:
            self._idle.pop().close()

    def _ask(self, job: object) -> Any:
        with self._lock:
            if self._closed:
                raise Failure("The run was stopped.")
            try:
                worker = self._idle.pop() if self._idle else _Worker(self._field)
            except OSError as error:
                raise Failure(f"Cannot start another worker: {error.strerror}.") from None
            self._busy.add(worker)
        try:
            answer = worker.ask(job)
        except _Died:
            with self._lock:
                self._busy.remove(worker)
            raise
        with self._lock:
            self._busy.remove(worker)
            self._idle.append(worker)
        if isinstance(answer, Failure):
            raise answer
        return answer
