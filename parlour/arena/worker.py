"""A process that plays games. Its argument is the descriptor of a channel to its parent."""

import os
import resource
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from multiprocessing.connection import Connection

from parlour.arena.guarded_bots import GuardedBots
from parlour.arena.local_game import LocalGame
from parlour.arena.plan import ScheduledGame, WorkerConfig
from parlour.arena.results import GameResult
from parlour.failure import Failure
from parlour.garbage_collection import collect_less_often
from parlour.installed_games import installed_games, use_game_sources

# Open files. A large contest needs more than some systems allow by default.
_FILES_FOR_A_BOT, _OTHER_FILES = 5, 200


def main() -> None:
    collect_less_often()
    channel = Connection(int(sys.argv[1]))
    threading.Thread(target=_die_with_parent, args=[os.dup(0)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    with suppress(EOFError, ConnectionError), closing(_guarded_bots(channel.recv())) as bots:
        play = _choose_game_runner(bots)
        while True:
            try:
                match channel.recv():
                    case ScheduledGame() as scheduled:
                        channel.send(play(scheduled))
                    case partial() as function:
                        channel.send(function())
                    case bot, game:
                        channel.send(bots.load(bot, game))
            except Failure as failure:
                channel.send(failure)


def _guarded_bots(config: WorkerConfig) -> GuardedBots:
    use_game_sources(config.game_sources)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = max(soft, _FILES_FOR_A_BOT * len(config.bots) + _OTHER_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return GuardedBots(config, installed_games())


def _choose_game_runner(bots: GuardedBots) -> Callable[[ScheduledGame], GameResult]:
    if not bots.worker_config.servers:
        return lambda scheduled: LocalGame(scheduled, bots).play()
    # Imported late, because it loads trio, which would slow the start of every worker.
    from parlour.arena.remote_game import RemoteGameRunner

    return RemoteGameRunner(bots).play


def _die_with_parent(parent_pipe: int) -> None:
    """Nothing is ever written to this pipe, so the read returns only when the parent exits."""
    os.read(parent_pipe, 1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main()
