"""The house process, as `parlour serve` starts it.

The first line of standard input holds the settings, which say where to log in:

    {"host": "127.0.0.1", "port": 4000, "tokens": {"beginner": "...", "tyro": "...", ...}}

The pipe then stays open, and its end means that the server has gone. Standard output carries
the `reports`.
"""

import os
import sys
from collections.abc import Mapping, Sequence
from typing import BinaryIO

import trio
from attrs import field, frozen

from parlour_bots.cores import usable_cores
from parlour_bots.house.answerers import Resources
from parlour_bots.house.error_log import log, set_log_format
from parlour_bots.house.players import HousePlayer
from parlour_bots.house.reports import Reports
from parlour_clients.connection import Disconnected, connect
from parlour_clients.nursery import open_nursery
from parlour_protocol.codec import parse
from parlour_protocol.errors import Refusal
from parlour_protocol.pushes import TableEvent
from parlour_protocol.registry import GameRegistry
from parlour_protocol.validation import ValidationError, structure

# Each takes about 200 MB, so an operator should choose to have more.
_MOST_WORKERS_BY_DEFAULT = 8


@frozen
class HouseSettings:
    host: str
    port: int
    tokens: Mapping[str, str] = field(repr=False)
    log_format: str = "text"
    workers: int | None = None
    scheduler: str | None = None


async def _play_all_levels(
    settings: HouseSettings,
    games: GameRegistry,
    built_in: Sequence[str],
    worker_command: Sequence[str],
    pipe: BinaryIO,
) -> None:
    """Plays until the server closes the pipe, or any one of the connections ends."""

    async def play(level: str, token: str) -> None:
        # With no games, views stay as JSON. Each is read where it is answered, which spares this
        # process the work, and keeps a view that does not fit its class from ending the house.
        no_games = GameRegistry([])
        async with connect(settings.host, settings.port, no_games, ignore=[TableEvent]) as link:
            await HousePlayer(level, link, resources).play(token)

    async with open_nursery() as nursery:
        workers = settings.workers or min(usable_cores(), _MOST_WORKERS_BY_DEFAULT)
        resources = Resources(
            games, built_in, worker_command, workers, settings.scheduler, Reports(), nursery
        )
        nursery.start_soon(resources.reports.send_to, pipe)
        for level, token in settings.tokens.items():
            nursery.start_soon(play, level, token)
        while await trio.to_thread.run_sync(os.read, sys.stdin.fileno(), 1, abandon_on_cancel=True):
            pass
        nursery.cancel_scope.cancel()


def read_settings() -> HouseSettings:
    """Reads the first line of standard input. Exits if it is not the server's settings."""
    try:
        return structure(parse(sys.stdin.buffer.readline()), HouseSettings)
    except (Refusal, ValidationError):
        sys.exit("The house is started by `parlour serve`. To run one of its bots: `parlour bot`.")


def run(
    settings: HouseSettings,
    games: GameRegistry,
    built_in: Sequence[str],
    worker_command: Sequence[str],
    pipe: BinaryIO,
) -> None:
    """Runs the house. `worker_command` starts a process that calls `worker_process.run`."""
    set_log_format(settings.log_format)
    try:
        trio.run(_play_all_levels, settings, games, built_in, worker_command, pipe)
    except (Disconnected, Refusal) as error:
        if not (isinstance(error, Disconnected) and error.farewell == "shutdown"):
            log("house_stopped", cause=str(error))
            sys.exit(1)
