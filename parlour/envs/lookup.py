"""Finds the encoding for a game and its options, or says what is wrong with them."""

from functools import lru_cache
from pkgutil import resolve_name
from typing import Any

import numpy as np

from parlour.built_in_games import BUILT_IN_GAMES
from parlour.envs.encodings import Encoding, is_index
from parlour.game_lookup import GameName, find_game
from parlour_protocol.errors import Refusal
from parlour_protocol.registry import GameDefinition
from parlour_protocol.wording import listed

# By game and observer. They are imported when they are used, since some of them load numba.
_ENCODINGS = {
    "hearts": {
        "standard": "compiled_encodings:HeartsEncoding",
        "policy": "compiled_encodings:HeartsPolicyEncoding",
    },
    "cribbage": {"standard": "compiled_encodings:CribbageEncoding"},
    "pairs": {"standard": "plain_encodings:PairsEncoding"},
    "gambler": {"standard": "plain_encodings:GamblerEncoding"},
    "chessguess": {"standard": "plain_encodings:ChessGuessEncoding"},
}
_FOR_AN_ADDED_GAME = {"standard": "general_encoding:GeneralEncoding"}


def encoding(
    name: GameName, *, seats: int | None = None, observer: str = "standard", **options: Any
) -> Encoding:
    """The observations and actions of a game. It has its fewest seats, unless told otherwise."""
    game = find_game(name)
    fewest, most = game.spec.seats
    seats = fewest if seats is None else seats
    if not is_index(seats) or not fewest <= seats <= most:
        allowed = f"{fewest} to {most}" if fewest < most else most
        raise ValueError(f"`seats` must be {allowed} in {game.name}, not {seats!r}.")
    given = {key: v.item() if isinstance(v, np.generic) else v for key, v in options.items()}
    try:
        return encoding_of(game, game.spec.read_options(given), int(seats), observer)
    except Refusal as refusal:
        raise ValueError(refusal.message) from None


@lru_cache
def encoding_of(game: GameDefinition, options: Any, seats: int, observer: str) -> Encoding:
    observers = _ENCODINGS[game.name] if game in BUILT_IN_GAMES else _FOR_AN_ADDED_GAME
    if observer not in observers:
        choices = listed(map(repr, observers), "or")
        raise ValueError(f"`observer` must be {choices} in {game.name}, not {observer!r}.")
    found: Encoding = resolve_name(f"parlour.envs.{observers[observer]}")(game, options, seats)
    return found
