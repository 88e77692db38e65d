"""Lets a bot send the prompts of an outside game to a process pool.

Such a game's view class is made when the game is loaded, so pickle cannot find it by its name. The
view is pickled as JSON instead, which any process of the bot can decode.
"""

import copyreg
from functools import partial
from typing import Any

from parlour.built_in_games import BUILT_IN_GAMES
from parlour.installed_games import installed_games
from parlour_protocol.codec import plain
from parlour_protocol.validation import structure


def make_views_picklable() -> None:
    for game in installed_games().values():
        if game not in BUILT_IN_GAMES:
            copyreg.pickle(game.spec.view, partial(_reduce, game.name))


def _reduce(game: str, view: object) -> tuple[Any, ...]:
    return _rebuild, (game, plain(view))


def _rebuild(game: str, fields: object) -> object:
    return structure(fields, installed_games()[game].spec.view)
