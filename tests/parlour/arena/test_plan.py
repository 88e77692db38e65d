import pytest

from parlour.arena.plan import Plan, WorkerConfig
from parlour.bot_runner.spec import read_bot


def plan_for(bots, seats):
    worker_config = WorkerConfig([read_bot("tyro")] * bots, ".", 1)
    return Plan("gambler", 1, {}, seats, "seed", worker_config)


@pytest.mark.parametrize(("bots", "seats"), [(2, 1), (2, 2), (2, 4), (3, 4), (2, 5), (30, 4)])
def test_in_a_group_every_bot_has_the_same_deals_from_every_seat(bots, seats):
    group = [plan_for(bots, seats).scheduled_game(number) for number in range(bots, 2 * bots)]
    assert {scheduled.config.seed for scheduled in group} == {"seed/2"}
    for seat in range(seats):
        assert sorted(scheduled.lineup[seat] for scheduled in group) == list(range(bots))


def test_two_bots_in_four_seats_sit_two_against_two():
    assert {plan_for(2, 4).scheduled_game(n).lineup for n in (0, 1)} == {(0, 1, 0, 1), (1, 0, 1, 0)}


def test_among_thirty_bots_one_eventually_meets_every_other():
    lineups = (plan_for(30, 2).scheduled_game(number).lineup for number in range(30 * 120))
    assert {seat for lineup in lineups if 0 in lineup for seat in lineup} == set(range(30))


@pytest.mark.parametrize(
    ("bots", "seats", "games"), [(2, 2, 10), (2, 4, 10), (2, 1, 18), (30, 2, 150), (30, 4, 90)]
)
def test_nine_games_each_are_rounded_up_to_whole_groups(bots, seats, games):
    assert plan_for(bots, seats).total_games(9) == games
