"""The house at gambler, on set positions."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

from parlour_bots.gambler import beginner, expert, odds, tyro, win_chances
from parlour_engine.chance import Chance
from parlour_engine.games.gambler import Gambler
from parlour_engine.games.gambler.accounts import Accounts
from parlour_engine.games.gambler.dice import FACES, bet_wins
from parlour_engine.games.gambler.wheel_games import WITHOUT_A_DECISION, Spin
from parlour_protocol.games.gambler import GamblerOptions, GamblerView
from parlour_protocol.games.gambler_wheel import BETS
from parlour_protocol.pushes import Prompt
from tests.games import new_table, play_out


def position(phase, *cash, bets=None, ious=None, current=0, goal=1000):
    seats, bets = len(cash), bets or {}
    options, tickets = GamblerOptions(0, goal), [()] * seats
    view = GamblerView(options, phase, current, cash, ious or [0] * seats, tickets, bets, 9)
    seat = (current + len(bets)) % seats
    legal = Gambler.imagine(view, seat, Chance("")).legal(seat)
    return Prompt("test", "gambler", seat, 1, view, legal, None)


def chance(prompt):
    return max(expert.chances(prompt).values())


@pytest.mark.parametrize(
    ("seats", "start", "goal"), [(2, 100, 1000), (3, 0, 10), (4, 50, 100), (5, 9_700, 10_000)]
)
def test_the_house_plays_whole_games_and_expert_explains_each_move(seats, start, goal):
    def advised(prompt):
        advice = expert.evaluate(prompt).advice()
        assert advice.action == expert.decide(prompt)
        assert advice.why.isascii()
        assert "chance of winning" in advice.why
        return advice.action

    table = new_table("gambler", seats=seats, start=start, goal=goal)
    play_out(table, advised, tyro.decide, beginner.decide)
    assert table.outcome.reason == "finished"


@pytest.mark.parametrize("bot", [tyro, expert])
@pytest.mark.parametrize("goal", [1000, 10_000])
def test_early_in_the_game_the_best_average_is_the_best_move(bot, goal):
    moves = [bot.decide(position(phase, 100, 100, goal=goal)) for phase in ("turn", "bet", "stake")]
    assert moves == ["buy 3", "bet pair", "stake 90"]


def test_expert_stakes_no_more_than_it_needs_to_win():
    advice = expert.evaluate(position("stake", 960, 800)).advice()
    assert advice.action == "stake 30"
    assert "past the goal" in advice.why
    assert "with 'stake 90'" in advice.why


def test_expert_takes_the_likelier_bet_when_the_smaller_prize_is_enough():
    assert expert.decide(position("bet", 700, 900, bets={"pair": 0})) in {
        "bet AC", "bet CE", "bet BD", "bet DF",
    }  # fmt: skip


def test_expert_takes_the_long_shot_when_nothing_else_can_overtake():
    assert expert.decide(position("bet", 690, 1010, 1010)) == "bet straight"


def test_expert_keeps_a_bonus_within_reach_of_the_goal():
    assert expert.decide(position("turn", 930, 780)) == "buy 2"


def test_expert_counts_an_iou_as_what_it_costs_to_pay_back():
    in_debt = chance(position("stake", 300, 100, ious=[0, 1]))
    assert in_debt == pytest.approx(chance(position("stake", 300, -10)))
    assert in_debt > chance(position("stake", 300, 100))


def test_a_lead_counts_for_less_in_a_longer_race():
    goals = 700, 1000, 3000, 10_000
    chances = [chance(position("stake", 400, 100, goal=goal)) for goal in goals]
    assert chances == sorted(chances, reverse=True)
    assert chances[-1] > 0.5


@pytest.mark.parametrize("seats", [2, 5])
def test_the_chances_of_all_the_seats_add_up_to_one(seats):
    cash, none = np.array([[100, 400, 250, 700, 0][:seats]]), np.zeros(seats, int)
    total = sum(
        win_chances.winning_chances(seat, cash, none, none, 1000)[0] for seat in range(seats)
    )
    assert total == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("bet", ["CE", "pair", "straight"])
def test_experts_odds_for_a_bet_are_those_of_the_rules(bet):
    wins = sum(bet_wins(bet, roll) for roll in product(FACES, repeat=6))
    assert odds.sweepstakes(1, (bet,))[BETS[bet].prize,] == pytest.approx(wins / 6**6)


def test_a_ticket_wins_when_neither_of_its_numbers_is_missing():
    exact = 1 - 2 * (5 / 6) ** 6 + (4 / 6) ** 6
    lottery = odds.lottery([[(1, 2)], [(2, 3)]], unseen=2)
    means = np.array(list(lottery.values())) @ np.array(list(lottery))
    assert means == pytest.approx([300 * exact, 100 * exact])


@pytest.mark.parametrize("game", sorted(WITHOUT_A_DECISION.keys() - {"lottery"}))
def test_experts_odds_for_a_game_are_those_of_the_rules(game):
    stream, seen = Chance("odds").stream(game), Counter()
    for _ in range(1000):
        accounts = Accounts([0, 0, 0])
        if not any(
            event.kind == "fortune" and event.game
            for event in WITHOUT_A_DECISION[game](Spin(game, 0, accounts, stream))
        ):
            seen[tuple(accounts.cash)] += 1
    shares = {change: count / seen.total() for change, count in seen.items()}
    assert shares == pytest.approx(dict(odds.prizes(3)[game]), abs=0.04)


def test_the_odds_of_a_spin_leave_nothing_out():
    assert sum(odds.spin_without_lottery(4).values()) + odds.SHARES["lottery"] == pytest.approx(1)
