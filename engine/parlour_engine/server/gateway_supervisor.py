"""Runs a gateway beside the server, and starts it again whenever it dies.

The server holds the gateway's listening sockets. So a busy port is an error at the start, and a
browser that comes during a restart waits for the next gateway. The gateway reaches the server at
a proxy port of its own, on loopback.
"""

import socket
import subprocess
from collections.abc import Sequence

import orjson
import structlog
import trio

from parlour_engine.config import Config
from parlour_engine.server.restarts import Restarts

log = structlog.get_logger()

_STOP_SECONDS = 3


async def supervise_gateway(
    command: Sequence[str], sockets: Sequence[socket.socket], server: socket.socket, config: Config
) -> None:
    """Runs until cancelled. The command is given its settings as one more argument, in JSON."""
    files = [each.fileno() for each in sockets]
    settings = {
        "sockets": files,
        "server": server.getsockname(),
        "public_names": config.public_names,
        "trusted_proxies": config.trusted_proxies or (),
        "connections": config.limits.connections,
        "connections_per_address": config.limits.connections_per_address,
        "line_bytes": config.limits.line_bytes,
        "log_level": config.log_level,
        "log_format": config.log_format,
    }
    async for _ in Restarts():
        try:
            status = await _run([*command, orjson.dumps(settings).decode()], files)
            log.error("the gateway has stopped", status=status)
        except OSError as error:
            log.error("the gateway cannot start", cause=str(error))


async def _run(command: Sequence[str], files: Sequence[int]) -> int:
    # In a session of its own, it does not get the terminal's Ctrl-C. It ends when its input does,
    # which happens however the server dies.
    process = await trio.lowlevel.open_process(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        pass_fds=files,
        start_new_session=True,
    )
    assert process.stdin
    log.info("the gateway has started", pid=process.pid)
    try:
        return await process.wait()
    finally:
        with trio.move_on_after(_STOP_SECONDS, shield=True):
            await process.stdin.aclose()
            await process.wait()
        process.kill()
