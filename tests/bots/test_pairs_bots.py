"""The house at pairs."""

from functools import cache
from itertools import permutations
from statistics import fmean

import pytest

from parlour_bots.pairs import beginner, expert, tyro
from parlour_engine.games.pairs.grid import closed_up, pair_in, touching_pairs
from parlour_protocol.cards import PACK
from parlour_protocol.games.pairs import PairsOptions, PairsView
from parlour_protocol.pushes import Prompt
from tests.games import new_table, play_out


def position(grid, stock=""):
    grid, stock = grid.split(), stock.split()
    removed = [card for card in PACK if card not in grid + stock]
    view = PairsView(PairsOptions(), "play", grid, len(stock), removed)
    legal = [f"pair {chr(65 + a)} {chr(65 + b)}" for a, b in touching_pairs(grid)]
    return Prompt("test", "pairs", 0, 1, view, legal, None)


@cache
def true_chance(kept, stock):
    """By the engine's own rules, and every draw."""
    if not kept:
        return 1
    chances = []
    for drawn in permutations(stock, min(2, len(stock))):
        grid, rest = (*kept, *drawn), tuple(card for card in stock if card not in drawn)
        moves = (true_chance(closed_up(grid, pair), rest) for pair in touching_pairs(grid))
        chances.append(max(moves, default=0))
    return fmean(chances)


def cards_taken(bot, games=60):
    tables = [new_table("pairs", seed=str(seed)) for seed in range(games)]
    for table in tables:
        play_out(table, bot.decide)
    return sum(table.outcome.scores[0] for table in tables)


def test_each_level_takes_more_cards_than_the_one_below():
    assert cards_taken(beginner) < cards_taken(tyro) < cards_taken(expert)


def test_the_chances_near_the_end_are_exact():
    stock = "2H 7S 9H QC QD"
    prompt = position("5C JD 9S KC 9C KD 2C 5D 7C 7H JC 7D 2S 9D 2D", stock)
    choices = [closed_up(prompt.view.grid, pair_in(action)) for action in prompt.legal]
    chances = [expert.chance_with(kept, prompt.view, draws=2) for kept in choices]
    assert chances == pytest.approx([true_chance(kept, tuple(stock.split())) for kept in choices])
    assert 0 < min(chances) < max(chances) < 1
    assert expert.decide(prompt) == prompt.legal[chances.index(max(chances))]


def test_a_hint_is_the_experts_move_and_names_its_cards():
    table = new_table("pairs", seed="hints")
    while table.turns:
        prompt = table.prompt(0)
        advice = expert.evaluate(prompt).advice()
        assert advice.action == expert.decide(prompt)
        assert f"at {advice.action[5]} and {advice.action[7]}" in advice.why
        table.act(0, advice.action)


def test_a_hint_says_when_two_pairs_are_as_good():
    assert expert.evaluate(position("6S 6D 2H 2C")).advice().why == (
        "Taking the sixes at A and B wins for certain with the right play, "
        "and so does taking the twos at C and D."
    )


def test_a_hint_tells_a_sure_win_from_a_sure_loss():
    advice = expert.evaluate(position("6S 2D 6D 3D 6H 6C 3C 2C")).advice()
    assert advice.why == (
        "Taking the twos at B and H wins for certain with the right play; "
        "the next best, the sixes at A and F, cannot win."
    )
