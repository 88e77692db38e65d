"""Turns a policy into a bot."""

from collections.abc import Callable
from typing import Any, TypeAlias

from parlour.built_in_games import BUILT_IN_GAMES
from parlour.envs.encodings import Array, start_game
from parlour.envs.episodes import Decision
from parlour.envs.lookup import encoding_of
from parlour.game_lookup import GameName, find_game
from parlour_engine.chance import Chance
from parlour_protocol.codec import plain
from parlour_protocol.pushes import Prompt

Decide: TypeAlias = Callable[[Prompt[Any]], str]


def as_bot(
    name: GameName, policy: Callable[[Array, Array], Any], *, observer: str = "standard"
) -> Decide:
    """A `decide` that asks `policy(observation, mask)` for the index of each action.

    It takes the options and the seats from each prompt. A masked action raises ValueError.
    """
    game = find_game(name)
    fewest, most = game.spec.seats
    if not callable(policy):
        raise TypeError(f"`policy` must be a function of (observation, mask), not {policy!r}.")
    if game in BUILT_IN_GAMES:
        # This compiles or loads the observer now, and not while a clock runs.
        usual = encoding_of(game, game.spec.options(), fewest, observer)
        usual.observe(start_game(game, usual.options, fewest, 0).view(0), 0)

    def decide(prompt: Prompt[Any]) -> str:
        view, seat, seats = prompt.view, prompt.seat, fewest
        if prompt.game != game.name:
            raise ValueError(f"This bot plays {game.name}, and was asked to play {prompt.game}.")
        if fewest < most:
            seats = game.rules.imagine(view, seat, Chance("seats")).seats
        encoding = encoding_of(game, game.spec.read_options(plain(view.options)), seats, observer)
        decision, move = Decision(encoding, prompt.legal), None
        while move is None:
            observation = encoding.observe(view, seat, decision.picked)
            move = decision.pick(policy(observation, decision.mask()))
        return move

    return decide
