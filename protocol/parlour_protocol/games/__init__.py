"""Each game's options, view, events and spelling of actions."""

from parlour_protocol.errors import Refusal
from parlour_protocol.games import chessguess, cribbage, gambler, hearts, pairs
from parlour_protocol.games.spec import GameSpec
from parlour_protocol.wording import listed, quoted

GAMES: dict[str, GameSpec] = {
    spec.name: spec
    for spec in (
        hearts.SPEC,
        cribbage.SPEC,
        pairs.SPEC,
        gambler.SPEC,
        chessguess.SPEC,
    )
}


def find_game(name: str) -> GameSpec:
    """Raises an `unknown_game` Refusal that lists the games."""
    spec = GAMES.get(name.strip().lower())
    if spec is None:
        message = f"There is no game called {quoted(name)}: try {listed(GAMES, 'or')}."
        raise Refusal("unknown_game", message)
    return spec
