"""Finds the encoding for a game's name and options, or says what is wrong with them."""

from pkgutil import resolve_name
from typing import Any

import numpy as np

from parlour.envs.encodings import Encoding, is_index
from parlour.installed_games import installed_games
from parlour_protocol.errors import Refusal
from parlour_protocol.wording import listed

# By game and observer. They are imported when used, since some of them load numba.
_ENCODINGS = {
    "hearts": {
        "standard": "compiled_encodings:HeartsEncoding",
        "policy": "compiled_encodings:HeartsPolicyEncoding",
    },
}


def encoding(
    name: str, *, seats: int | None = None, observer: str = "standard", **options: Any
) -> Encoding:
    """The observations and actions of a game. It has its fewest seats, unless told otherwise."""
    plain = {
        key: each.item() if isinstance(each, np.generic) else each for key, each in options.items()
    }
    try:
        game = installed_games().find(name)
        settings = game.spec.read_options(plain)
    except Refusal as refusal:
        raise ValueError(refusal.message) from None
    fewest, most = game.spec.seats
    seats = fewest if seats is None else seats
    if not is_index(seats) or not fewest <= seats <= most:
        allowed = f"{fewest} to {most}" if fewest < most else most
        raise ValueError(f"`seats` must be {allowed} in {game.name}, not {seats!r}.")
    observers = _ENCODINGS[game.name]
    if observer not in observers:
        choices = listed(map(repr, observers), "or")
        raise ValueError(f"`observer` must be {choices} in {game.name}, not {observer!r}.")
    found: Encoding = resolve_name(f"parlour.envs.{observers[observer]}")(
        game, settings, int(seats)
    )
    return found
