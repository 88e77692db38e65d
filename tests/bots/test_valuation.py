"""The values of actions, in the five games and in games from outside."""

from itertools import permutations
from statistics import fmean

import pytest
from attrs import evolve

import parlour
from parlour import Advice
from parlour_bots.house.advice import advise_request
from parlour_bots.valuation import CHANCE, Valuation, hint, valuation_of
from parlour_protocol.codec import dumps
from parlour_protocol.pushes import Consult
from parlour_protocol.replies import MOST_VALUES, ActionValue
from tests import authored_games
from tests.bots.hearts_positions import position, positions
from tests.games import GAMES, REGISTRY, at_random, new_table, play

HEARTS, CHESS_GUESS = REGISTRY["hearts"], REGISTRY["chessguess"]


def prompts_of(table):
    decide = at_random(0)
    while table.turns:
        prompt = table.prompt(min(table.turns))
        yield prompt
        table.act(prompt.seat, decide(prompt))


@pytest.mark.parametrize("game", GAMES)
def test_every_action_has_a_value_and_a_reason_and_the_best_is_experts_move(game):
    options = {"cribbage": {"hands": 1, "muggins": True}, "hearts": {"hands": 1}}.get(game, {})
    prompts, units = list(prompts_of(new_table(game, **options))), set()
    for prompt in prompts if game == "cribbage" else prompts[:: len(prompts) // 4 + 1]:
        valuation = valuation_of(REGISTRY[game], prompt)
        units.add(valuation.unit)
        costs = list(map(valuation.cost, valuation.values))
        assert sorted(valuation.values) == sorted(prompt.legal)
        assert costs == sorted(costs)
        assert valuation.best == REGISTRY[game].bot("expert").decide(prompt)
        assert all(valuation.why(action).endswith(".") for action in prompt.legal[:3])
        assert valuation.unit != CHANCE or 0 <= valuation.values[valuation.best] <= 100
    assert len(units) == 1


def test_evaluate_gives_a_dict_of_chances():
    prompt = new_table("cribbage").prompt(0)
    values = parlour.evaluate(prompt)
    assert (type(values), set(values)) == (dict, set(prompt.legal))
    assert 20 < min(values.values()) < max(values.values()) < 80


def test_a_cost_within_the_noise_is_no_mistake_and_none_is_negative():
    values, noise = {"a": 1, "b": 0.5, "c": 1.2, "d": 0}, {"b": 0.3, "c": 0.3, "d": 0.3}
    valuation = Valuation("points", "move", values, str, noise)
    assert {each: valuation.cost(each) for each in values} == {"a": 0, "b": 0.5, "c": 0, "d": 1}
    assert (valuation.best, list(filter(valuation.is_mistake, values))) == ("a", ["d"])


def test_at_hearts_taking_the_queen_costs_about_what_she_is_worth():
    prompts = positions(8, "5-9C*2 2-9D*4 2-9H*4 4S KS", "2C AC 3C 4C, 5S QS 6S")
    valuations = [valuation_of(HEARTS, prompt, effort=0.1) for prompt in prompts]
    assert {(each.best, each.kind) for each in valuations} == {("play 4S", "follow")}
    assert sum(each.cost("play KS") for each in valuations) / 8 == pytest.approx(13, abs=3)


def test_at_hearts_cards_of_one_run_have_one_value():
    values = valuation_of(HEARTS, position("3C 4C KC 5D 7D 9D 2H 5H 7H 9H 3S 4S 5S", "2C")).values
    assert values["play 3C"] == values["play 4C"] != values["play KC"]


def test_a_missed_point_at_muggins_costs_more_than_an_overclaim():
    table = new_table("cribbage", muggins=True)
    shows = (valuation_of(REGISTRY["cribbage"], p) for p in prompts_of(table) if p.view.showing)
    valuation = next(each for each in shows if each.best != "claim 0")
    points = int(valuation.best.split()[1])
    assert valuation.cost(f"claim {points + 1}") == 0
    assert 2 < valuation.cost(f"claim {points - 1}") < 8


def test_par_at_chess_guess_is_experts_mean_score_over_every_arrangement():
    first = new_table("chessguess").prompt(0)
    par, scores = valuation_of(CHESS_GUESS, first, only=first.legal[0]).par, []
    expert, moves = CHESS_GUESS.bot("expert"), {}
    for pieces in permutations("KQRBN"):
        layout = dict(zip(first.view.squares, pieces, strict=True))
        table = new_table("chessguess", setup={"layout": layout})
        while table.turns:
            prompt = table.prompt(0)
            if (key := dumps(prompt.view)) not in moves:
                moves[key] = expert.decide(prompt)
            table.act(0, moves[key])
        scores += table.outcome.scores
    assert par == pytest.approx(fmean(scores), abs=0.02)


@pytest.mark.parametrize("variant", ["classic", "attacks"])
def test_a_guess_that_must_miss_costs_one(variant):
    table, expert = new_table("chessguess", variant=variant), CHESS_GUESS.bot("expert")
    while (valuation := valuation_of(CHESS_GUESS, table.prompt(0))).values[valuation.best]:
        play(table, expert.decide(table.prompt(0)))
    *_, worst = valuation.values
    assert (valuation.cost(worst), "must miss" in valuation.why(worst)) == (1, True)


def outside(name):
    rules = authored_games.example(name)
    return authored_games.registry_of(rules)[name], authored_games.new_table(rules)


def test_an_outside_game_has_proved_values_where_the_search_can_prove():
    game, table = outside("tictactoe")
    play(table, "a1", "b1", "a2")
    valuation = valuation_of(game, table.prompt(1))
    assert len({valuation.cost(each) for each in valuation.values}) == 1  # Every move loses.
    play(table, "a3", "b2", "c2")
    valuation = valuation_of(game, table.prompt(0), only="c1")
    assert (valuation.best, valuation.is_mistake("c1")) == ("c3", True)
    assert valuation.why("c1").startswith("With best play on both sides, 'c3' wins")


def test_an_authors_own_expert_gives_the_hint_and_the_search_its_values():
    class Stubborn(authored_games.example("tictactoe")):
        bots = {"expert": lambda prompt: Advice(prompt.legal[-1], "So.")}  # noqa: RUF012

    prompt = authored_games.new_table(Stubborn).prompt(0)
    advice = hint(authored_games.registry_of(Stubborn)[Stubborn.name], prompt)
    assert (advice.action, advice.why, len(advice.values)) == (prompt.legal[-1], "So.", 9)


@pytest.mark.parametrize("line_bytes", [256, 4000, 65_536])
def test_a_hint_fits_the_line_and_keeps_the_move_that_was_asked_about(line_bytes):
    values = [ActionValue(f"bid {number}", -number, 0.125) for number in range(5000)]
    consult = Consult(1, "ann", new_table("pairs").prompt(0), (), "bid 4999", line_bytes)
    advice = evolve(Advice("bid 0", "So.", "points"), values=values)
    request = advise_request(consult, advice)
    assert len(dumps(request)) + len('"type":"advise","id":123456789,') < line_bytes
    assert (request.values[0], request.values[-1]) == (values[0], values[-1])
    assert len(request.values) == MOST_VALUES or line_bytes < 65_536
