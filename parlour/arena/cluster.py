"""An executor that plays the games on a Dask cluster. It needs the `cluster` extra.

Each Dask worker starts its own pool of worker processes, so a bot that hangs or crashes cannot harm
Dask. When a Dask worker is lost, the scheduler gives its games to another.
"""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any, TypeVar
from uuid import uuid4

import distributed

from parlour.arena.executor import Executor
from parlour.arena.plan import WorkerConfig
from parlour.arena.worker_pool import WorkerPool
from parlour.failure import Failure
from parlour_clients.bot.faults import describe_exception

T = TypeVar("T")

# Dask's default of 30 seconds is too long to wait when the address is mistyped.
_SECONDS_TO_CONNECT = 10

_dask: Any = distributed  # Most of its interface has no types.


class _WorkerPoolPlugin(distributed.WorkerPlugin):
    """Keeps a worker pool on each Dask worker for the length of the run."""

    def __init__(self, worker_config: WorkerConfig) -> None:
        self.worker_config = worker_config

    def setup(self, worker: object) -> None:
        self.pool = WorkerPool(self.worker_config)

    def teardown(self, worker: object) -> None:
        self.pool.close()


def _run(plugin: str, task: Callable[[WorkerPool], T]) -> T | Failure:
    try:
        return task(_dask.get_worker().plugins[plugin].pool)
    except Failure as failure:
        return failure  # Returned, because Dask would log a traceback if it were raised.


@contextmanager
def cluster_executor(worker_config: WorkerConfig, address: str) -> Iterator[Executor]:
    try:
        client = _dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Failure(
            f"Cannot reach a Dask scheduler at {address}: {describe_exception(error)}"
        ) from None
    plugin = f"parlour-arena-{uuid4().hex}"

    def submit(task: Callable[[WorkerPool], T]) -> Callable[[], T]:
        future = client.submit(_run, plugin, task, pure=False)

        def wait() -> T:
            try:
                result: T | Failure = future.result()
            except (CancelledError, OSError, distributed.KilledWorker) as error:
                raise Failure(f"The cluster failed: {describe_exception(error)}") from None
            if isinstance(result, Failure):
                raise result
            return result

        return wait

    with client:
        if not client.nthreads():
            print(f"Waiting for a worker to join {address}...", file=sys.stderr)
            client.wait_for_workers(1)
        try:
            client.register_plugin(_WorkerPoolPlugin(worker_config), name=plugin)
        except ImportError as error:
            raise Failure(f"Parlour must be installed on every worker: {error}.") from None
        size = sum(client.nthreads().values())
        try:
            yield Executor(submit, max(1, size))
        finally:
            if client.status == "running":
                with suppress(OSError):
                    client.unregister_worker_plugin(plugin)
