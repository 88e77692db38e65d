"""Imports a Python bot into this process, much as `python bot.py` would run it."""

import sys
import traceback
from collections.abc import Sequence
from inspect import signature
from pathlib import Path
from types import ModuleType
from typing import Any

from parlour.bot_runner.spec import BotSpec
from parlour.bot_runner.view_pickling import make_views_picklable
from parlour_clients.bot.callbacks import Callbacks
from parlour_clients.bot.faults import BotFault, fault_from
from parlour_protocol.wording import printable


def import_bot(spec: BotSpec) -> Callbacks:
    """Makes the bot this process's main module. Raises a BotFault that names the file and line."""
    path, shown = Path(spec.command[0]).absolute(), printable(spec.text)
    if spec.home and path.name != spec.home.name:
        shown = printable(str(Path(spec.text, path.name)))
    try:
        code = compile(spec.source or b"", path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        line = f", line {error.lineno}" if isinstance(error, SyntaxError) and error.lineno else ""
        advice = "" if path.suffix == ".py" else " For another language, use exec:COMMAND."
        cause = f"{type(error).__name__}: {error.args[0]}.{advice}"
        raise BotFault("crash", f"{shown}{line}: {cause}") from None
    make_views_picklable()
    module = _new_main_module(path, spec.command[1:])
    try:
        exec(code, vars(module))
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        fault = fault_from(error)
        raise BotFault("crash", f"{shown}, line {lines[-1]}: {fault}", fault.traceback) from None
    decide = _require_function(module, shown, "decide", "prompt")
    if not hasattr(module, "on_event"):
        return Callbacks(decide)
    return Callbacks(decide, _require_function(module, shown, "on_event", "table", "event"))


def _new_main_module(path: Path, arguments: Sequence[str]) -> ModuleType:
    """Pickles and process pools find the module as `__main__`, yet its main block does not run.

    It is named after its file, so that any process can import it. Where that name will not do,
    it has the one that multiprocessing gives to a main module.
    """
    name = path.stem
    is_taken = name in sys.modules or name in sys.stdlib_module_names
    if is_taken or not name.isidentifier() or path.suffix != ".py":
        name = "__mp_main__"
    module = sys.modules[name] = sys.modules["__main__"] = ModuleType(name)
    module.__file__ = str(path)
    sys.argv = [str(path), *arguments]
    sys.path.insert(0, str(path.parent))
    return module


def _require_function(module: ModuleType, file: str, name: str, *parameters: str) -> Any:
    function: Any = getattr(module, name, None)
    try:
        signature(function).bind(*parameters)
    except TypeError:
        message = f"{file} must define a function {name}({', '.join(parameters)})."
        raise BotFault("crash", message) from None
    return function
