"""The house at chess guess."""

import random
from functools import cache
from itertools import permutations

import numpy as np
import pytest

from parlour_bots.chessguess import beginner, expert, tyro
from parlour_bots.chessguess.candidates import KINDS, NOTHING, candidates_for
from parlour_bots.chessguess.planner import Planner
from parlour_engine.games.chessguess.attacks import attack_counts, count_at
from parlour_protocol.games.chessguess import PIECES, SQUARES
from tests.games import new_table, play, play_out

FIVE = {"a1": "R", "a4": "K", "d4": "Q", "g7": "B", "h2": "N"}


def total_score(bot, variant, games):
    tables = [new_table("chessguess", seed=str(seed), variant=variant) for seed in range(games)]
    for table in tables:
        play_out(table, bot.decide)
    assert all(table.outcome.winners == [0] for table in tables)
    return sum(table.outcome.scores[0] for table in tables)


def after(*actions, variant="classic", layout=FIVE):
    table = new_table("chessguess", variant=variant, setup={"layout": layout})
    play(table, *actions)
    return table.prompt(0)


def layouts_in(candidates):
    rows = (zip(SQUARES, row, strict=True) for row in candidates.pieces)
    return [{square: KINDS[kind] for square, kind in row if kind != NOTHING} for row in rows]


@pytest.mark.parametrize(
    ("variant", "games"), [("classic", 15), ("full", 6), ("hidden", 2), ("attacks", 2)]
)
def test_every_level_finishes_and_spends_less_than_the_one_below(variant, games):
    best, middling, worst = (total_score(bot, variant, games) for bot in (expert, tyro, beginner))
    assert best <= middling < worst * 0.7


@pytest.mark.parametrize("variant", PIECES)
def test_a_hint_is_the_experts_move_and_is_the_same_each_time(variant):
    table = new_table("chessguess", variant=variant)
    while table.turns:
        prompt = table.prompt(0)
        advice = expert.evaluate(prompt).advice()
        assert advice.action == expert.decide(prompt)
        assert advice.why.isascii()
        assert advice.action[-2:] in advice.why
        table.act(0, advice.action)


def test_the_hidden_layouts_are_exactly_those_that_fit():
    queries = [f"query {square}" for square in ("a5", "c3", "e5", "h8", "f3", "a2", "g1")]
    prompt = after(
        *queries, "guess K a4", "guess N h2", "guess Q d4", "guess R b2", variant="hidden"
    )
    view, fitting = prompt.view, []
    for rook, bishop in permutations(sorted(set(SQUARES) - set(view.found)), 2):
        layout = view.found | {rook: "R", bishop: "B"}
        counts = attack_counts(layout)
        if rook != "b2" and all(count_at(counts, s) == n for s, n in view.queries.items()):
            fitting.append(sorted(layout.items()))
    assert sorted(sorted(each.items()) for each in layouts_in(candidates_for(view, 0))) == sorted(
        fitting
    )


def test_the_true_layout_is_always_among_those_that_the_counts_allow():
    rng = random.Random(1)
    for _ in range(60):
        # Crowded into a corner, the pieces block many of each other's lines.
        corner = [square for square in SQUARES if square[0] <= "d" and square[1] <= "4"]
        layout = dict(zip(rng.sample(corner, 5), "KQRBN", strict=True))
        view = after(variant="attacks", layout=layout).view
        assert layout in layouts_in(candidates_for(view, 0))


def test_a_sample_fits_the_clues_and_knows_how_many_it_stands_for():
    candidates = candidates_for(after(variant="hidden").view, 0)
    assert len(candidates) / candidates.share == pytest.approx(64 * 63 * 62 * 61 * 60, rel=0.1)
    candidates = candidates_for(after("query e4", "query c3", variant="hidden").view, 0)
    for layout, counts in zip(layouts_in(candidates)[:50], candidates.counts, strict=False):
        assert [count_at(attack_counts(layout), square) for square in SQUARES] == list(counts)
        assert (counts[SQUARES.index("e4")], counts[SQUARES.index("c3")]) == (1, 1)


def test_a_wide_plan_is_as_cheap_as_trying_everything():
    prompt = after("query b4", "query g3")
    answers = candidates_for(prompt.view, 0).answers(prompt.legal)
    is_guess = np.array([action.startswith("guess") for action in prompt.legal])

    @cache
    def cheapest(layouts):
        costs = []
        for column, guess in zip(answers.T.tolist(), is_guess, strict=True):
            parts = {a: tuple(n for n in layouts if column[n] == a) for a in set(column)}
            if layouts not in parts.values():
                asking = len(parts[1]) if guess else len(layouts)
                costs.append(asking + sum(cheapest(part) for part in parts.values() if part))
        return min(costs, default=0)

    assert 5 < len(answers) < 20
    _, cost = Planner(answers, is_guess, width=20).best(work=10**9)
    assert cost == cheapest(tuple(range(len(answers)))) / len(answers)


def test_a_hint_for_a_query_says_what_each_answer_would_leave_and_settle():
    prompt = after()
    advice = expert.evaluate(prompt).advice()
    layouts = (dict(zip(FIVE, pieces, strict=True)) for pieces in permutations("KQRBN"))
    sizes = np.bincount([count_at(attack_counts(each), advice.action[-2:]) for each in layouts])
    *first, last = map(str, sizes[sizes > 0])
    assert advice.why.startswith("120 arrangements fit. A count of ")
    assert f"would leave {', '.join(first)} or {last} of them." in advice.why
    assert "would put a " in advice.why


def test_a_sure_guess_is_made_at_once():
    advice = expert.evaluate(after(variant="attacks")).advice()
    assert advice.why == "Only one layout fits, and it has a rook on a1."


@pytest.mark.parametrize("bot", [beginner, tyro, expert])
def test_a_stacked_puzzle_that_no_query_can_settle_is_still_finished(bot):
    layout = {"a1": "Q", "b7": "K", "d3": "N", "g1": "B", "h8": "R"}
    table = new_table("chessguess", setup={"layout": layout})
    play(table, *[action for action in table.prompt(0).legal if action.startswith("query")])
    assert len(candidates_for(table.prompt(0).view, 0)) == 2
    play_out(table, bot.decide)
    assert table.outcome.winners == [0]
