"""Finds the line of a game's own code that is at fault, among those of Parlour and of Python."""

import linecache
import re
import sys
from collections.abc import Iterable
from functools import cache
from itertools import takewhile
from traceback import walk_stack, walk_tb
from types import FrameType

from parlour.game_source import shown_path

_PARLOUR = ("parlour", "parlour_engine", "parlour_protocol")
_LIBRARIES = ("", "attr", "attrs", "cattrs", "numpy", *sys.stdlib_module_names)
# The built-in games are in Parlour's packages, but their lines count as a game's own.
_BUILT_IN_GAME = re.compile(r"parlour_(engine|protocol)\.(text\.)?games\.(?!game$|spec$)")
_CALLERS_OF_GAMES = (f"{__package__}.sections", f"{__package__}.playout")


def module_of(frame: FrameType) -> str:
    """Empty for generated code, such as the `__init__` of an attrs class."""
    return "" if frame.f_code.co_filename[:1] == "<" else frame.f_globals.get("__name__", "")


def is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


@cache
def is_authors(module: str) -> bool:
    is_parlours = module.partition(".")[0] in _PARLOUR and not _BUILT_IN_GAME.match(module)
    return not (is_parlours or is_library(module))


def line_that_raised(error: BaseException) -> str:
    """The last of the game's lines in the traceback, or nothing if there is none."""
    return _first_of_authors(reversed(list(walk_tb(error.__traceback__))))


def line_that_called(frame: FrameType | None = None) -> str:
    """The game's line that is running, or nothing if Parlour made the call for it."""
    stack = walk_stack(frame or sys._getframe())
    return _first_of_authors(
        takewhile(lambda each: not module_of(each[0]).startswith(_CALLERS_OF_GAMES), stack)
    )


def _first_of_authors(frames: Iterable[tuple[FrameType, int]]) -> str:
    for frame, line in frames:
        if is_authors(module_of(frame)):
            return _place(frame.f_code.co_filename, line, frame.f_code.co_qualname)
    return ""


def line_of(function: object) -> str:
    """Where a function begins, or nothing if it is not the game's own."""
    code = getattr(function, "__code__", None)
    if code is None or not is_authors(function.__module__):
        return ""
    line = code.co_firstlineno
    while linecache.getline(code.co_filename, line).lstrip().startswith("@"):
        line += 1
    return _place(code.co_filename, line, code.co_qualname)


@cache
def _place(file: str, line: int, function: str) -> str:
    """A comprehension or a lambda goes by the name of the function that it is in."""
    name = function.partition(".<")[0].rpartition(".")[2]
    return f"{shown_path(file)}, line {line}, in {name}"
