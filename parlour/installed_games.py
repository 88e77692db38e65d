"""The games of this process: the built-in ones, those of other packages, and `--game-file`s.

The code of the game files is kept in environment variables. So it reaches every child process,
however late that starts, and there is no temporary file to lose or to leave behind.
"""

import json
import os
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import count, takewhile
from pathlib import Path

from attrs import astuple

from parlour.built_in_games import BUILT_IN_GAMES
from parlour.failure import Failure
from parlour.game_files import load_games
from parlour.game_source import GameSource, read_game_source
from parlour_protocol.registry import GameDefinition, GameRegistry

ENTRY_POINT_GROUP = "parlour.games"

_VARIABLE = "PARLOUR_GAME_CODE_"
# Linux allows 128 KiB in one variable, and macOS 1 MiB in all.
_VARIABLE_LENGTH = 100_000
_MOST_VARIABLES = 8


def use_game_files(paths: Iterable[Path | str] | None) -> None:
    """Adds these files' games to `installed_games()`, here and in every child process.

    They replace any that were given before, unless there are none. Raises a Failure.
    """
    sources = {source.path: source for source in map(read_game_source, map(Path, paths or ()))}
    if sources:
        use_game_sources(list(sources.values()))


def use_game_sources(sources: Sequence[GameSource]) -> None:
    """The same, for code that has been read already, perhaps on another machine."""
    if list(sources) == game_sources():
        return
    packed = b64encode(zlib.compress(json.dumps(list(map(astuple, sources))).encode())).decode()
    if len(packed) > _VARIABLE_LENGTH * _MOST_VARIABLES:
        raise Failure("The game files are too large. Keep data in files that the game opens.")
    for name in [name for name in os.environ if name.startswith(_VARIABLE)]:
        del os.environ[name]
    for number, start in enumerate(range(0, len(packed) if sources else 0, _VARIABLE_LENGTH)):
        os.environ[f"{_VARIABLE}{number}"] = packed[start : start + _VARIABLE_LENGTH]
    installed_games.cache_clear()


def game_sources() -> list[GameSource]:
    """The code of this process's game files."""
    packed = "".join(takewhile(bool, (os.environ.get(f"{_VARIABLE}{n}", "") for n in count())))
    fields = json.loads(zlib.decompress(b64decode(packed))) if packed else []
    return [GameSource(*each) for each in fields]


@cache
def installed_games() -> GameRegistry:
    """The registry that a process hands to its parts. Raises a Failure if a game cannot be used."""
    # Imported late, since it is slow to import and a bot that only reads prompts never needs it.
    from importlib.metadata import entry_points

    games = list(BUILT_IN_GAMES)
    for entry_point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda each: each.name):
        source = f"The installed game {entry_point.name} ({entry_point.value})"
        try:
            game = entry_point.load()
        except Exception as error:
            raise Failure(f"{source} does not load: {type(error).__name__}: {error}") from error
        if not isinstance(game, GameDefinition):
            raise Failure(f"{source} is not a GameDefinition.")
        games.append(game)
    for each in game_sources():
        games += load_games(each)
    try:
        return GameRegistry(games)
    except ValueError as error:
        raise Failure(f"{error} Uninstall one of them.") from None
