"""One renderer for each game."""

from typing import Any

from parlour_protocol.text.games.chessguess import ChessGuessRenderer
from parlour_protocol.text.games.cribbage import CribbageRenderer
from parlour_protocol.text.games.gambler import GamblerRenderer
from parlour_protocol.text.games.hearts import HeartsRenderer
from parlour_protocol.text.games.pairs import PairsRenderer
from parlour_protocol.text.renderer import Renderer

RENDERERS: dict[str, type[Renderer[Any]]] = {
    "hearts": HeartsRenderer,
    "cribbage": CribbageRenderer,
    "pairs": PairsRenderer,
    "gambler": GamblerRenderer,
    "chessguess": ChessGuessRenderer,
}
