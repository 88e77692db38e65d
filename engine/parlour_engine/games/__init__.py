"""The pure rules of each game."""

from typing import Any, TypeAlias

from parlour_engine.games.chessguess import ChessGuess
from parlour_engine.games.cribbage import Cribbage
from parlour_engine.games.gambler import Gambler
from parlour_engine.games.game import Game
from parlour_engine.games.hearts import Hearts
from parlour_engine.games.pairs import Pairs

AnyGame: TypeAlias = Game[Any, Any, Any]

RULES: dict[str, type[AnyGame]] = {
    "hearts": Hearts,
    "cribbage": Cribbage,
    "pairs": Pairs,
    "gambler": Gambler,
    "chessguess": ChessGuess,
}
