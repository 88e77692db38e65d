"""Starting the house's process, and starting it again whenever it dies."""

from contextlib import suppress
from subprocess import Popen

import orjson
import structlog
import trio

from parlour_engine.house_launcher import HouseLauncher
from parlour_engine.server.loop import ServerLoop
from parlour_engine.server.sockets import listen

log = structlog.get_logger()

_LOOPBACK = "127.0.0.1"
_POLL_SECONDS = 0.01
# A house that has not logged in by then is stuck.
_START_SECONDS = 60
_STOP_SECONDS = 3
# The pause before a restart doubles between these, until a house lasts longer than the longest.
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.1, 30


async def supervise_house(
    launcher: HouseLauncher, log_format: str, loop: ServerLoop, tried: trio.Event
) -> None:
    """Runs until cancelled. `tried` is set when the house is first up, or has first failed."""
    pause = _SHORTEST_PAUSE
    while True:
        started = trio.current_time()
        try:
            status = await _run(launcher.take(), log_format, loop, tried)
            log.error("the house has stopped", status=status)
        except OSError as error:
            log.error("the house cannot start", cause=str(error))
        tried.set()
        if trio.current_time() - started > _LONGEST_PAUSE:
            pause = _SHORTEST_PAUSE
        await trio.sleep(pause)
        pause = min(2 * pause, _LONGEST_PAUSE)


async def _run(process: Popen[bytes], log_format: str, loop: ServerLoop, up: trio.Event) -> int:
    assert process.stdin
    try:
        if await _wait_for_login(process, log_format, loop):
            log.info("the house is up", pid=process.pid)
            up.set()
        else:
            process.kill()
        return await trio.to_thread.run_sync(process.wait, abandon_on_cancel=True)
    finally:
        process.stdin.close()
        with trio.move_on_after(_STOP_SECONDS, shield=True):
            await trio.to_thread.run_sync(process.wait, abandon_on_cancel=True)
        process.kill()


async def _wait_for_login(process: Popen[bytes], log_format: str, loop: ServerLoop) -> bool:
    """The house has a port of its own while it logs in, so that a full server still has room."""
    assert process.stdin
    (listening,) = listen(_LOOPBACK, 0)
    loop.listener.open(listening, limited=False)
    lobby = loop.lobby
    try:
        port, tokens = listening.getsockname()[1], lobby.new_house_tokens()
        with suppress(BrokenPipeError), trio.move_on_after(_START_SECONDS):
            settings = {"host": _LOOPBACK, "port": port, "tokens": tokens, "log_format": log_format}
            # An empty pipe has room for this, so the write never waits.
            process.stdin.write(orjson.dumps(settings) + b"\n")
            while process.poll() is None:
                await trio.sleep(_POLL_SECONDS)
                if lobby.house_is_up:
                    return True
        return False
    finally:
        loop.post(lambda now: loop.listener.close(listening))
