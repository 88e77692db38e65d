"""The worker process, in which the bots run.

Its arguments are two file descriptors: a channel to its parent, and the file behind its
WorkerState.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from multiprocessing.connection import Connection

from parlour.arena.guarded_bots import BotForfeited, GuardedBots
from parlour.arena.local_game import LocalGame
from parlour.arena.plan import ScheduledGame, WorkerConfig
from parlour.arena.results import GameResult
from parlour.arena.worker_state import WorkerState
from parlour.failure import Failure
from parlour.installed_games import installed_games, use_game_sources


def main() -> None:
    channel, worker_state = Connection(int(sys.argv[1])), WorkerState(int(sys.argv[2]))
    del sys.argv[1:]  # A bot that parses its own arguments must not see these.
    threading.Thread(target=_die_with_parent, args=[os.dup(0)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    with (
        suppress(EOFError, ConnectionError),
        closing(_guarded_bots(channel.recv(), worker_state)) as bots,
    ):
        play = _choose_game_runner(bots)
        while True:
            try:
                match channel.recv():
                    case ScheduledGame() as scheduled:
                        channel.send(play(scheduled))
                    case bot, game:
                        _load(bot, game, bots)
                        channel.send(None)
            except Failure as failure:
                channel.send(failure)


def _guarded_bots(config: WorkerConfig, worker_state: WorkerState) -> GuardedBots:
    use_game_sources(config.game_sources)
    return GuardedBots(config, installed_games(), worker_state)


def _load(bot: int, game: str, bots: GuardedBots) -> None:
    try:
        bots[bot].warm_up(game)
    except BotForfeited as forfeited:
        raise Failure(forfeited.forfeit.message) from None


def _choose_game_runner(bots: GuardedBots) -> Callable[[ScheduledGame], GameResult]:
    if not bots.worker_config.server:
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
