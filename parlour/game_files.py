"""Finds the games in a `--game-file`. Whatever is wrong with it becomes one message."""

import ast
import re
import signal
import sys
import traceback
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from inspect import isabstract
from pathlib import Path
from threading import current_thread, main_thread
from types import ModuleType

from parlour.authoring import DeclarationError, Rules, definition_of
from parlour.authoring.misspellings import check_spelling
from parlour.failure import Failure
from parlour.fingerprints import fingerprint
from parlour.game_source import GameSource, SourceImporter, read_game_source, shown_path
from parlour_engine.games.game import Game
from parlour_protocol.names import LONGEST_NAME
from parlour_protocol.registry import GameDefinition
from parlour_protocol.wording import listed, printable, quoted

_SECONDS_TO_LOAD = 15


class BadDefinition(Exception):
    """A game cannot be used as it is defined. The message is a sentence for its author."""


def load_game_file(path: Path | str) -> list[GameDefinition]:
    """The games that a file defines. Raises a Failure, with the file and line."""
    return load_games(read_game_source(Path(path)))


def load_games(source: GameSource) -> list[GameDefinition]:
    importer, place = SourceImporter(source), shown_path(source.path)
    games = []
    try:
        # Standard output may be a command's JSON, or a worker's answers.
        with redirect_stdout(sys.stderr), _time_limit():
            for declared, line in _declarations(importer.main(), source).items():
                place = f"{shown_path(source.path)}, line {line}"
                game = as_definition(declared)
                if isinstance(declared, type):
                    check_spelling(declared, _names_read(source))
                game.resolve, game.origin = importer.resolve, place
                check_definition(game)
                module = game.rules.__module__.removeprefix(f"{importer.package}.")
                game.fingerprint = fingerprint(source, module)
                games.append(game)
    except (Exception, SystemExit) as error:
        raise Failure(f"{place_of(error, [source]) or place}: {describe(error)}") from None
    if not games:
        raise Failure(f"{place} has no game in it: define a subclass of parlour.Rules.")
    return games


def _time_limit() -> AbstractContextManager[None]:
    """Stops a file that loops, unless the program has another use for the alarm signal."""
    if not hasattr(signal, "SIGALRM"):  # Windows has none.
        return nullcontext()
    from parlour_engine.watchdog import watchdog

    is_free = (
        current_thread() is main_thread() and signal.getsignal(signal.SIGALRM) == signal.SIG_DFL
    )
    return watchdog({SourceImporter.exec_module.__code__: _SECONDS_TO_LOAD} if is_free else {})


def as_definition(declared: object) -> GameDefinition:
    if isinstance(declared, type) and issubclass(declared, Rules):
        return definition_of(declared)
    if not isinstance(declared, GameDefinition):
        raise BadDefinition("It is neither a subclass of Rules nor a GameDefinition.")
    return declared


def check_definition(game: GameDefinition) -> None:
    """Loads the parts that a server needs. Raises BadDefinition, or whatever their code raises."""
    # Imported late, so that a bot of a built-in game does not load the text dialect.
    from parlour_protocol.text.commands import RESERVED_WORDS

    name = quoted(str(game.name))
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", game.name) or len(game.name) > LONGEST_NAME:
        raise BadDefinition(
            f"A game's name is up to {LONGEST_NAME} small letters, digits, _ or -, "
            f"and starts with a letter, unlike {name}."
        )
    if game.name in RESERVED_WORDS:
        raise BadDefinition(f"Players type {name} for something else, so rename the game.")
    if not (isinstance(game.rules, type) and issubclass(game.rules, Game)):
        raise BadDefinition("`rules` must be a subclass of Game.")
    for part in game.rules, game.text:
        if isabstract(part):
            missing = listed(sorted(part.__abstractmethods__))
            raise BadDefinition(f"{part.__name__} must define {missing}.")
    game.spec.info()


def place_of(error: BaseException, sources: list[GameSource]) -> str | None:
    """The last line of these game files that ran before the error, if any did."""
    own = {str(Path(each.path).parent / file) for each in sources for file in each.files}
    lines = [(each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        lines.append((error.filename or "", error.lineno))
    places = (f"{shown_path(file)}, line {line}" for file, line in reversed(lines) if file in own)
    return next(places, None)


def describe(error: BaseException) -> str:
    # Python 3.11 wraps an error that is raised while a class is being made.
    if isinstance(error, RuntimeError) and "__set_name__" in str(error) and error.__cause__:
        error = error.__cause__
    if isinstance(error, BadDefinition | DeclarationError):
        return printable(str(error))
    if isinstance(error, SystemExit):
        return "It exits the program."
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    message = re.sub(r"parlour_game_\w+\.", "", message)
    return printable(f"{type(error).__name__}: {message}").removesuffix(":")


def _declarations(module: ModuleType, source: GameSource) -> dict[object, int]:
    """The games that the file defines, with their lines. If it defines none, those it imports.

    Failing both, it gives the file's last subclass of Rules, which must have forgotten its name.
    """
    defined: dict[str, int] = {}
    imported: dict[str, int] = {}
    for node in ast.walk(ast.parse(source.files[Path(source.path).name])):
        match node:
            case ast.ClassDef(name) | ast.Name(name, ast.Store()):
                defined.setdefault(name, node.lineno)
            case ast.alias(name, renamed):
                imported.setdefault(renamed or name, node.lineno)
    games = {name: value for name, value in vars(module).items() if _is_game(value)}
    own = {value: defined[name] for name, value in games.items() if name in defined}
    others = {value: imported.get(name, 1) for name, value in games.items()}
    classes = [(value, defined.get(name)) for name, value in vars(module).items()]
    nameless = [(value, line) for value, line in classes if line and _is_rules(value)]
    return own or others or dict(nameless[-1:])


def _is_rules(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Rules)


def _is_game(value: object) -> bool:
    return hasattr(value, "name") if _is_rules(value) else isinstance(value, GameDefinition)


def _names_read(source: GameSource) -> set[str]:
    """Every name and attribute that the game's files read, and every string, for `getattr`."""
    names = set()
    for node in (node for text in source.files.values() for node in ast.walk(ast.parse(text))):
        match node:
            case ast.Attribute(_, name) | ast.Name(name, ast.Load()) | ast.Constant(str(name)):
                names.add(name)
    return names
