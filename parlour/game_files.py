"""Finds the games in a `--game-file`. Whatever is wrong with it becomes one message."""

import sys
import traceback
from contextlib import redirect_stdout
from pathlib import Path

from parlour.failure import Failure
from parlour.game_source import GameSource, SourceImporter, read_game_source, shown_path
from parlour_protocol.registry import GameDefinition
from parlour_protocol.wording import printable


def load_game_file(path: Path | str) -> list[GameDefinition]:
    """The games that a file defines. Raises a Failure, with the file and line."""
    return load_games(read_game_source(Path(path)))


def load_games(source: GameSource) -> list[GameDefinition]:
    importer = SourceImporter(source)
    try:
        # Standard output may be a command's JSON, or a worker's answers.
        with redirect_stdout(sys.stderr):
            found = vars(importer.main()).values()
            games = list(dict.fromkeys(each for each in found if isinstance(each, GameDefinition)))
            for game in games:
                game.resolve = importer.resolve
                _ = game.rules, game.text
    except (Exception, SystemExit) as error:
        problem = printable(f"{type(error).__name__}: {error}").removesuffix(":")
        raise Failure(f"{_place_of(error, source)}: {problem}") from None
    if not games:
        raise Failure(f"{shown_path(source.path)} has no game: define a subclass of parlour.Rules.")
    return games


def _place_of(error: BaseException, source: GameSource) -> str:
    """The last of the author's own lines that ran."""
    own = {str(Path(source.path).parent / file) for file in source.files}
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename in own]
    if frames:
        return f"{shown_path(frames[-1].filename)}, line {frames[-1].lineno}"
    return shown_path(source.path)
