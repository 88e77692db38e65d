"""Games with no server: new ones, and ones that are imagined from a prompt."""

import random
from collections.abc import Mapping
from operator import index
from typing import Any

from parlour.checked_game import Game, checked
from parlour.game_lookup import GameName, find_game, game_of
from parlour.positions import BUILT_IN
from parlour_engine.chance import Chance
from parlour_engine.games.game import AnyGame
from parlour_engine.running_game import GameConfig
from parlour_protocol.errors import Refusal
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameRegistry

LOCAL_TABLE = "local"


def new_game(
    name: GameName,
    *,
    seed: int | str | None = None,
    seats: int | None = None,
    setup: Mapping[str, Any] | None = None,
    **options: Any,
) -> Game:
    """Starts a game, which goes as a server's table with the same seed and options would.

    It has its fewest seats, unless told otherwise. Raises ValueError if there can be no such game.
    """
    definition = find_game(name)
    if isinstance(seats, bool) or not (seats is None or hasattr(seats, "__index__")):
        raise TypeError(f"`seats` is how many there are, such as 2, not {seats!r}.")
    seats = definition.spec.seats[0] if seats is None else index(seats)
    config = GameConfig(definition.name, seats, _seed(seed), options, setup)
    try:
        game = config.new_game(GameRegistry([definition]), [""] * seats)
    except Refusal as refusal:
        raise ValueError(refusal.message) from None
    game.start()
    return checked(game, LOCAL_TABLE, {})


def imagine(prompt: Prompt[Any], seed: int | str | None = None) -> Game:
    """Returns a game that agrees with the prompt, with all hidden information drawn from `seed`.

    With no seed, one is drawn from the `random` module, so every call gives a different game.
    Raises ValueError if no game could reach the prompt's position.
    """
    definition = game_of(prompt)
    if positions := BUILT_IN.get(definition.name):
        positions.check(prompt.view, prompt.seat)
    rules: type[AnyGame] = definition.rules
    game = rules.imagine(prompt.view, prompt.seat, Chance(_seed(seed)))
    return checked(game, prompt.table, {prompt.seat: prompt.turn})


def _seed(seed: int | str | None) -> str:
    return str(random.getrandbits(64) if seed is None else seed)
