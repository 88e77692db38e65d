"""Finds the games that the argument of `parlour check game` stands for."""

from pathlib import Path

from parlour.failure import Failure
from parlour.game_files import load_game_file
from parlour.installed_games import installed_games
from parlour_protocol.errors import Refusal
from parlour_protocol.registry import GameDefinition


def games_named(source: str) -> list[GameDefinition]:
    """All the games in a file, or the installed game of this name. Raises a Failure."""
    path = Path(source)
    if path.suffix or path.name != source:
        return load_game_file(path)
    try:
        return [installed_games().find(source)]
    except Refusal as refusal:
        if path.is_file():
            return load_game_file(path)
        raise Failure(f"{refusal.message} For a game in a file, give the file's name.") from None
