"""Playing on a Dask cluster. It needs the `cluster` extra.

Each Dask worker has a crew of its own, so a bot that hangs or crashes harms no part of Dask. When a
worker is lost, the scheduler gives its games to another.
"""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any, TypeVar
from uuid import uuid4

import distributed

from parlour.arena.crew import Crew
from parlour.arena.plan import Field
from parlour.arena.venue import Venue
from parlour.failure import Failure
from parlour.players import summary

T = TypeVar("T")

# Dask's own half minute is a long time to wait over a mistyped address.
_SECONDS_TO_CONNECT = 10

_dask: Any = distributed  # Most of its interface has no types.


class _CrewPlugin(distributed.WorkerPlugin):
    def __init__(self, field: Field) -> None:
        self.field = field

    def setup(self, worker: object) -> None:
        self.crew = Crew(self.field)

    def teardown(self, worker: object) -> None:
        self.crew.close()


def _run(plugin: str, task: Callable[[Crew], T]) -> T | Failure:
    try:
        return task(_dask.get_worker().plugins[plugin].crew)
    except Failure as failure:
        return failure  # Raised, it would fill the worker's log with a traceback.


@contextmanager
def cluster(field: Field, address: str) -> Iterator[Venue]:
    try:
        client = _dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Failure(f"Cannot reach a Dask scheduler at {address}: {summary(error)}") from None
    plugin = f"parlour-arena-{uuid4().hex}"

    def submit(task: Callable[[Crew], T]) -> Callable[[], T]:
        future = client.submit(_run, plugin, task, pure=False)

        def wait() -> T:
            try:
                result: T | Failure = future.result()
            except (CancelledError, OSError, distributed.KilledWorker) as error:
                raise Failure(f"The cluster failed: {summary(error)}") from None
            if isinstance(result, Failure):
                raise result
            return result

        return wait

    with client:
        if not client.nthreads():
            print(f"Waiting for a worker to join {address}...", file=sys.stderr)
            client.wait_for_workers(1)
        try:
            client.register_plugin(_CrewPlugin(field), name=plugin)
        except ImportError as error:
            raise Failure(f"Parlour must be installed on every worker: {error}.") from None
        size = sum(client.nthreads().values())
        try:
            yield Venue(submit, max(1, size))
        finally:
            if client.status == "running":
                with suppress(OSError):
                    client.unregister_worker_plugin(plugin)
