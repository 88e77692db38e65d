"""Plays a contest: trial games for each entrant, and then the real games between those that work.

The plan is made without the broken entrants, and is made again when another is dropped. So the
others get the very deals and seats that they would have got had it not been handed in.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from attrs import evolve

from parlour.arena.local_game import STAND_IN
from parlour.arena.plan import Plan, ScheduledGame
from parlour.arena.progress import progress
from parlour.arena.results import Forfeit, GameResult
from parlour.arena.setup import NewExecutor
from parlour.arena.worker_pool import WorkerPool
from parlour.bot_runner.confinement import without_private_folders
from parlour.bot_runner.spec import BotSpec, read_bot
from parlour.contest.entrants import Entrant
from parlour.contest.journal import ContestJournal, Dropped
from parlour_engine.running_game import GameConfig
from parlour_protocol.fields import Json
from parlour_protocol.wording import counted

TRIAL_GAMES = 3
"""An entrant that forfeits all of these is dropped before the real games."""
FORFEITS_TO_DROP = 10
"""An entrant that forfeits this many real games in a row is dropped too."""


class Contest:
    def __init__(
        self,
        terms: Plan,
        entrants: Sequence[Entrant],
        journal: ContestJournal,
        new_executor: NewExecutor,
        records: Path,
    ) -> None:
        """`terms` is a plan with no bots yet."""
        self._terms = terms
        self._entrants = entrants
        self._journal = journal
        self._new_executor = new_executor
        self._records = records

    def play(self, games_each: int) -> tuple[Plan, list[GameResult]]:
        """Returns the plan of the entrants that are left, and its games in order."""
        self._journal.resume(self._defining_settings())
        if not self._journal.results:
            self._hold_trials()
        for dropped in self._journal.dropped.values():
            _announce(dropped)
        while (plan := self._plan(self._bots_left())).group_size:
            total = plan.total_games(games_each)
            if not (dropped_now := self._play_games(plan, total)):
                return plan, [self._journal.results[number] for number in range(total)]
            self._journal.add(dropped_now)
            _announce(dropped_now)
            print("Starting again without it.", file=sys.stderr)
        self._delete_records()
        return plan, []

    def _defining_settings(self) -> dict[str, Json]:
        conditions = self._terms.worker_config.conditions
        assert conditions.confinement
        settings = self._terms.defining_settings()
        del settings["bots"], settings["code"]
        return settings | {
            "load time": conditions.load_time,
            "memory": conditions.confinement.megabytes,
            "sandbox": bool(conditions.confinement.sandbox),
            "submissions": {entrant.name: entrant.digest for entrant in self._entrants},
        }

    def _bots_left(self) -> list[BotSpec]:
        left = (each.bot for each in self._entrants if each.name not in self._journal.dropped)
        return [bot for bot in left if isinstance(bot, BotSpec)]

    def _plan(self, bots: Sequence[BotSpec]) -> Plan:
        return evolve(self._terms, worker_config=evolve(self._terms.worker_config, bots=bots))

    def _hold_trials(self) -> None:
        for entrant in self._entrants:
            if isinstance(entrant.bot, str) and entrant.name not in self._journal.dropped:
                self._journal.add(Dropped(entrant.name, entrant.bot))
        bots = self._bots_left()
        plan = self._plan([*bots, read_bot(STAND_IN)])
        print(f"Trying {counted(len(bots), 'entrant')}...", file=sys.stderr)
        with (
            progress(len(bots), "entrants tried") as advance,
            self._new_executor(plan.worker_config) as executor,
        ):
            waits = [executor.submit(partial(_trial, plan, bot)) for bot in range(len(bots))]
            for done, wait in enumerate(waits, 1):
                if dropped := wait():
                    self._journal.add(dropped)
                advance(done)

    def _play_games(self, plan: Plan, total: int) -> Dropped | None:
        """Plays those that the journal lacks, until an entrant has to be dropped."""
        earlier = list(self._journal.results.values())
        if not earlier:
            self._delete_records()
        numbers = [n for n in playing_order(plan, total) if n not in self._journal.results]
        in_a_row: dict[int, list[Forfeit]] = defaultdict(list)
        if not numbers:
            return None
        with (
            progress(total, "games") as advance,
            self._new_executor(plan.worker_config) as executor,
        ):
            new = map(self._keep, executor.play(plan, numbers))
            for done, result in enumerate(chain(earlier, new), 1):
                advance(done)
                for bot in {*result.lineup} - {forfeit.bot for forfeit in result.forfeits}:
                    in_a_row[bot].clear()
                for forfeit in result.forfeits:
                    in_a_row[forfeit.bot].append(forfeit)
                    if len(in_a_row[forfeit.bot]) == FORFEITS_TO_DROP:
                        return _dropped(plan, in_a_row[forfeit.bot], "games in a row")
        return None

    def _keep(self, result: GameResult) -> GameResult:
        (self._records / record_name(result.id)).write_text(f"{result.record}\n", "utf-8")
        result = evolve(result, forfeits=[*map(_tidied, result.forfeits)])
        self._journal.add(result)
        return result

    def _delete_records(self) -> None:
        for file in self._records.iterdir():
            if re.fullmatch(r"game-\d+\.json", file.name):
                file.unlink()


def record_name(game: str) -> str:
    return f"game-{game:0>5}.json"


def playing_order(plan: Plan, total: int) -> list[int]:
    """The games' indexes, in an order that seldom brings a deal back to an entrant.

    When one does come back, the entrant's process is replaced, which is slow. In a group, games
    that are a table's length apart have no entrant in common. So they are played first, in every
    group, and each entrant needs only about one process for each seat.
    """
    size = plan.group_size
    return sorted(range(total), key=lambda number: (number % size % plan.seats, number % size))


def _trial(plan: Plan, bot: int, pool: WorkerPool) -> Dropped | None:
    if problem := pool.load(bot, plan.game):
        problem = _tidied(problem)
        return Dropped(plan.worker_config.bots[bot].name, problem.message, 0, problem)
    forfeits = []
    for scheduled in _trial_games(plan, bot):
        own = [_tidied(each) for each in pool.play(scheduled).forfeits if each.bot == bot]
        if not own:
            return None
        forfeits += own
    return _dropped(plan, forfeits, "trial games")


def _trial_games(plan: Plan, bot: int) -> Iterator[ScheduledGame]:
    house = plan.group_size - 1
    for number in range(TRIAL_GAMES):
        config = GameConfig(plan.game, plan.seats, f"{plan.seed}/trial {number + 1}", plan.options)
        lineup = [bot if seat == number % plan.seats else house for seat in range(plan.seats)]
        yield ScheduledGame(f"trial-{number + 1}", config, lineup)


def _dropped(plan: Plan, forfeits: Sequence[Forfeit], games: str) -> Dropped:
    first = forfeits[0]
    problem = f"It forfeited {len(forfeits)} {games}. {first.message}"
    return Dropped(plan.worker_config.bots[first.bot].name, problem, len(forfeits), first)


def _tidied(forfeit: Forfeit) -> Forfeit:
    message, traceback = map(without_private_folders, (forfeit.message, forfeit.traceback))
    return evolve(forfeit, message=message, traceback=traceback)


def _announce(dropped: Dropped) -> None:
    print(f"Dropped {dropped.name}: {dropped.problem}", file=sys.stderr)
