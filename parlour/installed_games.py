"""The games of this process: the built-in ones, those of other packages, and `--game-file`s.

The code of the game files is kept in environment variables. So it reaches every child process,
however late that starts, and there is no temporary file to lose or to leave behind.
"""

import json
import os
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import count, takewhile
from pathlib import Path
from traceback import walk_tb

from attrs import astuple

from parlour.built_in_games import BUILT_IN_GAMES, games_added_to_the_source
from parlour.failure import Failure
from parlour.game_files import as_definition, check_definition, describe, load_games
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
    games = [*BUILT_IN_GAMES, *games_added_to_the_source(), *_games_of_packages()]
    for source in game_sources():
        games += load_games(source)
    try:
        return GameRegistry(games)
    except ValueError as error:
        raise Failure(str(error)) from None


def _games_of_packages() -> Iterator[GameDefinition]:
    # Imported late, since it is slow to import and a bot that only reads prompts never needs it.
    from importlib.metadata import entry_points

    for entry_point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda each: each.name):
        origin = f"the installed game {entry_point.name} ({entry_point.value})"
        try:
            game = as_definition(entry_point.load())
            game.origin = origin
            check_definition(game)
        except (Exception, SystemExit) as error:
            frames = reversed(list(walk_tb(error.__traceback__)))
            package = entry_point.module.partition(".")[0]
            places = (
                f"{frame.f_code.co_filename}, line {line}: "
                for frame, line in frames
                if frame.f_globals.get("__name__", "").partition(".")[0] == package
            )
            raise Failure(f"Cannot load {origin}: {next(places, '')}{describe(error)}") from None
        yield game
