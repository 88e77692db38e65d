"""`expert`'s workers on a Dask cluster: one for each thread of each Dask worker.

The scheduler is asked every second who is there. A worker takes questions once it has loaded the
built-in games, which may mean compiling them. While there is no such worker, and whenever one is
lost in the middle of a question, the house thinks on its own machine.
"""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import Any

import trio

from parlour_bots.house.cluster_worker import ClusterAway, ClusterWorker, through_dask
from parlour_bots.house.compiler import SECONDS_TO_COMPILE
from parlour_bots.house.error_log import log
from parlour_bots.house.jobs import SECONDS_TO_DECIDE, Jobs
from parlour_bots.house.question_queue import QuestionQueue, Work
from parlour_bots.house.reports import Reports
from parlour_bots.house.worker import NoAnswer
from parlour_clients.nursery import open_nursery

_SECONDS_BETWEEN_LOOKS = 1
_SECONDS_TO_ANSWER = 5
_SECONDS_BEFORE_TRYING_AGAIN = 5
_SECONDS_BETWEEN_PINGS = 15


class ClusterPool:
    def __init__(
        self,
        scheduler: str,
        command: Sequence[str],
        built_in: Sequence[str],
        reports: Reports,
        think_here: Callable[[Work], None],
    ) -> None:
        self.queue = QuestionQueue()
        self._scheduler = scheduler
        self._command = command
        self._built_in = built_in
        self._think_here = think_here
        self._jobs = Jobs("expert", self.queue, SECONDS_TO_COMPILE, reports)
        self._ready = 0
        self._last_trouble = ""
        reports.queues.append(self.queue)

    @property
    def is_ready(self) -> bool:
        return bool(self._ready)

    async def run(self) -> None:
        while True:
            try:
                client = await through_dask(self._connect)
                try:
                    await self._use(client)
                finally:
                    trio.lowlevel.start_thread_soon(partial(client.close, 1), lambda _: None)
            except ClusterAway as trouble:
                self._report(trouble)
            await trio.sleep(_SECONDS_BEFORE_TRYING_AGAIN)

    def _connect(self) -> Any:
        distributed = import_module("distributed")
        # Its messages are tracebacks of many lines, which do not belong in the server's log.
        logging.disable()
        return distributed.Client(self._scheduler, timeout=_SECONDS_TO_ANSWER, set_as_default=False)

    async def _use(self, client: Any) -> None:
        """Returns only by raising ClusterAway."""
        scopes: dict[str, trio.CancelScope] = {}
        async with open_nursery() as nursery:
            while True:
                with trio.move_on_after(_SECONDS_TO_ANSWER) as patience:
                    threads = await through_dask(client.nthreads)
                if patience.cancelled_caught:
                    raise ClusterAway("the scheduler does not answer")
                for gone in scopes.keys() - threads.keys():
                    scopes.pop(gone).cancel()
                for new in threads.keys() - scopes.keys():
                    scopes[new] = trio.CancelScope()
                    nursery.start_soon(self._use_all_of, client, new, threads[new], scopes[new])
                await trio.sleep(_SECONDS_BETWEEN_LOOKS)

    async def _use_all_of(
        self, client: Any, address: str, threads: int, scope: trio.CancelScope
    ) -> None:
        async def use_one() -> None:
            while True:
                try:
                    await self._serve(ClusterWorker(self._command, client, address))
                except (ClusterAway, NoAnswer) as trouble:
                    self._report(trouble)
                await trio.sleep(_SECONDS_BEFORE_TRYING_AGAIN)

        with scope:
            async with trio.open_nursery() as nursery:
                for _ in range(threads):
                    nursery.start_soon(use_one)

    async def _serve(self, worker: ClusterWorker) -> None:
        for game in self._built_in:
            await worker.load(game, SECONDS_TO_COMPILE)
        self._count_ready(1)
        try:
            while True:
                with trio.move_on_after(_SECONDS_BETWEEN_PINGS) as idle:
                    work = await self.queue.take()
                if idle.cancelled_caught:
                    await worker.ask(["ping"], SECONDS_TO_DECIDE)
                else:
                    await self._do(worker, work)
        finally:
            self._count_ready(-1)

    async def _do(self, worker: ClusterWorker, work: Work) -> None:
        is_done = False
        try:
            # An installed game may be missing from that machine.
            if await self._jobs.load(worker, work.prompt.game) is not None:
                await self._jobs.do(worker, work)
                is_done = True
        finally:
            if not is_done:
                self._think_here(work)

    def _count_ready(self, change: int) -> None:
        self._ready += change
        self._last_trouble = ""
        log("cluster_workers", "info", ready=self._ready)
        if not self._ready:
            for work in self.queue.take_all():
                self._think_here(work)

    def _report(self, trouble: Exception) -> None:
        if self._last_trouble != str(trouble):
            self._last_trouble = str(trouble)
            log("cluster_away", "warning", scheduler=self._scheduler, cause=self._last_trouble)
