"""The house process, as `parlour serve` starts it.

The first line of standard input says where to log in:

    {"host": "127.0.0.1", "port": 4000, "tokens": {"beginner": "...", "tyro": "...", ...}}

The pipe then stays open, and its end means that the server has gone.
"""

import os
import sys
from collections.abc import Mapping

import trio
from attrs import field, frozen

from parlour.registry import installed_games
from parlour_bots.house.faults import log, set_log_format
from parlour_bots.house.players import ExpertPlayer, QuickPlayer
from parlour_clients.connection import Disconnected, connect
from parlour_clients.tasks import open_nursery
from parlour_protocol.codec import parse
from parlour_protocol.errors import Refusal
from parlour_protocol.pushes import TableEvent
from parlour_protocol.validation import ValidationError, structure


@frozen
class Invitation:
    host: str
    port: int
    tokens: Mapping[str, str] = field(repr=False)
    log_format: str = "text"


async def keep_house(invitation: Invitation) -> None:
    """Plays until the server closes the pipe, or any one of the connections ends."""

    async def play(name: str, token: str) -> None:
        async with connect(
            invitation.host, invitation.port, installed_games(), ignore=[TableEvent]
        ) as connection:
            kind = ExpertPlayer if name == "expert" else QuickPlayer
            await kind(name, connection, nursery).play(token)

    async with open_nursery() as nursery:
        for name, token in invitation.tokens.items():
            nursery.start_soon(play, name, token)
        while await trio.to_thread.run_sync(os.read, sys.stdin.fileno(), 1, abandon_on_cancel=True):
            pass
        nursery.cancel_scope.cancel()


def main() -> None:
    try:
        invitation = structure(parse(sys.stdin.buffer.readline()), Invitation)
    except (Refusal, ValidationError):
        sys.exit("The house is started by `parlour serve`. To run one of its bots: `parlour bot`.")
    set_log_format(invitation.log_format)
    try:
        trio.run(keep_house, invitation)
    except (Disconnected, Refusal) as ending:
        if not (isinstance(ending, Disconnected) and ending.farewell == "shutdown"):
            log("house_stopped", cause=str(ending))
            sys.exit(1)


if __name__ == "__main__":
    main()
