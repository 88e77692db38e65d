"""One stage for each game."""

from typing import Any

from parlour_clients.screen.games.chessguess import ChessGuessStage
from parlour_clients.screen.games.cribbage.stage import CribbageStage
from parlour_clients.screen.games.gambler.stage import GamblerStage
from parlour_clients.screen.games.hearts import HeartsStage
from parlour_clients.screen.games.pairs import PairsStage
from parlour_clients.screen.games.plain import PlainStage
from parlour_clients.screen.games.stage import Stage

_STAGES: dict[str, type[Stage[Any]]] = {
    "hearts": HeartsStage,
    "cribbage": CribbageStage,
    "pairs": PairsStage,
    "gambler": GamblerStage,
    "chessguess": ChessGuessStage,
}


def stage_for(game: str) -> type[Stage[Any]]:
    return _STAGES.get(game, PlainStage)
