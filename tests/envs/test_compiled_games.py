"""The compiled games of `batch`, move by move against the plain rules, on the same cards."""

import numpy as np
import pytest

from parlour import envs
from parlour.envs.episodes import Episode
from parlour_bots.hearts.bitboards import CARD_NUMBERS
from parlour_engine.chance import Chance

HEARTS_CARDS = {number: card for card, number in CARD_NUMBERS.items()}


def pack_of(name, record):
    return [HEARTS_CARDS[number] for number in record["pack"]]


class Shadow:
    """A plain game that is dealt whatever the compiled one holds at that moment."""

    def __init__(self, env, index, reward):
        self.env, self.index, encoding = env, index, env.encoding
        setup = encoding.game.spec.read_setup(None)
        game = encoding.game.rules(encoding.seats, encoding.options, setup, self)
        game.start()
        self.episode = Episode(encoding, game, reward)

    def deck(self, *_):
        return pack_of(self.env.encoding.game.name, self.env.state[self.index])

    def stream(self, name):
        return Chance("cut").stream(name)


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
    ranks = np.arange(52) % 13 + 1
    high = (now.seat == 0) ^ (now.observation[:, PASSING] == 1)
    return np.argmax(now.mask * np.where(high[:, None], ranks, 14 - ranks), axis=1)


PASSING = envs.encoding("hearts").fields["passing"].start


@pytest.mark.parametrize("options", [{"moon": "add"}, {"moon": "subtract", "jack": True}])
def test_a_moon_scores_as_in_the_plain_rules(options):
    env = envs.batch("hearts", 500, seed=5, hands=1, **options)
    now = env.reset()
    for _ in range(12 + 52):
        now = env.step(seat_0_plays_high(now))
    moons = np.flatnonzero(np.isin(now.reward.sum(axis=1), (-3 * 26, 26)))[:3]
    games = follow("hearts", 64, choose=seat_0_plays_high, n=500, watched=moons, hands=1, **options)
    assert any(game.moons for game in games)
