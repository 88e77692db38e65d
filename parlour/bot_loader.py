"""Loads a BOT named on the command line: a house level, a Python file or `exec:COMMAND`."""

import shlex
import sys
import traceback
from collections.abc import Callable
from functools import cache, wraps
from hashlib import sha256
from inspect import iscoroutinefunction, signature
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar

from attrs import frozen

from parlour.failure import Failure
from parlour_clients.bot.callbacks import Decide, OnEvent
from parlour_clients.exec_bot import ExecBot, ExecBotError
from parlour_protocol.names import HOUSE, name_key
from parlour_protocol.registry import GameRegistry
from parlour_protocol.wording import listed, printable

EXEC_PREFIX = "exec:"


@frozen
class Bot:
    """A loaded bot. A plain `decide` may block for a long time. An async one runs under trio."""

    name: str
    """The house level, or the stem of the file or the command."""
    decide: Decide
    on_event: OnEvent | None = None
    warm_up: Callable[[str], object] = lambda game: None
    """Takes a game's name, and does the loading that would otherwise delay the first decision."""
    exec_bot: ExecBot | None = None

    def close(self) -> None:
        """Ends the bot's program, if it has one."""
        if self.exec_bot:
            self.exec_bot.close()


def load_bot(spec: str, registry: GameRegistry, source: bytes | None = None) -> Bot:
    """Raises a Failure that names the cause. `source`, if given, replaces the file's content."""
    if spec.startswith(EXEC_PREFIX):
        return _load_exec_bot(spec.removeprefix(EXEC_PREFIX))
    if name_key(spec) in HOUSE:
        return _load_house_bot(name_key(spec), registry)
    return _load_python_bot(spec, read_source(spec) if source is None else source)


def is_file(spec: str) -> bool:
    return not spec.startswith(EXEC_PREFIX) and name_key(spec) not in HOUSE


def read_source(spec: str) -> bytes:
    """The content of a bot's Python file. Raises a Failure."""
    try:
        return Path(spec).expanduser().read_bytes()
    except FileNotFoundError:
        kinds = listed([*HOUSE, "a Python file", "exec:COMMAND"], "or")
        raise Failure(f"There is no file {printable(spec)}. A bot is {kinds}.") from None
    except OSError as error:
        raise Failure(f"Cannot read {printable(spec)}: {error.strerror}.") from None


def _load_house_bot(level: str, registry: GameRegistry) -> Bot:
    @cache
    def warm_up(game: str) -> Any:
        bot = registry[game].bot(level)
        if level == "expert":
            bot.warm_up()
        return bot

    return Bot(level, lambda prompt: warm_up(prompt.game).decide(prompt), warm_up=warm_up)


def _load_exec_bot(command: str) -> Bot:
    try:
        exec_bot = ExecBot(command)
    except ExecBotError as error:
        raise Failure(str(error)) from None
    words = shlex.split(command)
    script = next((word for word in words[1:] if Path(word).suffix[1:].isalpha()), words[0])
    return Bot(Path(script).stem, exec_bot.decide, exec_bot=exec_bot)


def _load_python_bot(spec: str, source: bytes) -> Bot:
    path, shown = Path(spec).expanduser().resolve(), printable(spec)
    try:
        code = compile(source, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        line = f", line {error.lineno}" if isinstance(error, SyntaxError) and error.lineno else ""
        advice = "" if path.suffix == ".py" else " For another language, use exec:COMMAND."
        raise Failure(f"{shown}{line}: {type(error).__name__}: {error.args[0]}.{advice}") from None
    # The module is not named after the file, because a random.py would then shadow the library.
    module = ModuleType(f"bot_{sha256(bytes(path)).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    imports = _IsolatedImports(path.parent)
    try:
        imports.wrap(exec)(code, vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        raise Failure(f"{shown}, line {lines[-1]}: {describe_exception(error)}") from None
    decide = _require_function(module, shown, "decide", "prompt")
    if not hasattr(module, "on_event"):
        return Bot(path.stem, imports.wrap(decide))
    on_event = _require_function(module, shown, "on_event", "table", "event")
    return Bot(path.stem, imports.wrap(decide), imports.wrap(on_event))


def describe_exception(error: BaseException) -> str:
    """Formats an exception on one line, like the last line of a traceback."""
    return printable(f"{type(error).__name__}: {error}").removesuffix(":")


def _require_function(module: ModuleType, file: str, name: str, *parameters: str) -> Any:
    function: Any = getattr(module, name, None)
    try:
        signature(function).bind(*parameters)
    except TypeError:
        raise Failure(f"{file} must define a function {name}({', '.join(parameters)}).") from None
    return function


class _IsolatedImports:
    """Lets a bot import the modules in its own folder, and hides them from other bots.

    Two versions of a bot often each have a `strategy.py`. If they shared `sys.modules`, the arena
    would silently measure one of them against itself.
    """

    _current: ClassVar["_IsolatedImports | None"] = None

    def __init__(self, path: Path) -> None:
        self._path = str(path)
        self._own: dict[str, ModuleType] = {}
        self._shared: set[str] = set()
        self._modules_at_entry = 0

    def wrap(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Wraps `function` so that this folder's modules are importable whenever it is called."""

        def plain(*arguments: object) -> Any:
            if _IsolatedImports._current is not self:
                self._activate()
            return function(*arguments)

        async def awaited(*arguments: object) -> Any:
            return await plain(*arguments)

        return wraps(function)(awaited if iscoroutinefunction(function) else plain)

    def _activate(self) -> None:
        """Swaps this folder in. The arena does so for nearly every move, so it must be fast."""
        previous, _IsolatedImports._current = _IsolatedImports._current, self
        if previous and (previous._own or len(sys.modules) != previous._modules_at_entry):
            previous._hide_modules()
        if previous and previous._path in sys.path:
            sys.path[sys.path.index(previous._path)] = self._path
        else:
            sys.path.insert(0, self._path)
        self._shared = self._shared or set(sys.modules)
        if self._own:
            sys.modules.update(self._own)
        self._modules_at_entry = len(sys.modules)

    def _hide_modules(self) -> None:
        if len(sys.modules) != self._modules_at_entry:
            beside = {entry.name.partition(".")[0] for entry in Path(self._path).glob("*")}
            beside -= self._shared
            loaded = list(sys.modules.items())
            self._own = {name: module for name, module in loaded if name.split(".")[0] in beside}
        for name in self._own:
            sys.modules.pop(name, None)
