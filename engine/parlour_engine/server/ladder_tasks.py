"""The two tasks that keep the ladder going: one starts its games, and one has them fitted."""

import os
import time
from collections.abc import Callable, Sequence
from functools import partial
from subprocess import PIPE

import orjson
import structlog
import trio

from parlour_engine.ladder.fit_messages import FitJob, Rated
from parlour_engine.server.loop import ServerLoop

log = structlog.get_logger()

# No game is started while the loop is working for more of its time than this.
_BUSY = 0.5
# Fits are this many games apart, and take no more than a tenth of the time.
_GAMES_BETWEEN_FITS, _REST_FOR_EACH_SECOND = 5, 9
_SHORTEST_REST, _LONGEST_REST = 0.5, 60
# A fit of the largest ladder takes a few seconds, on a machine that has time for it.
_SECONDS_FOR_A_FIT = 300


async def run_ladder(loop: ServerLoop, games_per_second: float, fitter: Sequence[str]) -> None:
    """Runs until cancelled. `fitter` is the command that starts the fit's process."""
    async with trio.open_nursery() as nursery:
        # Results can be voided, and so need a new fit, even when no games are played.
        rest = _GAMES_BETWEEN_FITS / games_per_second if games_per_second else _LONGEST_REST
        nursery.start_soon(_keep_fitting, loop, fitter, _within_bounds(rest))
        if games_per_second:
            await _keep_starting_games(loop, 1 / games_per_second)


def _within_bounds(rest: float) -> float:
    return min(max(rest, _SHORTEST_REST), _LONGEST_REST)


async def _keep_starting_games(loop: ServerLoop, interval: float) -> None:
    matchmaker = loop.lobby.ladder_matchmaker
    while True:
        worked, began = time.thread_time(), trio.current_time()
        await trio.sleep(interval)
        _post(loop, matchmaker.end_endless_games)
        if time.thread_time() - worked < _BUSY * (trio.current_time() - began):
            _post(loop, matchmaker.start_match)


def _post(loop: ServerLoop, work: Callable[[], None]) -> None:
    loop.post(lambda now: loop.connections.deliver(loop.lobby.do_in_background(work, now), now))


async def _keep_fitting(loop: ServerLoop, command: Sequence[str], rest: float) -> None:
    standings, fitter = loop.lobby.ladder_standings, _Fitter(command, loop)
    try:
        while True:
            await trio.sleep(rest)
            try:
                for wanted in standings.wanted_fits():
                    began, was_running = trio.current_time(), fitter.is_running
                    _post(loop, partial(standings.save, wanted, await fitter.rate(wanted.job)))
                    took = trio.current_time() - began if was_running else 0
                    await trio.sleep(min(_REST_FOR_EACH_SECOND * took, _LONGEST_REST))
            except Exception as error:  # The games go on, and the last ratings stay.
                log.error("the ladder cannot be fitted", cause=repr(error))
                await fitter.stop()
                await trio.sleep(_LONGEST_REST)
    finally:
        await fitter.stop()


class _Fitter:
    """The fit's process. It starts when it is first needed."""

    def __init__(self, command: Sequence[str], loop: ServerLoop) -> None:
        self._command = command
        self._entrants = loop.store.entrants
        self._process: trio.Process | None = None

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    async def rate(self, job: FitJob) -> list[Rated]:
        if not job.entrants:
            return []
        if not self.is_running:
            await self.stop()
            # In a session of its own, it does not get the terminal's Ctrl-C.
            self._process = await trio.lowlevel.open_process(
                self._command,
                stdin=PIPE,
                stdout=PIPE,
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
                start_new_session=True,
            )
        assert self._process
        assert self._process.stdin
        assert self._process.stdout
        with trio.fail_after(_SECONDS_FOR_A_FIT):
            await self._process.stdin.send_all(orjson.dumps(tuple(job)) + b"\n")
            for entrant in job.entrants:  # The loop has a turn after each.
                totals = self._entrants.totals_of(entrant)
                await self._process.stdin.send_all(orjson.dumps(totals) + b"\n")
            answer = bytearray()
            while not answer.endswith(b"]\n"):
                if not (data := await self._process.stdout.receive_some()):
                    raise EOFError("its process has ended")
                answer += data
        # Python's own start-up files may have printed lines before it.
        return [Rated(*row) for row in orjson.loads(answer.splitlines()[-1])]

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            assert process.stdin
            assert process.stdout
            process.kill()
            with trio.CancelScope(shield=True):
                async with process.stdin, process.stdout:
                    await process.wait()
