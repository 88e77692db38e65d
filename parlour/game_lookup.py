"""Finds the game that a caller of the Python API means: by its name, file or class, or a prompt."""

from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from parlour.failure import Failure
from parlour.game_files import load_game_file
from parlour.installed_games import installed_games
from parlour_protocol.errors import Refusal
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameDefinition
from parlour_protocol.wording import listed

if TYPE_CHECKING:
    from parlour.authoring import Rules

GameName: TypeAlias = "str | PathLike[str] | type[Rules]"
"""A game's name, its Python file, or its class."""

_by_view: dict[type, GameDefinition] = {}
"""Every game that has been found, so that its prompts lead back to it, installed or not."""


def find_game(name: GameName) -> GameDefinition:
    """Raises ValueError, which lists the games if the name is unknown."""
    try:
        game = _find(name)
    except (Refusal, Failure) as error:
        raise ValueError(str(error)) from None
    _by_view[game.spec.view] = game
    return game


def game_of(prompt: Prompt[Any]) -> GameDefinition:
    """Raises ValueError if the game's code is not here."""
    if not isinstance(prompt, Prompt):
        raise TypeError(f"Give a prompt, such as game.prompt(0), not a {type(prompt).__name__}.")
    game = _by_view.get(type(prompt.view)) or installed_games().get(prompt.game)
    if game is None:
        raise ValueError(f"The game {prompt.game!r} is not installed here: give its --game-file.")
    return game


def _find(name: GameName) -> GameDefinition:
    if isinstance(name, str) and not name.endswith(".py"):
        return installed_games().find(name)
    if isinstance(name, str | PathLike):
        return _game_in(Path(name).absolute())
    from parlour.authoring import Rules, definition_of

    if isinstance(name, type) and issubclass(name, Rules):
        return definition_of(name)
    raise TypeError(f"Give a game's name, its file or its subclass of Rules, not {name!r}.")


@cache
def _game_in(file: Path) -> GameDefinition:
    games = load_game_file(file)
    if len(games) > 1:
        names = listed(game.name for game in games)
        raise Failure(f"{file.name} defines {names}. Import the class of one, and give that.")
    return games[0]
