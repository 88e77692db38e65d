"""The gateway's process. `parlour web` calls `run_gateway`. `parlour serve` runs this module."""

import json
import signal
import socket
import sys
from collections.abc import Callable, Sequence
from functools import partial

import trio

from parlour.garbage_collection import collect_less_often
from parlour_clients.gateway import GatewayLimits, GatewaySettings, files_needed, serve_gateway
from parlour_engine.config import Config
from parlour_engine.server.log_output import configure_logging
from parlour_engine.server.sockets import allow_open_files


def run_gateway(
    sockets: Sequence[socket.socket],
    settings: GatewaySettings,
    logging: Config,
    ready: Callable[[], object],
) -> None:
    """Runs until SIGINT or SIGTERM."""

    async def run() -> None:
        with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
            ready()
            await serve_gateway(sockets, settings, until=partial(anext, signals))

    configure_logging(logging)
    allow_open_files(files_needed(settings))
    collect_less_often()
    trio.run(run)


async def _stop_with_the_server() -> None:
    """The server holds the other end of standard input, which so ends however the server does."""
    await trio.lowlevel.wait_readable(sys.stdin)
    signal.raise_signal(signal.SIGTERM)


def main() -> None:
    given = json.loads(sys.argv[1])
    usual = GatewayLimits()
    limits = GatewayLimits(
        connections=min(usual.connections, given["connections"]),
        connections_per_address=given["connections_per_address"],
        message_bytes=max(usual.message_bytes, 2 * given["line_bytes"]),
    )
    run_gateway(
        [socket.socket(fileno=each) for each in given["sockets"]],
        GatewaySettings(
            [tuple(given["server"])],
            given["public_names"],
            given["trusted_proxies"],
            limits=limits,
        ),
        Config(log_level=given["log_level"], log_format=given["log_format"]),
        ready=partial(trio.lowlevel.spawn_system_task, _stop_with_the_server),
    )


if __name__ == "__main__":
    main()
