"""The experts' moves with less search, and on a processor that rounds another way."""

import numpy as np
import pytest

from parlour_bots.cribbage import discards
from parlour_bots.hearts import search
from parlour_bots.hearts.deal_sampling import known_part, sample_deals
from parlour_bots.hearts.policy import policy_choices
from parlour_bots.house.effort import EFFORTS
from parlour_bots.pairs import expert as pairs
from parlour_engine.running_game import GameConfig, RunningGame
from tests.games import REGISTRY


def prompts(game, seats, seed="effort", **options):
    """Each choice in a game between tyros."""
    running = RunningGame("t", REGISTRY, GameConfig(game, seats, seed, options))
    while running.turns:
        prompt = running.prompt(min(running.turns))
        if len(prompt.legal) > 1:
            yield prompt
        running.act(prompt.seat, REGISTRY[game].bot("tyro").decide(prompt))


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("hearts", 4, {"hands": 1}),
        ("cribbage", 2, {"target": 61}),
        ("gambler", 2, {}),
        ("chessguess", 1, {}),
        ("chessguess", 1, {"variant": "hidden"}),
    ],
)
def test_every_lower_effort_gives_a_legal_move(game, seats, options):
    expert = REGISTRY[game].bot("expert")
    for prompt in list(prompts(game, seats, **options))[::3]:
        for effort in EFFORTS[1:]:
            assert expert.decide_with_effort(prompt, effort) in prompt.legal


def test_hearts_plays_out_fewer_deals_with_less_effort(monkeypatch):
    played, play_out, work = [], search.play_out, []
    monkeypatch.setattr(search, "play_out", lambda *a: (played.append(len(a[1])), play_out(*a)))
    for effort in EFFORTS:
        played.clear()
        REGISTRY["hearts"].bot("expert").decide_with_effort(next(prompts("hearts", 4)), effort)
        work.append(sum(played))
    assert work == sorted(set(work), reverse=True)
    assert work[-1] == 0


def test_the_policy_needs_only_the_known_part_of_a_deal():
    for prompt in prompts("hearts", 4, hands=4, jack=True):
        whole = sample_deals(prompt.view, prompt.seat, 1, np.random.default_rng(0))
        assert policy_choices(known_part(prompt.view, prompt.seat)) == policy_choices(whole)


def test_rounding_does_not_choose_between_equal_pairs(monkeypatch):
    choices = [prompt for seed in "abcdefghij" for prompt in prompts("pairs", 1, seed)]
    moves, chance_after = list(map(pairs.decide, choices)), pairs._chance_after
    for sign in (1, -1):
        noise = lambda action, sign=sign: sign * 1e-9 * ord(action[-1])  # noqa: E731
        monkeypatch.setattr(pairs, "_chance_after", lambda a, v, n=noise: chance_after(a, v) + n(a))
        assert list(map(pairs.decide, choices)) == moves


def test_rounding_does_not_choose_between_equal_discards(monkeypatch):
    choices = [p for seed in "abc" for p in prompts("cribbage", 2, seed) if len(p.legal) == 15]
    decide, exact = REGISTRY["cribbage"].bot("expert").decide, discards.Discard
    moves = list(map(decide, choices))
    for sign in (1, -1):

        def rounded(thrown, kept, chance, *rest, sign=sign):
            return exact(thrown, kept, chance + sign * 1e-15 * ord(thrown[0][1]), *rest)

        monkeypatch.setattr(discards, "Discard", rounded)
        assert list(map(decide, choices)) == moves
