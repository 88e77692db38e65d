"""The house's end of one `worker_process`. It replaces a process that has died or stopped."""

import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from subprocess import PIPE
from typing import Any

import orjson
import trio

from parlour_bots.house.error_log import log
from parlour_protocol.codec import dumps

# A working process shows life every second. One that is still importing cannot yet.
SILENT_SECONDS, _SECONDS_TO_START = 10, 18
# A worker may have been killed or stopped from outside. One that is lost twice was lost to its job.
_ATTEMPTS = 2


class NoAnswer(Exception):
    """The job took too long, or ended its process. The message says which."""


class Worker:
    """Does one job at a time. Its process starts when it is first needed."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str] = {}) -> None:
        """The process gets this `environment` on top of the usual one."""
        self._command = command
        self._environment = environment
        self._process: trio.Process | None = None
        self._loaded: dict[str, bool | None] = {}

    async def load(self, game: str, seconds: float) -> bool | None:
        """Whether the game's `expert` can search less, or None if it does not load."""
        if game not in self._loaded:
            self._loaded[game] = await self.ask(["warm_up", game], seconds)
        return self._loaded[game]

    async def ask(
        self,
        job: Sequence[object],
        seconds: float,
        prepare: Callable[[], Awaitable[object]] | None = None,
    ) -> Any:
        """Raises NoAnswer. If the process has to be replaced, `prepare` readies the new one."""
        for attempt in range(_ATTEMPTS):
            if attempt and prepare:
                await prepare()
            try:
                return await self._exchange(job, seconds)
            except (OSError, EOFError, trio.BrokenResourceError, trio.TooSlowError) as error:
                cause = "it stopped answering" if type(error) is trio.TooSlowError else "it ended"
                log("expert_worker_lost", cause=cause, error=type(error).__name__)
                await self.stop()
        raise NoAnswer("its process was lost twice")

    async def stop(self) -> None:
        process, self._process = self._process, None
        self._loaded.clear()
        if process:
            assert process.stdin
            assert process.stdout
            process.kill()
            with trio.CancelScope(shield=True):
                async with process.stdin, process.stdout:
                    await process.wait()

    async def _exchange(self, job: Sequence[object], seconds: float) -> Any:
        with trio.fail_after(SILENT_SECONDS if self._process else _SECONDS_TO_START) as silence:
            self._process = process = self._process or await self._start()
            assert process.stdin
            assert process.stdout
            await process.stdin.send_all(dumps(job) + b"\n")
            answer, beats = b"", 0
            while not answer.endswith(b"\n"):
                data = await process.stdout.receive_some()
                if not data:
                    raise EOFError
                silence.relative_deadline = SILENT_SECONDS
                answer, beats = (answer + data).lstrip(), beats + data.count(b"\n")
                if not answer and beats > seconds:
                    await self.stop()
                    raise NoAnswer(f"it took over {seconds:g} s")
        return orjson.loads(answer)

    async def _start(self) -> trio.Process:
        # numpy would start a thread for every core, and the server needs those cores more.
        environment = {"OPENBLAS_NUM_THREADS": "1", **os.environ, **self._environment}
        return await trio.lowlevel.open_process(
            self._command, stdin=PIPE, stdout=PIPE, env=environment
        )
