"""Logs a fault in an added game, and lets the server go on where a plain substitute will do."""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterable
from traceback import walk_tb
from typing import Any, TypeVar

import structlog

from parlour_engine.watchdog import Overrun
from parlour_protocol.events import Event
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameDefinition
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.renderer import Beat, Renderer

T = TypeVar("T")

log = structlog.get_logger()

FAULTS = Exception, SystemExit
"""What a game's code may raise. It may also call `sys.exit`."""
OVERRUNS_A_MINUTE = 10
"""A part of a game that overruns this often is not run again until the minute is over."""

_NOT_THE_AUTHORS = {*sys.stdlib_module_names, "attr", "cattrs", "parlour"}
_NOT_THE_AUTHORS |= {"parlour_engine", "parlour_protocol"}
_NO_TEXT = "(The game's text failed here. It has been logged.)"


def log_fault(game: str, error: BaseException, **details: object) -> None:
    """The last of the author's lines that ran comes first, and then the whole traceback."""
    places = [
        f"{frame.f_code.co_filename}, line {line}"
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "parlour").partition(".")[0] not in _NOT_THE_AUTHORS
    ]
    place, cause = places[-1] if places else None, type(error).__name__
    log.error("fault in a game", game=game, place=place, error=cause, **details, exc_info=error)


def with_fallback(
    game: str, function: Callable[..., T], fallback: Callable[..., T]
) -> Callable[..., T]:
    """If the function fails, that is logged, and `fallback` gets the same arguments."""
    overruns = deque[float](maxlen=OVERRUNS_A_MINUTE)

    def guarded(*arguments: object) -> T:
        if len(overruns) < OVERRUNS_A_MINUTE or time.monotonic() > overruns[0] + 60:
            try:
                return function(*arguments)
            except FAULTS as error:
                log_fault(game, error)
                if isinstance(error, Overrun):
                    overruns.append(time.monotonic())
        return fallback(*arguments)

    return guarded


def guarded_renderer(game: GameDefinition) -> type[Renderer[Any]]:
    """The game's renderer, except that a method that fails costs only its own piece of text."""
    own: Any = game.text

    def guard(function: Callable[..., T], fallback: Callable[..., T]) -> Callable[..., T]:
        return with_fallback(game.name, function, fallback)

    def text(function: Callable[..., str]) -> Callable[..., str]:
        """Joining raises for anything but a string."""
        return lambda *arguments: "".join([function(*arguments)])

    def beats(renderer: Renderer[Any], event: Event) -> Iterable[Beat]:
        return list(own.narrate(renderer, event))

    def move_or_reason(*arguments: object) -> object:
        try:
            return own.read_move(*arguments)
        except ValueError as reason:
            return reason

    read = guard(move_or_reason, _exact_move)

    def read_move(renderer: Renderer[Any], line: str, prompt: Prompt[Any] | None) -> object:
        if isinstance(move := read(renderer, line, prompt), ValueError):
            raise move
        return move

    methods = {
        "__init__": guard(own.__init__, _keep_scene),
        "narrate": guard(beats, lambda *_: [Beat(_NO_TEXT)]),
        "situation": guard(text(own.situation), _list_moves),
        "question": guard(text(own.question), lambda *_: "Your move"),
        "read_move": read_move,
        "forced_move": guard(own.forced_move, lambda *_: None),
    }
    for name in "table", "statistics", "ending":
        methods[name] = guard(text(getattr(own, name)), lambda *_: _NO_TEXT)
    return type(own.__name__, (own,), methods)


def _keep_scene(renderer: Renderer[Any], scene: Scene) -> None:
    renderer.scene = scene


def _list_moves(renderer: Renderer[Any], prompt: Prompt[Any]) -> str:
    return f"{_NO_TEXT}\nYour moves: {', '.join(prompt.legal)}"


def _exact_move(renderer: Renderer[Any], line: str, prompt: Prompt[Any] | None) -> object:
    return line if prompt and line in prompt.legal else ValueError(_NO_TEXT)
