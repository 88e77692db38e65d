"""Runs a bot on each position and on one whole game, in one of the arena's workers."""

from collections.abc import Iterator

from attrs import frozen

from parlour.arena.plan import ScheduledGame
from parlour.arena.results import Forfeit, ThinkingTime
from parlour.arena.worker_pool import WorkerPool
from parlour.bot_check.positions import positions
from parlour_engine.running_game import GameConfig
from parlour_protocol.registry import GameRegistry

BOT_UNDER_TEST, OPPONENT = 0, 1
"""The indexes of the two bots in the worker pool's config."""

# Skip the rest after this many: the author has enough to fix, and a failure can take seconds.
_MOST_FAILURES = 5


@frozen
class Trial:
    """The result of trying the bot on one position, or on the whole game."""

    name: str
    thinking: ThinkingTime | None = None
    """None if the trial was skipped."""
    forfeit: Forfeit | None = None


def trials(pool: WorkerPool, game: str, registry: GameRegistry) -> Iterator[Trial]:
    failures, hung = 0, False
    for name, scheduled in _scheduled_games(game, registry):
        if hung or failures == _MOST_FAILURES:
            yield Trial(name)
            continue
        result = pool.play(scheduled)
        forfeit = next((each for each in result.forfeits if each.bot == BOT_UNDER_TEST), None)
        if forfeit:
            failures, hung = failures + 1, forfeit.fault == "hang"
        yield Trial(name, result.thinking[scheduled.lineup.index(BOT_UNDER_TEST)], forfeit)


def _scheduled_games(game: str, registry: GameRegistry) -> Iterator[tuple[str, ScheduledGame]]:
    spec = registry[game].spec
    for number, position in enumerate(positions(spec), 1):
        config, moves, seat = position.reach(game, registry)
        lineup = _lineup(config, seat)
        scheduled = ScheduledGame(f"{game}-{number}", config, lineup, moves, len(moves) + 1)
        yield position.name, scheduled
    config = GameConfig(game, spec.seats[0], "a whole game")
    yield "a whole game", ScheduledGame(f"{game}-whole", config, _lineup(config, config.seats - 1))


def _lineup(config: GameConfig, tested_seat: int) -> list[int]:
    return [BOT_UNDER_TEST if seat == tested_seat else OPPONENT for seat in range(config.seats)]
