"""Each game's options, view, events and spelling of actions."""

from importlib import import_module
from importlib.util import find_spec

from parlour_protocol.errors import Refusal
from parlour_protocol.games.spec import GameSpec
from parlour_protocol.wording import listed, quoted

GAMES: dict[str, GameSpec] = {
    name: import_module(f"{__name__}.{name}").SPEC
    for name in ("hearts", "cribbage", "pairs", "gambler", "chessguess")
    if find_spec(f"{__name__}.{name}")
}


def find_game(name: str) -> GameSpec:
    """Raises an `unknown_game` Refusal that lists the games."""
    spec = GAMES.get(name.strip().lower())
    if spec is None:
        message = f"There is no game called {quoted(name)}: try {listed(GAMES, 'or')}."
        raise Refusal("unknown_game", message)
    return spec
