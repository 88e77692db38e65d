"""The process in which bots run. Its arguments are two descriptors: a channel, and a trail."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from multiprocessing.connection import Connection

from parlour.arena.contestants import Contestants, Foul
from parlour.arena.plan import Fixture
from parlour.arena.referee import Referee
from parlour.arena.results import Played
from parlour.arena.trail import Trail
from parlour.failure import Failure
from parlour.registry import installed_games


def main() -> None:
    channel, trail = Connection(int(sys.argv[1])), Trail(int(sys.argv[2]))
    del sys.argv[1:]  # A bot's own argument parser must not trip over them.
    threading.Thread(target=_die_with_parent, args=[os.dup(0)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    with (
        suppress(EOFError, ConnectionError),
        closing(Contestants(channel.recv(), installed_games(), trail)) as bots,
    ):
        play = _way_to_play(bots)
        while True:
            try:
                match channel.recv():
                    case Fixture() as fixture:
                        channel.send(play(fixture))
                    case bot, game:
                        _load(bot, game, bots)
                        channel.send(None)
            except Failure as failure:
                channel.send(failure)


def _load(bot: int, game: str, contestants: Contestants) -> None:
    try:
        contestants[bot].warm_up(game)
    except Foul as foul:
        raise Failure(foul.forfeit.message) from None


def _way_to_play(contestants: Contestants) -> Callable[[Fixture], Played]:
    if not contestants.field.server:
        return lambda fixture: Referee(fixture, contestants).play()
    from parlour.arena.remote import Visitor  # It brings trio, which would slow every start.

    return Visitor(contestants).play


def _die_with_parent(lifeline: int) -> None:
    """Nothing is ever written to the lifeline, so the read ends when the parent does."""
    os.read(lifeline, 1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main()
