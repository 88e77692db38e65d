import random
from contextlib import closing
from itertools import chain
from statistics import fmean

import pytest
from attrs import evolve

from parlour.arena.plan import Plan, WorkerConfig
from parlour.arena.results import Forfeit, GameResult, ThinkingTime
from parlour.arena.standings import Standings
from parlour.arena.worker_pool import WorkerPool
from parlour.bot_runner.spec import BotSpec
from tests.bot_commands import AT_RANDOM
from tests.games import REGISTRY

TWIN = BotSpec("python", "twin.py", ["twin.py"], "twin", AT_RANDOM.encode())
SAME_BOT_TWICE = WorkerConfig([TWIN] * 2, ".", None)


def standings_of(game, measure, *games):
    """Each game is a lineup, its scores and its winners."""
    plan = Plan(game, 1, {}, len(games[0][0]), "", SAME_BOT_TWICE)
    standings = Standings(plan, REGISTRY[game], measure, False)
    for lineup, scores, winners in games:
        standings.add(GameResult("1", lineup, scores, winners, [ThinkingTime()] * len(lineup), []))
    return standings


def test_a_shared_win_is_split_and_a_score_is_that_of_one_seat():
    first = (0, 1, 0, 1), (0, 0, 6, 20), (0, 1)
    second = (1, 0, 1, 0), (13, 0, 13, 0), (1, 3)
    estimates = standings_of("hearts", "wins", first, second).estimates(0)
    assert (estimates.wins.mean, estimates.score.mean) == (0.75, 1.5)


def test_the_luck_of_the_deal_cancels_in_the_difference():
    games = [([bot], [deal + bot], []) for deal in range(0, 50, 5) for bot in (0, 1)] * 20
    standings = standings_of("pairs", "score", *games)
    assert standings.estimates(0).score.high > standings.estimates(1).score.low
    assert standings.best() == 1


def test_where_low_scores_win_the_lowest_leads():
    games = [((0, 1, 0, 1), (9, 4, 9, 4), [1, 3]), ((1, 0, 1, 0), (4, 9, 4, 9), [0, 2])] * 10
    assert standings_of("hearts", "score", *games).best() == 1


@pytest.mark.parametrize(("game", "good", "poor"), [("pairs", 52, 10), ("chessguess", 5, 40)])
def test_a_forfeit_counts_as_the_worst_score_however_well_the_stand_in_played(game, good, poor):
    standings = Standings(Plan(game, 1, {}, 1, "", SAME_BOT_TWICE), REGISTRY[game], "score", False)
    for honest_score in poor, good:
        crash = Forfeit(0, "crash", "")
        standings.add(GameResult("1", [0], [good], [], [ThinkingTime()], [crash]))
        standings.add(GameResult("2", [1], [honest_score], [], [ThinkingTime()], []))
    assert [standings.estimates(bot).score.mean for bot in (0, 1)] == [poor, (good + poor) / 2]
    assert standings.ranks() == {1: 1, 0: 2}


@pytest.mark.slow
def test_a_bot_against_itself_is_found_level_about_95_times_in_100():
    """Playing every run afresh would take minutes, so they are drawn from 400 seeds' groups."""
    plan, rng = Plan("cribbage", 1, {"hands": 1}, 2, "level", SAME_BOT_TWICE), random.Random(1)
    with closing(WorkerPool(SAME_BOT_TWICE)) as pool:
        groups = [
            [pool.play(plan.scheduled_game(2 * g + turn)) for turn in (0, 1)] for g in range(400)
        ]
    # Each group is as likely as its mirror image, so this pool is exactly level.
    groups += [[evolve(game, lineup=game.lineup[::-1]) for game in group] for group in groups]

    def is_level():
        standings = Standings(plan, REGISTRY["cribbage"], "wins", False)
        for result in chain(*rng.choices(groups, k=60)):
            standings.add(result)
        wins, lead = standings.estimates(0).wins, standings.difference(0, 1).score
        return wins.low <= 0.5 <= wins.high, lead.low <= 0 <= lead.high

    for verdicts in zip(*(is_level() for _ in range(200)), strict=True):
        assert 0.93 <= fmean(verdicts) <= 0.99
