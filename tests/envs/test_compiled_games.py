"""The compiled games of `batch`, move by move against the plain rules, on the same cards.

A plain game is observed through a seat's view. So this also shows that the compiled games, which
hold every hand, let nothing hidden into an observation.
"""

import random
import re
import runpy
from pathlib import Path

import numpy as np
import pytest
from numba import njit

from parlour import envs
from parlour.envs.episodes import Episode
from parlour_bots.cribbage.whole_games import _show_points
from parlour_bots.hearts.bitboards import CARD_NUMBERS
from parlour_engine.games.cribbage.counting import show, worth
from parlour_protocol.cards import SUITS
from parlour_protocol.games.cribbage import ORDER

CARDS = {"hearts": {number: card for card, number in CARD_NUMBERS.items()}, "cribbage": [*ORDER]}


class Shadow:
    """A plain game that is dealt whatever the compiled one holds at that moment."""

    def __init__(self, env, index, reward):
        self.env, self.index, encoding = env, index, env.encoding
        setup = encoding.game.spec.read_setup({"decks": []})
        game = encoding.game.rules(encoding.seats, encoding.options, setup, self)
        if encoding.game.name == "cribbage":
            game.dealer = int(env.state[index]["dealer"])
        game.start()
        self.episode = Episode(encoding, game, reward)

    def deck(self, *_):
        cards = CARDS[self.env.encoding.game.name]
        return [cards[number] for number in self.env.state[self.index]["pack"]]


def follow(name, steps, reward="score", choose=None, n=2, watched=(0, 1), **options):
    """Compares everything at every step. Returns the plain games that ended."""
    env, finished = envs.batch(name, n, seed=5, reward=reward, **options), []
    now = env.reset()
    shadows = {index: Shadow(env, index, reward) for index in watched}
    for _ in range(steps):
        for index, shadow in shadows.items():
            episode = shadow.episode
            assert now.seat[index] == episode.seat
            assert (now.mask[index] == episode.decision.mask()).all()
            assert (now.observation[index] == episode.observe(episode.seat)).all()
        actions = choose(now) if choose else env.random_actions()
        now = env.step(actions)
        for index, shadow in shadows.items():
            assert (now.reward[index] == shadow.episode.step(actions[index])).all()
            assert now.done[index] == shadow.episode.done
            if now.done[index]:
                finished.append(shadow.episode.game)
                shadows[index] = Shadow(env, index, reward)
    return finished


HEARTS_OPTIONS = [
    {"hands": 5},
    {"target": 20, "jack": True, "queen_breaks": True, "reward": "win"},
    {"hands": 1, "break_hearts": False, "first_trick_points": True, "reward": "win"},
    {"hands": 2, "jack": True, "observer": "policy"},
]


@pytest.mark.parametrize("options", HEARTS_OPTIONS)
def test_compiled_hearts_follows_the_plain_rules(options):
    assert follow("hearts", 320, **options)


def seat_0_plays_high(now):
    passing = now.observation[:, envs.encoding("hearts").fields["passing"].start] == 1
    ranks = np.arange(52) % 13 + 1
    high = (now.seat == 0) ^ passing
    return np.argmax(now.mask * np.where(high[:, None], ranks, 14 - ranks), axis=1)


@pytest.mark.parametrize("options", [{"moon": "add"}, {"moon": "subtract", "jack": True}])
def test_a_moon_scores_as_in_the_plain_rules(options):
    env = envs.batch("hearts", 500, seed=5, hands=1, **options)
    now = env.reset()
    for _ in range(12 + 52):
        now = env.step(seat_0_plays_high(now))
    moons = np.flatnonzero(np.isin(now.reward.sum(axis=1), (-3 * 26, 26)))[:3]
    games = follow("hearts", 64, choose=seat_0_plays_high, n=500, watched=moons, hands=1, **options)
    assert any(game.moons for game in games)


CRIBBAGE_OPTIONS = [
    {},
    {"target": 31, "cut_ace": "low", "skunk_line": 20, "reward": "win"},
    {"target": 31, "muggins": True},
    {"hands": 1, "muggins": True, "reward": "win"},
    {"hands": 2, "reward": "win"},
]


@pytest.mark.parametrize("options", CRIBBAGE_OPTIONS)
def test_compiled_cribbage_follows_the_plain_rules(options):
    assert follow("cribbage", 200, **options)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options"),
    [("hearts", each) for each in HEARTS_OPTIONS] + [("cribbage", e) for e in CRIBBAGE_OPTIONS],
)
def test_the_compiled_rules_agree_in_rare_positions_too(name, options):
    assert follow(name, 500, n=20, watched=range(20), **options)


def test_every_kind_of_show_scores_as_in_the_plain_rules():
    """Small packs make flushes, runs and his nobs common."""
    show_points, luck = njit(lambda *given: _show_points(*given)), random.Random(1)
    for _ in range(1000):
        suits = luck.sample(SUITS, luck.randint(1, 2))
        *hand, starter = luck.sample([card for card in ORDER if card[1] in suits], 5)
        for crib in False, True:
            found = show_points(sum(1 << ORDER[card] for card in hand), ORDER[starter], crib)
            assert found == worth(show(hand, starter, crib))


@pytest.mark.parametrize("name", ["hearts", "cribbage"])
def test_every_card_is_as_likely_to_be_dealt(name):
    env = envs.batch(name, 4000)
    hands = env.reset().observation[:, env.encoding.fields["hand"]]
    assert hands.mean(axis=0) == pytest.approx(hands.mean(), abs=0.03)
    if name == "cribbage":
        assert env.state["dealer"].mean() == pytest.approx(0.5, abs=0.03)


@pytest.mark.slow
def test_the_speed_benchmark_reports_beside_open_spiel(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["batch_speed", "--seconds=0.0001"])
    main = runpy.run_path(Path(__file__).parents[2] / "benchmarks/batch_speed.py")["main"]
    main()
    assert re.search(r"^OpenSpiel's hearts +[\d,]+ +1.00 ", capsys.readouterr().out, re.M)
