"""The processes that `expert` works in, so that no search or compile holds up a quick bot.

One *thinker* does every search. It is given a game only when that game's code is in numba's cache
on disk, so it never stops to compile. Other processes fill the cache: one goes through all the
games at the lowest priority. A game that is wanted before then gets one of its own, and the first
is put off until that is done.
"""

import math
import os
import sys
from subprocess import PIPE
from typing import Any, Literal

import orjson
import trio

from parlour_bots.house.faults import log
from parlour_bots.house.moves import last_resort
from parlour_protocol.codec import encode
from parlour_protocol.games import GAMES
from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice

# The server's start comes first, and a server that lives only a moment compiles nothing.
_SECONDS_BEFORE_WARM_UP = 2
# A search takes a second at most, so even on a busy machine this is a hang.
_SECONDS_TO_THINK = 120
# A worker may have been killed from outside. One that dies twice has been killed by its job.
_ATTEMPTS = 2
# A third would take the house past 500 MB, and slow the other two.
_COMPILES_AT_ONCE = 2


class Worker:
    """A process running `worker.py`. It starts when it is first needed, and again if it dies."""

    def __init__(self, *, background: bool = False) -> None:
        self._background = background
        self._process: trio.Process | None = None
        self._busy = trio.Lock()

    @property
    def started(self) -> bool:
        return self._process is not None or self._busy.locked()

    async def warm_up(self, game: str) -> None:
        """On a busy machine a compile can take minutes, and starting again would not help."""
        await self._ask(f"warm_up {game}\n".encode(), math.inf)

    async def think(self, job: Literal["decide", "advise"], prompt: Prompt[object]) -> Any:
        """The worker's answer, or None if it could give none."""
        return await self._ask(f"{job} ".encode() + encode(prompt), _SECONDS_TO_THINK)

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
        command = [sys.executable, "-P", "-m", "parlour_bots.house.worker"]
        command += ["--background"] if self._background else []
        # numpy would start a thread for every core, and the server needs those cores more.
        environment = {"OPENBLAS_NUM_THREADS": "1", **os.environ}
        return await trio.lowlevel.open_process(command, stdin=PIPE, stdout=PIPE, env=environment)


class Study:
    def __init__(self, nursery: trio.Nursery) -> None:
        """Its processes last as long as `nursery`."""
        self._nursery = nursery
        self._thinker = Worker()
        self._compiled = {game: trio.Event() for game in GAMES}
        self._wanted: set[str] = set()
        self._compiling = trio.CapacityLimiter(_COMPILES_AT_ONCE)
        self._leisure = trio.CancelScope()
        nursery.start_soon(self._keep)

    def is_ready(self, game: str) -> bool:
        return self._compiled[game].is_set()

    async def until_ready(self, game: str) -> None:
        """Somebody wants this game now."""
        if not self.is_ready(game) and game not in self._wanted:
            self._wanted.add(game)
            self._leisure.cancel()
            self._nursery.start_soon(self._compile_now, game)
        await self._compiled[game].wait()

    async def decide(self, prompt: Prompt[object]) -> str:
        return await self._thinker.think("decide", prompt) or last_resort(prompt).action

    async def advise(self, prompt: Prompt[object]) -> Advice:
        fields = await self._thinker.think("advise", prompt)
        return Advice(**fields) if fields else last_resort(prompt)

    async def _keep(self) -> None:
        try:
            await trio.sleep(_SECONDS_BEFORE_WARM_UP)
            await self._compile_at_leisure()
            for game in GAMES:
                await self._thinker.warm_up(game)
            await trio.sleep_forever()
        finally:
            await self._thinker.stop()

    async def _compile_at_leisure(self) -> None:
        worker = Worker(background=True)
        try:
            while to_do := [game for game in GAMES if not self.is_ready(game)]:
                if wanted := self._wanted.intersection(to_do):
                    await worker.stop()
                    await self._compiled[wanted.pop()].wait()
                    continue
                with trio.CancelScope() as self._leisure:
                    await worker.warm_up(to_do[0])
                    self._compiled[to_do[0]].set()
        finally:
            await worker.stop()

    async def _compile_now(self, game: str) -> None:
        async with self._compiling:
            worker = Worker()
            try:
                await worker.warm_up(game)
                # It has paid for the imports already, which a new thinker would do again.
                if not self._thinker.started:
                    self._thinker, worker = worker, self._thinker
                self._compiled[game].set()
            finally:
                await worker.stop()
