"""The general bots, in the examples, the built-in games and some odd games."""

from pathlib import Path

import attrs
import pytest

from parlour_bots.general import bots_for
from parlour_bots.general.search import WORK, action_values
from parlour_engine.running_game import GameConfig, RunningGame
from tests.games import RULES, at_random, play, play_out, registry_with

EXAMPLES = Path(__file__).parents[3] / "examples/games"
GAMES = registry_with(*sorted(EXAMPLES.glob("*.py")), Path(__file__).with_name("odd_games.py"))


def table_of(game, *moves, seats=None, seed="test", **options):
    config = GameConfig(game, seats or GAMES[game].spec.seats[0], seed, options)
    table = RunningGame("test", GAMES, config)
    play(table, *moves)
    return table


def prompt_at(table):
    return table.prompt(min(table.turns))


def values_at(table, work=WORK):
    return action_values(type(table.game), prompt_at(table), work)


def bot_at(table, level="expert"):
    return bots_for(type(table.game))[level]


def hint_at(table):
    return bot_at(table).evaluate(prompt_at(table)).advice()


def kuhn_holding(card, *moves):
    tables = (table_of("kuhn", *moves, seed=str(seed)) for seed in range(100))
    return next(each for each in tables if each.game.state.card[len(moves) % 2] == card)


def count_calls(monkeypatch, rules, name):
    calls, method = [], getattr(rules, name)
    monkeypatch.setattr(rules, name, lambda *given: calls.append(name) or method(*given))
    return calls


@pytest.mark.parametrize("game", [*RULES, "tictactoe", "kuhn", "liars", "ohhell"])
def test_every_action_gets_a_value_that_depends_on_the_view_alone(game):
    table = table_of(game)
    prompt, values = prompt_at(table), values_at(table, 500)
    assert sorted(values) == sorted(prompt.legal)
    assert list(values.values()) == sorted(values.values(), reverse=True)
    elsewhere = attrs.evolve(prompt, table="other", turn=99, time=1.5)
    assert list(action_values(type(table.game), elsewhere, 500).items()) == list(values.items())


@pytest.mark.parametrize("game", ["tictactoe", "kuhn", "liars", "ohhell", "cribbage", "pairs"])
def test_tyro_and_beginner_play_a_game_to_its_end(game):
    table = table_of(game)
    play_out(table, bot_at(table, "tyro").decide, bot_at(table, "beginner").decide)
    assert table.outcome.reason == "finished"


@pytest.mark.parametrize(
    ("moves", "safe"),
    [
        *(([corner], {"b2"}) for corner in ("a1", "a3", "c1", "c3")),
        (["b2"], {"a1", "a3", "c1", "c3"}),
        (["b1"], {"a1", "c1", "b2", "b3"}),
        (["a1", "b2", "c3"], {"b1", "a2", "c2", "b3"}),
    ],
)
def test_just_the_losing_replies_at_tic_tac_toe_are_valued_as_losses(moves, safe):
    values = values_at(table_of("tictactoe", *moves))
    assert {action for action, value in values.items() if value > -0.5} == safe


@pytest.mark.parametrize("level", ["tyro", "expert"])
def test_the_quickest_win_is_taken(level):
    table = table_of("tictactoe", "a1", "b1", "b2", "c1")
    assert bot_at(table, level).decide(prompt_at(table)) == "c3"


def test_a_lost_game_is_defended_for_as_long_as_it_can_be():
    assert hint_at(table_of("tictactoe", "a1", "b1", "b2")).action == "c3"


def test_the_other_seat_does_not_know_the_searchers_card():
    # A seat that knew of the king would always fold, and the bet would be worth 1. The queen calls.
    assert values_at(kuhn_holding("KS"), 4 * WORK)["bet"] == pytest.approx(1.5, abs=0.15)


@pytest.mark.parametrize("at_once", [False, True])
def test_the_other_seat_does_not_know_the_searchers_secret_move(at_once):
    values = values_at(table_of("hide", at_once=at_once))
    assert values["settle"] == pytest.approx(0.5)
    assert max(values["left"], values["right"]) > 1.5


@pytest.mark.parametrize("seats", [1, 2, 4])
@pytest.mark.parametrize(
    ("game", "best"),
    [("highest", "pick 2"), ("lowest", "pick 0"), ("together", "pick 2"), ("scoreless", "pick 1")],
)
def test_the_search_plays_for_what_wins_the_game(game, best, seats):
    first, second, _ = values_at(table_of(game, seats=seats), 1000).items()
    assert first[0] == best
    assert first[1] > second[1]


def test_chance_is_valued_at_its_mean():
    assert values_at(table_of("wager")) == pytest.approx({"roll": 3.5, "take": 3}, abs=0.25)


def test_later_deals_do_not_count():
    assert values_at(table_of("deals"), 500) == pytest.approx({"gain": 0.5, "lose": -0.5})


def test_work_bounds_a_game_that_never_ends(monkeypatch):
    table = table_of("endless")
    moves = count_calls(monkeypatch, type(table.game), "advance")
    assert set(values_at(table, 2000)) == {"work", "rest"}
    assert 500 < len(moves) < 3000


@pytest.mark.slow
def test_a_huge_list_is_sampled_with_every_verb_and_the_hint_says_so(monkeypatch):
    table = table_of("haystack", seats=3, numbers=20_000)
    moves = count_calls(monkeypatch, type(table.game), "advance")
    advice = hint_at(table)
    assert advice.action == "take 1000000"
    assert advice.why.endswith("of your 20,001 moves.")
    assert len(moves) < 50


def test_an_imagine_that_draws_much_is_called_less(monkeypatch):
    table = table_of("pairs")
    rules, imagine, calls = type(table.game), table.game.imagine, []

    def costly(view, seat, chance):
        calls.append(chance.stream("rejected").shuffled(range(3000)))
        return imagine(view, seat, chance)

    monkeypatch.setattr(rules, "imagine", costly)
    values_at(table)
    assert 1 < len(calls) < 10


def test_less_effort_is_less_work(monkeypatch):
    table, counts = table_of("ohhell"), []
    moves = count_calls(monkeypatch, type(table.game), "advance")
    for effort in (1, 0.25, 0):
        moves.clear()
        bot_at(table).decide_with_effort(prompt_at(table), effort)
        counts.append(len(moves))
    assert counts[0] > 3 * counts[1] > 15 * counts[2] > 0


@pytest.mark.parametrize("level", ["beginner", "tyro"])
def test_a_view_that_comes_round_again_does_not_always_get_the_same_move(level):
    table = table_of("throws")
    prompts = (attrs.evolve(prompt_at(table), turn=turn) for turn in range(1, 40, 2))
    assert set(map(bot_at(table, level).decide, prompts)) == {"0", "1", "2"}


def test_tyro_beats_beginner_at_liars_dice():
    tables = [table_of("liars", seed=str(seed), dice=3) for seed in range(10)]
    for seed, table in enumerate(tables):
        play_out(table, at_random(seed), bot_at(table, "tyro").decide)
    assert sum(table.outcome.winners == [1] for table in tables) >= 8


def test_a_hint_says_what_was_proved():
    advice = hint_at(table_of("tictactoe", "a1", "b2", "b1"))
    assert advice.action == "c1"
    assert advice.why.startswith("With best play on both sides, this move draws. Against best play")
    assert advice.why.endswith("loses.")


def test_a_hint_gives_the_gap_that_was_measured():
    advice = hint_at(kuhn_holding("KS", "bet"))
    assert advice.action == "call"
    assert advice.why == (
        "In the games that I imagined, this did 3 points better than 'fold' on average."
    )


def test_a_hint_admits_when_the_moves_cannot_be_told_apart():
    table = table_of("scoreless", seats=3, numbers=2)
    prompt = attrs.evolve(prompt_at(table), legal=["pick 0", "pick 2"])
    assert bot_at(table).evaluate(prompt).advice().why.startswith("No move did clearly better")
