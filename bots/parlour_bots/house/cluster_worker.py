"""A `Worker` whose process runs beside a Dask worker. It needs the `cluster` extra.

The bot does not run in Dask's own process, so one that hangs or crashes cannot harm the cluster.
"""

import os
import sys
from collections.abc import Awaitable, Callable, Mapping, Sequence
from math import inf
from threading import Timer
from typing import Any
from uuid import uuid4

import orjson
import trio

from parlour_bots.house.worker import NoAnswer, Worker
from parlour_protocol.codec import dumps

# The code of the game files is in these variables.
_SHARED_VARIABLES = "PARLOUR_GAME_"
# For a job's two attempts to start their processes, and for the trips.
_SPARE_SECONDS = 10
# The house pings an idle worker far more often, so after this long it has gone.
_SECONDS_UNTIL_FORGOTTEN = 60
_THREADS = trio.CapacityLimiter(inf)

_here: dict[str, tuple[Worker, Timer]] = {}
"""On a Dask worker: each process that a house has there, and the timer that will end it."""


class ClusterAway(Exception):
    """Dask did not carry the job there and back. That is no fault of the bot's."""


class ClusterWorker(Worker):
    def __init__(self, command: Sequence[str], client: Any, address: str) -> None:
        """`address` is the Dask worker's. All jobs go there, where the games have been loaded."""
        shared = {k: v for k, v in os.environ.items() if k.startswith(_SHARED_VARIABLES)}
        super().__init__(command, shared)
        self._client = client
        self._address = address
        self._id = uuid4().hex

    async def ask(
        self,
        job: Sequence[object],
        seconds: float,
        prepare: Callable[[], Awaitable[object]] | None = None,
    ) -> Any:
        """Raises NoAnswer or ClusterAway."""

        def submit() -> tuple[Any, str]:
            task = self._id, self._command[1:], self._environment, dumps(job), seconds
            future = self._client.submit(_do, *task, workers=[self._address], pure=False)
            outcome: tuple[Any, str] = future.result(seconds + _SPARE_SECONDS)
            return outcome

        answer, failure = await through_dask(submit)
        if failure:
            self._loaded.clear()
            raise NoAnswer(failure)
        return answer


async def through_dask(call: Callable[[], Any]) -> Any:
    """Makes a blocking call of Dask's client. Raises ClusterAway."""

    def guarded() -> Any:
        try:
            return call()
        except BaseException as error:  # Dask raises many kinds, and asyncio's own among them.
            raise ClusterAway(f"{type(error).__name__}: {str(error)[:200]}") from None

    return await trio.to_thread.run_sync(guarded, abandon_on_cancel=True, limiter=_THREADS)


def _do(
    id: str, arguments: Sequence[str], environment: Mapping[str, str], job: bytes, seconds: float
) -> tuple[Any, str]:
    """Runs on a Dask worker. Returns the answer, or why there is none."""
    if id in _here:
        worker, timer = _here[id]
        timer.cancel()
    else:
        worker = Worker([sys.executable, *arguments], environment)
    try:
        return trio.run(worker.ask, orjson.loads(job), seconds), ""
    except NoAnswer as failure:
        return None, str(failure)
    finally:
        timer = Timer(_SECONDS_UNTIL_FORGOTTEN, lambda: trio.run(_here.pop(id)[0].stop))
        timer.daemon, _here[id] = True, (worker, timer)
        timer.start()
