"""`aec`, `single`, `batch` and `as_bot`, in every game."""

import random
import re
import subprocess
import sys
from copy import deepcopy
from itertools import islice

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from parlour import envs
from parlour_engine.chance import Chance
from parlour_protocol.pushes import Prompt
from tests.authored_games import EXAMPLES, OneMove, example

# The options keep each game short.
GAMES = {
    "hearts": ("hearts", {"hands": 1}),
    "cribbage": ("cribbage", {"hands": 2, "muggins": True}),
    "pairs": ("pairs", {}),
    "gambler": ("gambler", {"seats": 3, "goal": 200}),
    "chessguess": ("chessguess", {}),
    "kuhn": (EXAMPLES / "kuhn.py", {}),
    "liars": (example("liars"), {"seats": 3, "dice": 2}),
}
SLOW_GAMES = {
    "tictactoe": (str(EXAMPLES / "tictactoe.py"), {}),
    "ohhell": (example("ohhell"), {"seats": 4}),
    "whole hearts": ("hearts", {"jack": True, "observer": "policy"}),
    "whole cribbage": ("cribbage", {}),
    "five gamblers": ("gambler", {"seats": 5}),
    "hidden chess": ("chessguess", {"variant": "attacks"}),
}
every_game = pytest.mark.parametrize(
    ("name", "options"),
    [pytest.param(*game, id=key) for key, game in GAMES.items()]
    + [pytest.param(*game, id=key, marks=pytest.mark.slow) for key, game in SLOW_GAMES.items()],
)


def any_allowed(mask, luck):
    return luck.choice(np.flatnonzero(mask))


def turns(env, seed):
    """Plays a game of `aec` at random. Yields each observation, and the action to be taken."""
    luck = random.Random(seed)
    env.reset(seed=seed)
    while not env.episode.done:
        seen = env.last()[0]
        action = any_allowed(seen["action_mask"], luck)
        yield seen, action
        env.step(action)


@every_game
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
def test_pettingzoo_accepts_the_environment(name, options):
    api_test(envs.aec(name, **options), num_cycles=40)
    seed_test(lambda: envs.aec(name, **options), num_cycles=20)


@pytest.mark.parametrize("make", [envs.aec, envs.single])
def test_an_environment_renders_what_the_seat_to_move_sees(make):
    env = make("cribbage", render_mode="ansi")
    env.reset(seed=1)
    hand = env.episode.game.view(env.episode.seat).hand
    assert f"Your hand:  {' '.join(hand)}" in env.render()
    with pytest.raises(ValueError, match="must be 'ansi'"):
        make("cribbage", render_mode="human")


@every_game
@pytest.mark.filterwarnings("ignore:.*infinity")
def test_gymnasium_accepts_the_environment(name, options):
    check_env(envs.single(name, "beginner", **options), skip_render_check=True)


@every_game
def test_a_bot_sees_what_the_environment_shows_and_makes_the_same_moves(name, options):
    env, shown, asked = envs.aec(name, **options), [], []

    def policy(observation, mask):
        asked.append((observation.tolist(), mask.tolist()))
        return shown[len(asked) - 1][2]

    prompts = {}
    for seen, action in turns(env, seed=1):
        game, seat = env.episode.game, env.episode.seat
        prompt = Prompt("t", game.spec.name, seat, 1, game.view(seat), game.legal(seat), None)
        prompts[env.episode.moves_made] = prompt
        shown.append((seen["observation"].tolist(), seen["action_mask"].tolist(), action))
    decide = envs.as_bot(name, policy, observer=options.get("observer", "standard"))
    assert all(decide(prompt) in prompt.legal for prompt in prompts.values())
    assert asked == [each[:2] for each in shown]


@every_game
def test_an_observation_is_the_same_whatever_is_hidden_from_the_seat(name, options):
    env = envs.aec(name, **options)
    for number, (seen, _) in islice(enumerate(turns(env, seed=2)), 0, 60, 3):
        game, seat = env.episode.game, env.episode.seat
        twin = game.imagine(game.view(seat), seat, Chance(str(number)))
        other = env.encoding.observe(twin.view(seat), seat, env.episode.decision.picked)
        assert (other == seen["observation"]).all()


@pytest.mark.parametrize("name", ["hearts", "cribbage"])
def test_the_others_cannot_see_the_cards_that_a_seat_is_picking(name):
    env = envs.aec(name)
    env.reset(seed=0)
    own, others = env.observe("seat_0"), env.observe("seat_1")
    env.step(own["action_mask"].argmax())
    assert (env.observe("seat_0")["observation"] != own["observation"]).sum() >= 2
    assert (env.observe("seat_1")["observation"] == others["observation"]).all()
    assert not env.observe("seat_1")["action_mask"].any()


@every_game
def test_a_batch_repeats_with_its_seed_and_starts_finished_games_again(name, options):
    first, second = (envs.batch(name, 2, seed=3, **options) for _ in range(2))
    now, again = first.reset(), second.reset()
    assert now.observation.shape == (2, first.encoding.size)
    while not now.done.any():
        now, again = first.step(first.random_actions()), second.step(second.random_actions())
        assert all((one == other).all() for one, other in zip(now, again, strict=True))
    assert now.mask.any(axis=1).all()


@pytest.mark.parametrize("name", ["hearts", "cribbage", "chessguess"])
@pytest.mark.parametrize("reward", ["score", "win"])
def test_the_rewards_of_a_seat_add_up_to_its_result(name, reward):
    env, luck = envs.single(name, reward=reward, **GAMES[name][1]), random.Random(0)
    env.reset(seed=4)
    total, done = 0, False
    while not done:
        _, gain, done, _, info = env.step(any_allowed(env.action_masks(), luck))
        total += gain
    game = env.episode.game
    score = game.scores()[env.seat] * (-1 if game.lowest_wins else 1)
    assert total == (score if reward == "score" else info["won"] / len(game.winners()))


def test_a_copy_of_an_environment_plays_on_by_itself():
    env = envs.single("cribbage")
    env.reset(seed=0)
    copy, action = deepcopy(env), env.action_masks().argmax()
    assert (copy.step(action)[0] == env.step(action)[0]).all()


def test_opponents_sit_in_order_from_the_learners_left():
    asked = {}

    def opponent(label):
        return lambda prompt: asked.update({prompt.seat: label}) or prompt.legal[0]

    env = envs.single("hearts", [opponent("left"), "tyro", opponent("right")], seat=2)
    env.reset(seed=0)
    for _ in range(3):
        env.step(env.action_masks().argmax())
    assert asked == {3: "left", 1: "right"}


@pytest.mark.parametrize("name", ["hearts", "pairs"])
def test_a_masked_action_in_a_batch_plays_no_game(name):
    env, control = envs.batch(name, 3), envs.batch(name, 3)
    mask, _ = env.reset().mask, control.reset()
    allowed = mask.argmax(axis=1)
    wrong = [*allowed[:2], mask[2].argmin()]
    mask[:] = True
    with pytest.raises(ValueError, match=r"is masked in game 2. The mask allows \["):
        env.step(wrong)
    assert (env.step(allowed).observation == control.step(allowed).observation).all()


def test_a_masked_action_raises_in_aec_and_in_a_bot():
    env = envs.aec("cribbage")
    env.reset(seed=0)
    before = env.last()[0]["observation"]
    with pytest.raises(ValueError, match=r"Action 52 \(go\) is masked"):
        env.step(52)
    assert (env.last()[0]["observation"] == before).all()
    with pytest.raises(ValueError, match=r"Action 52 \(go\) is masked"):
        envs.single("cribbage", envs.as_bot("cribbage", lambda *_: 52), seat=1).reset()


def test_a_masked_action_ends_a_gymnasium_episode_and_says_why():
    env = envs.single("cribbage", masked_reward=-7)
    before, _ = env.reset(seed=0)
    after, reward, ended, _, info = env.step(52)
    assert (reward, ended) == (-7, True)
    assert info["masked_action"].startswith("Action 52 (go) is masked.")
    assert (before == after).all()
    with pytest.raises(RuntimeError, match=r"call reset\(\)"):
        env.step(0)


def started(env):
    env.reset()
    return env


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: envs.aec("harts"), "try hearts, cribbage"),
        (lambda: envs.aec("nowhere.py"), "nowhere.py"),
        (lambda: envs.aec("hearts", jacks=True), "jack"),
        (lambda: envs.aec("hearts", seats=3), "`seats` must be 4"),
        (lambda: envs.aec("hearts", reward="points"), "'score' or 'win'"),
        (lambda: envs.aec("pairs", observer="policy"), "must be 'standard'"),
        (lambda: envs.aec(example("ohhell"), seats=7, cards=17), "The pack is too small"),
        (lambda: envs.single("hearts", "master"), "'beginner', 'tyro', 'expert' or a `decide`"),
        (lambda: envs.single("hearts", ["tyro"]), "a list of 3 bots"),
        (lambda: envs.single("hearts", seat=4), "0 to 3"),
        (lambda: envs.single("hearts", lambda _: "play 2C", seat=1).reset(), "seat 0 chose"),
        (lambda: envs.batch("hearts", 0), "1 or more"),
        (lambda: envs.batch("hearts", 2, seed="x"), "`seed` must be a whole number"),
        (lambda: envs.batch("hearts", 2).step([0, 0]), "call reset() first"),
        (lambda: started(envs.batch("hearts", 2)).step([[0], [0]]), "of shape (2,)"),
        (lambda: started(envs.batch("hearts", 2)).step([0.0, 1.0]), "not float64"),
        (lambda: started(envs.batch("hearts", 1)).step([-1]), "from 0 to 51, unlike -1"),
        (lambda: started(envs.aec("hearts")).step(np.ones(52)), "from 0 to 51"),
        (lambda: started(envs.single("hearts")).step("play 2C"), "unlike 'play 2C'"),
    ],
)
def test_a_mistake_gets_an_error_that_says_what_to_do(mistake, message):
    with pytest.raises((ValueError, RuntimeError), match=re.escape(message)):
        mistake()


def test_importing_parlour_stays_light_and_a_missing_extra_is_named():
    program = """
import sys, parlour
assert "numpy" not in sys.modules
sys.modules["gymnasium"] = None
parlour.envs.as_bot("pairs", max)
assert "numba" not in sys.modules
parlour.envs.aec("pairs")
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert re.search(r"needs gymnasium.*pip install -e '.\[learn\]'$", done.stderr)


class Climb(OneMove):
    """Random play almost never gets to the top."""

    name = "climb"

    def to_act(self):
        return [0] if 0 <= self.moves <= 30 else []

    def legal(self, seat):
        return ["up", "off"] if self.moves < 30 else ["cheer"]

    def apply(self, seat, action):
        self.moves = -1 if action == "off" else self.moves + 1


def climb(rules):
    env = started(envs.aec(rules))
    for _ in range(30):
        env.step(env.encoding.actions.index("up"))
    return env.last()[0]


def test_a_move_that_random_play_never_reaches_asks_for_all_actions():
    with pytest.raises(ValueError, match=r"'cheer' is legal in climb.*`all_actions\(self\)`"):
        climb(Climb)


def test_a_game_can_declare_its_own_actions_and_observation():
    class Declared(Climb):
        def all_actions(self):
            return ["up", "off", "cheer"]

        def observation(self, seat):
            return [self.moves, seat]

    seen = climb(Declared)
    assert seen["observation"].tolist() == [30, 0]
    assert seen["action_mask"].tolist() == [0, 0, 1]


def test_the_general_observation_tells_apart_all_that_a_seat_can_know_in_kuhn_poker():
    env, observations = envs.aec(EXAMPLES / "kuhn.py"), set()
    for seed in range(100):
        observations |= {seen["observation"].tobytes() for seen, _ in turns(env, seed)}
    assert len(observations) == 12
