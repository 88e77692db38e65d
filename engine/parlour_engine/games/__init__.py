"""The pure rules of each game."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeAlias

from parlour_engine.games.game import Game
from parlour_protocol.games import GAMES

AnyGame: TypeAlias = Game[Any, Any, Any]

RULES: dict[str, type[AnyGame]] = {
    name: getattr(import_module(f"{__name__}.{name}"), spec.title.title().replace(" ", ""))
    for name, spec in GAMES.items()
    if find_spec(f"{__name__}.{name}")
}
