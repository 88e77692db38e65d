"""The processes that `expert` works in, so that no search or compile holds up a quick bot.

One worker, the searcher, runs every search. It is given a game only when that game's code is in
numba's cache on disk, so it never stops to compile. Other workers fill the cache. A background
worker compiles the games one by one at the lowest priority. If a game is needed before its turn, a
new worker compiles it at normal priority, and the background worker is stopped until that is done.
"""

import math
import os
from collections.abc import Sequence
from subprocess import PIPE
from typing import Any, Literal

import orjson
import trio

from parlour_bots.house.error_log import log
from parlour_bots.house.safe_calls import fallback_advice
from parlour_protocol.codec import encode
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Advice

# The delay lets the server start first, and spares a short-lived server from compiling at all.
_SECONDS_BEFORE_WARM_UP = 2
# A search takes a second at most, so even on a busy machine this is a hang.
_SEARCH_TIMEOUT_SECONDS = 120
# A worker may have been killed from outside. One that dies twice has been killed by its job.
_ATTEMPTS = 2
# A third would take the house past 500 MB, and slow the other two.
_COMPILES_AT_ONCE = 2


class Worker:
    """A process running `worker_process`. It starts when first needed, and again if it dies."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._process: trio.Process | None = None
        self._busy = trio.Lock()

    @property
    def started(self) -> bool:
        return self._process is not None or self._busy.locked()

    async def warm_up(self, game: str) -> None:
        """Has no timeout: a compile can take minutes on a busy machine, and a retry is no help."""
        await self._ask(f"warm_up {game}\n".encode(), math.inf)

    async def search(self, job: Literal["decide", "advise"], prompt: Prompt[object]) -> Any:
        """The worker's answer, or None if it could give none."""
        return await self._ask(f"{job} ".encode() + encode(prompt), _SEARCH_TIMEOUT_SECONDS)

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            assert process.stdin
            assert process.stdout
            process.kill()
            with trio.CancelScope(shield=True):
                async with process.stdin, process.stdout:
                    await process.wait()

    async def _ask(self, line: bytes, seconds: float) -> Any:
        async with self._busy:
            for _ in range(_ATTEMPTS):
                try:
                    with trio.fail_after(seconds):
                        return orjson.loads(await self._exchange(line))
                except (OSError, EOFError, trio.BrokenResourceError, trio.TooSlowError) as error:
                    log("expert_worker_lost", cause=type(error).__name__)
                    await self.stop()
        return None

    async def _exchange(self, line: bytes) -> bytes:
        self._process = process = self._process or await self._start()
        assert process.stdin
        assert process.stdout
        await process.stdin.send_all(line)
        answer = b""
        async for data in process.stdout:
            answer += data
            if answer.endswith(b"\n"):
                return answer
        raise EOFError

    async def _start(self) -> trio.Process:
        # numpy would start a thread for every core, and the server needs those cores more.
        environment = {"OPENBLAS_NUM_THREADS": "1", **os.environ}
        return await trio.lowlevel.open_process(
            self._command, stdin=PIPE, stdout=PIPE, env=environment
        )


class ExpertWorkers:
    """Runs `expert`'s searches, and compiles each game's code before its first search."""

    def __init__(self, games: GameRegistry, command: Sequence[str], nursery: trio.Nursery) -> None:
        """`command` starts one worker. The workers last as long as `nursery`."""
        self._games = games
        self._command = command
        self._nursery = nursery
        self._searcher = Worker(command)
        self._compiled = {game: trio.Event() for game in games}
        self._wanted: set[str] = set()
        self._compiling = trio.CapacityLimiter(_COMPILES_AT_ONCE)
        self._background_compile = trio.CancelScope()
        nursery.start_soon(self._run)

    def is_ready(self, game: str) -> bool:
        return self._compiled[game].is_set()

    async def until_ready(self, game: str) -> None:
        """Waits until the game is compiled, and has it compiled at once if it is not."""
        if not self.is_ready(game) and game not in self._wanted:
            self._wanted.add(game)
            self._background_compile.cancel()
            self._nursery.start_soon(self._compile_now, game)
        await self._compiled[game].wait()

    async def decide(self, prompt: Prompt[object]) -> str:
        return await self._searcher.search("decide", prompt) or fallback_advice(prompt).action

    async def advise(self, prompt: Prompt[object]) -> Advice:
        fields = await self._searcher.search("advise", prompt)
        return Advice(**fields) if fields else fallback_advice(prompt)

    async def _run(self) -> None:
        try:
            await trio.sleep(_SECONDS_BEFORE_WARM_UP)
            await self._compile_in_background()
            for game in self._games:
                await self._searcher.warm_up(game)
            await trio.sleep_forever()
        finally:
            await self._searcher.stop()

    async def _compile_in_background(self) -> None:
        worker = Worker([*self._command, "--background"])
        try:
            while to_do := [game for game in self._games if not self.is_ready(game)]:
                if wanted := self._wanted.intersection(to_do):
                    await worker.stop()
                    await self._compiled[wanted.pop()].wait()
                    continue
                with trio.CancelScope() as self._background_compile:
                    await worker.warm_up(to_do[0])
                    self._compiled[to_do[0]].set()
        finally:
            await worker.stop()

    async def _compile_now(self, game: str) -> None:
        async with self._compiling:
            worker = Worker(self._command)
            try:
                await worker.warm_up(game)
                # This worker has done its imports, so it can save a new searcher that time.
                if not self._searcher.started:
                    self._searcher, worker = worker, self._searcher
                self._compiled[game].set()
            finally:
                await worker.stop()
