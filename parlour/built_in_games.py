"""The definitions of the five games that come with Parlour."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules

import parlour_engine.games
import parlour_protocol.games
from parlour_engine.games.game import Game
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


def games_added_to_the_source() -> Iterator[GameDefinition]:
    """The games whose modules somebody has put beside the built-in ones, under the same name.

    That is how the first release's guide added a game, so it needs no definition.
    """
    wire, rules = (
        {module.name for module in iter_modules(package.__path__)}
        for package in (parlour_protocol.games, parlour_engine.games)
    )
    for name in sorted(wire & rules - {game.name for game in BUILT_IN_GAMES}):
        # Imported late, so that a bot of a built-in game does not load the text dialect.
        from parlour_protocol.text.renderer import Renderer

        game = GameDefinition(
            import_module(f"parlour_protocol.games.{name}").SPEC,
            rules=_subclass_in(f"parlour_engine.games.{name}", Game),
            text=_subclass_in(f"parlour_protocol.text.games.{name}", Renderer),
            bots=_bots_in(f"parlour_bots.{name}"),
        )
        game.origin = f"parlour_engine.games.{name}"
        yield game


def _subclass_in(module: str, base: type) -> type:
    classes = (each for each in vars(import_module(module)).values() if isinstance(each, type))
    return [each for each in classes if issubclass(each, base) and each is not base][-1]
