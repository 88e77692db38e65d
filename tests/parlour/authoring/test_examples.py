"""The four example games are short, and OpenSpiel agrees with their rules."""

import ast
import random

import pyspiel
import pytest

from tests.authored_games import EXAMPLES, example, new_table

MOST_LINES = {"tictactoe": 40, "kuhn": 60, "liars": 70, "ohhell": 120}


@pytest.mark.parametrize("name", MOST_LINES)
def test_an_example_is_short_and_imports_only_parlour(name):
    """Every line counts, even a docstring's, unless it is blank."""
    source = (EXAMPLES / f"{name}.py").read_text()
    assert len([line for line in source.splitlines() if line.strip()]) <= MOST_LINES[name]
    imports = (n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Import | ast.ImportFrom))
    assert [getattr(node, "module", None) for node in imports] == ["parlour"]


def referee(game, outcomes, **parameters):
    """OpenSpiel's game, after the chance outcomes that have these names."""
    state = pyspiel.load_game(game, parameters).new_initial_state()
    for outcome in outcomes:
        state.apply_action(state.string_to_action(outcome))
    return state


def play_both(table, state, in_its_words, seed):
    """Plays at random until OpenSpiel's game ends, comparing who must act and their moves."""
    luck = random.Random(seed)
    while not state.is_terminal():
        seat = state.current_player()
        assert list(table.turns) == [seat]
        theirs = {state.action_to_string(action): action for action in state.legal_actions()}
        ours = {in_its_words(seat, action): action for action in table.prompt(seat).legal}
        assert ours.keys() == theirs.keys()
        # The earlier moves are the lower bids, so this makes for longer auctions.
        move = luck.choice([*list(ours)[:3], *list(ours)[-1:], luck.choice(list(ours))])
        table.act(seat, ours[move])
        state.apply_action(theirs[move])
    return state.returns()


def test_open_spiel_agrees_on_tic_tac_toe():
    def in_its_words(seat, square):
        return f"{'xo'[seat]}({int(square[1]) - 1},{'abc'.index(square[0])})"

    results = set()
    for seed in range(150):
        table = new_table(example("tictactoe"))
        returns = play_both(table, referee("tic_tac_toe", []), in_its_words, seed)
        assert table.outcome.winners == [seat for seat in (0, 1) if returns[seat] > 0]
        results.add(tuple(returns))
    assert len(results) == 3


def test_open_spiel_agrees_on_every_game_of_kuhn_poker():
    def in_its_words(seat, action):
        return "Bet" if action in ("bet", "call") else "Pass"

    games = set()
    for seed in range(300):
        table = new_table(example("kuhn"), seed)
        deal = [f"Deal:{'JQK'.index(card[0])}" for card in table.game.state.card]
        state = referee("kuhn_poker", deal)
        assert play_both(table, state, in_its_words, seed) == table.outcome.scores
        games.add(tuple(state.history()))
    assert len(games) == 6 * 5


@pytest.mark.parametrize("dice", [1, 2, 5])
def test_open_spiel_agrees_on_a_round_of_liars_dice(dice):
    """Its game is one round for two, so the loser is the one who has lost a die."""

    def in_its_words(seat, action):
        return "Liar" if action == "liar" else "-".join(action.split()[1:])

    for seed in range(50):
        table = new_table(example("liars"), seed, dice=dice)
        rolls = [f"Roll {die}" for cup in table.game.state.cup for die in cup]
        returns = play_both(table, referee("liars_dice", rolls, numdice=dice), in_its_words, seed)
        assert table.game.scores() == [dice - (each < 0) for each in returns]


def test_liars_dice_goes_on_without_those_who_have_no_dice():
    table = new_table(example("liars"), seats=3, dice=1)
    table.game.state.cup = [[1], [2], [3]]
    for seat, action in (0, "bid 1 1"), (1, "bid 3 5"), (2, "liar"), (2, "bid 1 1"):
        table.act(seat, action)
    assert (table.game.scores(), list(table.turns)) == ([1, 0, 1], [0])


@pytest.mark.parametrize(("seats", "cards"), [(3, 1), (3, 17), (4, 5), (7, 7)])
def test_open_spiel_agrees_on_a_deal_of_oh_hell(seats, cards):
    def in_its_words(seat, action):
        return action.split()[1][:: -1 if action.startswith("play") else 1]

    for seed in range(8):
        table = new_table(example("ohhell"), seed, seats, cards=cards, deals=1)
        dealt = [card for one_each in zip(*table.game.state.hand, strict=True) for card in one_each]
        deal = [card[::-1] for card in (*dealt, table.game.state.trump)]
        outcomes = [str(cards), str(seats - 1), *deal]
        state = referee("oh_hell", outcomes, players=seats, num_tricks_fixed=cards)
        assert play_both(table, state, in_its_words, seed) == table.outcome.scores
