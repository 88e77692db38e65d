"""Starting the house's process, and starting it again whenever it dies or hangs."""

import os
import signal
from collections import Counter
from contextlib import suppress
from subprocess import Popen

import orjson
import structlog
import trio
from attrs import Factory, asdict, define

from parlour_engine.config import Config
from parlour_engine.house_launcher import HouseLauncher
from parlour_engine.server.loop import ServerLoop
from parlour_engine.server.restarts import Restarts
from parlour_engine.server.sockets import listen

log = structlog.get_logger()

_LOOPBACK = "127.0.0.1"
_POLL_SECONDS = 0.01
# A house that has not logged in by then is stuck.
_START_SECONDS = 60
_STOP_SECONDS = 3
# The house reports every second.
SILENT_SECONDS = 10
_READ = 65_536


@define
class HouseFigures:
    """What the houses have reported, since the server started."""

    waiting: int = 0
    decisions: Counter[str] = Factory(Counter)
    """Those of `expert`, by the share of its usual search that it did."""
    failures: int = 0
    restarts: int = 0

    def add(self, line: bytes) -> None:
        report = orjson.loads(line)
        self.waiting = report["waiting"]
        self.decisions.update(report["decisions"])
        self.failures += report["failures"]


async def supervise_house(
    launcher: HouseLauncher,
    config: Config,
    loop: ServerLoop,
    figures: HouseFigures,
    tried: trio.Event,
) -> None:
    """Runs until cancelled. `tried` is set when the house is first up, or has first failed."""
    async for _ in Restarts():
        try:
            status = await _run(launcher.take(), config, loop, figures, tried)
            log.error("the house has stopped", status=status)
        except OSError as error:
            log.error("the house cannot start", cause=str(error))
        tried.set()
        figures.waiting, figures.restarts = 0, figures.restarts + 1


async def _run(
    process: Popen[bytes], config: Config, loop: ServerLoop, figures: HouseFigures, up: trio.Event
) -> int:
    assert process.stdin
    assert process.stdout
    try:
        if await _wait_for_login(process, config, loop):
            log.info("the house is up", pid=process.pid)
            up.set()
            await _read_reports(process, figures)
        else:
            process.kill()
    finally:
        process.stdin.close()
        with trio.move_on_after(_STOP_SECONDS, shield=True):
            await trio.to_thread.run_sync(process.wait, abandon_on_cancel=True)
        # A worker that is stopped or stuck would not notice that the house has gone.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.stdout.close()
    return await trio.to_thread.run_sync(process.wait, abandon_on_cancel=True)


async def _read_reports(process: Popen[bytes], figures: HouseFigures) -> None:
    """Returns when the house has ended. One that falls silent is killed."""
    assert process.stdout
    unread = b""
    while True:
        with trio.move_on_after(SILENT_SECONDS) as silence:
            await trio.lowlevel.wait_readable(process.stdout)
        if silence.cancelled_caught:
            log.error("the house does not answer", seconds=SILENT_SECONDS)
            process.kill()
            return
        if not (data := process.stdout.read(_READ)):
            return
        *lines, unread = (unread + data).split(b"\n")
        for line in lines:
            # Python's own start-up files can print before the house has taken the pipe.
            with suppress(ValueError, LookupError, TypeError):
                figures.add(line)


async def _wait_for_login(process: Popen[bytes], config: Config, loop: ServerLoop) -> bool:
    """The house has a port of its own while it logs in, so that a full server still has room."""
    assert process.stdin
    (listening,) = listen(_LOOPBACK, 0)
    loop.listener.open(listening, limited=False)
    lobby = loop.lobby
    try:
        port, tokens = listening.getsockname()[1], lobby.new_house_tokens()
        with suppress(BrokenPipeError), trio.move_on_after(_START_SECONDS):
            settings = {"host": _LOOPBACK, "port": port, "tokens": tokens}
            settings |= {"log_format": config.log_format, **asdict(config.house)}
            # An empty pipe has room for this, so the write never waits.
            process.stdin.write(orjson.dumps(settings) + b"\n")
            while process.poll() is None:
                await trio.sleep(_POLL_SECONDS)
                if lobby.house_is_up:
                    return True
        return False
    finally:
        loop.post(lambda now: loop.listener.close(listening))
