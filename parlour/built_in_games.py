"""The definitions of the five games that come with Parlour."""

from parlour_protocol.games import chessguess, cribbage, gambler, hearts, pairs
from parlour_protocol.names import HOUSE
from parlour_protocol.registry import GameDefinition


def _bots_in(package: str) -> dict[str, str]:
    return {level: f"{package}.{level}" for level in HOUSE}


BUILT_IN_GAMES = (
    GameDefinition(
        hearts.SPEC,
        rules="parlour_engine.games.hearts:Hearts",
        text="parlour_protocol.text.games.hearts:HeartsRenderer",
        screen="parlour_clients.screen.games.hearts:HeartsScreen",
        bots=_bots_in("parlour_bots.hearts"),
    ),
    GameDefinition(
        cribbage.SPEC,
        rules="parlour_engine.games.cribbage:Cribbage",
        text="parlour_protocol.text.games.cribbage:CribbageRenderer",
        screen="parlour_clients.screen.games.cribbage.screen:CribbageScreen",
        bots=_bots_in("parlour_bots.cribbage"),
    ),
    GameDefinition(
        pairs.SPEC,
        rules="parlour_engine.games.pairs:Pairs",
        text="parlour_protocol.text.games.pairs:PairsRenderer",
        screen="parlour_clients.screen.games.pairs:PairsScreen",
        bots=_bots_in("parlour_bots.pairs"),
    ),
    GameDefinition(
        gambler.SPEC,
        rules="parlour_engine.games.gambler:Gambler",
        text="parlour_protocol.text.games.gambler:GamblerRenderer",
        screen="parlour_clients.screen.games.gambler.screen:GamblerScreen",
        bots=_bots_in("parlour_bots.gambler"),
    ),
    GameDefinition(
        chessguess.SPEC,
        rules="parlour_engine.games.chessguess:ChessGuess",
        text="parlour_protocol.text.games.chessguess:ChessGuessRenderer",
        screen="parlour_clients.screen.games.chessguess:ChessGuessScreen",
        bots=_bots_in("parlour_bots.chessguess"),
    ),
)
