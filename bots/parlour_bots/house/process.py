"""The house process, as `parlour serve` starts it.

The first line of standard input holds the settings, which say where to log in:

    {"host": "127.0.0.1", "port": 4000, "tokens": {"beginner": "...", "tyro": "...", ...}}

The pipe then stays open, and its end means that the server has gone.
"""

import os
import sys
from collections.abc import Mapping, Sequence

import trio
from attrs import field, frozen

from parlour_bots.house.error_log import log, set_log_format
from parlour_bots.house.players import ExpertPlayer, QuickPlayer
from parlour_clients.connection import Disconnected, connect
from parlour_clients.nursery import open_nursery
from parlour_protocol.codec import parse
from parlour_protocol.errors import Refusal
from parlour_protocol.pushes import TableEvent
from parlour_protocol.registry import GameRegistry
from parlour_protocol.validation import ValidationError, structure


@frozen
class HouseSettings:
    host: str
    port: int
    tokens: Mapping[str, str] = field(repr=False)
    log_format: str = "text"


async def _play_all_levels(
    settings: HouseSettings, games: GameRegistry, worker_command: Sequence[str]
) -> None:
    """Plays until the server closes the pipe, or any one of the connections ends."""

    async def play(name: str, token: str) -> None:
        async with connect(settings.host, settings.port, games, ignore=[TableEvent]) as connection:
            if name == "expert":
                await ExpertPlayer(name, games, connection, nursery, worker_command).play(token)
            else:
                await QuickPlayer(name, games, connection, nursery).play(token)

    async with open_nursery() as nursery:
        for name, token in settings.tokens.items():
            nursery.start_soon(play, name, token)
        while await trio.to_thread.run_sync(os.read, sys.stdin.fileno(), 1, abandon_on_cancel=True):
            pass
        nursery.cancel_scope.cancel()


def read_settings() -> HouseSettings:
    """Reads the first line of standard input. Exits if it is not the server's settings."""
    try:
        return structure(parse(sys.stdin.buffer.readline()), HouseSettings)
    except (Refusal, ValidationError):
        sys.exit("The house is started by `parlour serve`. To run one of its bots: `parlour bot`.")


def run(settings: HouseSettings, games: GameRegistry, worker_command: Sequence[str]) -> None:
    """Runs the house. `worker_command` starts a process that calls `worker_process.run`."""
    set_log_format(settings.log_format)
    try:
        trio.run(_play_all_levels, settings, games, worker_command)
    except (Disconnected, Refusal) as error:
        if not (isinstance(error, Disconnected) and error.farewell == "shutdown"):
            log("house_stopped", cause=str(error))
            sys.exit(1)
