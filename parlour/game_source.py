"""A game file's code as it was when a command started, and importing from that copy.

The file and the modules that it uses from its own folder are read once. Every process of the
command runs that copy, so an edit has no effect until the command is started again.

The modules are imported under a package of their own, and the folder is never put on `sys.path`.
So a file called `random.py` shadows nothing, and two games can each have their own `scoring.py`.
"""

import ast
import builtins
import linecache
import re
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import decode_source
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from attrs import frozen

from parlour.failure import Failure
from parlour_protocol.wording import printable

_REFERENCE = re.compile(r"(\w{1,80}(?:\.\w{1,80}){0,9})(:[\w.]+|\.)?")
_OWN_PACKAGES = re.compile(r"parlour(_(protocol|engine|clients|bots))?")


@frozen
class GameSource:
    path: str
    """The game file's absolute path, on the machine where the command was given."""
    files: Mapping[str, str]
    """The code of that file and of the modules that it uses, by their paths from its folder."""


def read_game_source(path: Path) -> GameSource:
    """Runs none of the code. Raises a Failure if a file cannot be read or is not Python."""
    path = path.expanduser().absolute()
    path = path.resolve() if path.exists() else path
    files: dict[str, str] = {}
    wanted = [path.name]
    while wanted:
        if (file := wanted.pop()) not in files:
            files[file] = _read(path.parent / file)
            tree = _parse(files[file], path.parent / file)
            for module in (*imported_by(file, tree), *_references(tree, path.parent)):
                wanted += [each for each in files_of(module) if (path.parent / each).is_file()]
    return GameSource(str(path), files)


def shown_path(path: Path | str) -> str:
    """A path for a message: from the working folder, if it is inside that."""
    with suppress(ValueError, OSError):
        path = Path(path).relative_to(Path.cwd())
    return printable(str(path))


def imported_by(file: str, tree: ast.AST) -> Iterator[str]:
    """The dotted name of each module that the file may import."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = file.split("/")[: -node.level] if node.level else []
            for alias in node.names:
                yield ".".join(filter(None, [*package, node.module, alias.name]))


def files_of(module: str) -> Iterator[str]:
    """Where in a game's folder a module and its parent packages could be."""
    parts = module.split(".")
    if not _is_library(parts[0]):
        for length in range(1, len(parts) + 1):
            yield from ("/".join(parts[:length]) + end for end in ("/__init__.py", ".py"))


def _is_library(name: str) -> bool:
    return name in sys.stdlib_module_names or bool(_OWN_PACKAGES.fullmatch(name))


def _references(tree: ast.AST, folder: Path) -> Iterator[str]:
    """The modules that a game names in strings, as in `screen = "drawing:LiarsScreen"`."""
    for node in ast.walk(tree):
        match node:
            case (
                ast.keyword(part, value)
                | ast.Assign([ast.Name(part)], value)
                | ast.AnnAssign(ast.Name(part), _, ast.expr() as value)
            ) if part in ("rules", "text", "renderer", "screen", "bots"):
                for text in (each for each in ast.walk(value) if isinstance(each, ast.Constant)):
                    if found := _REFERENCE.fullmatch(str(text.value)):
                        yield found[1]
                        # The start of an f-string may stand for any module of a package.
                        package = folder.joinpath(*found[1].split("."))
                        others = sorted(package.glob("*.py")) if found[2] == "." else ()
                        yield from (f"{found[1]}.{each.stem}" for each in others)


def _read(path: Path) -> str:
    try:
        data = path.read_bytes()
        if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            data = data.decode("utf-16").encode()
        return decode_source(data)
    except OSError as error:
        raise Failure(f"Cannot read {shown_path(path)}: {error.strerror}.") from None
    except (SyntaxError, UnicodeDecodeError):
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise Failure(f"{shown_path(path)}, line {line}: This is not UTF-8 text.") from None


def _parse(code: str, path: Path) -> ast.AST:
    try:
        return ast.parse(code, path)
    except (SyntaxError, ValueError, RecursionError) as error:
        line = getattr(error, "lineno", None) or code.partition("\0")[0].count("\n") + 1
        problem = printable(f"{type(error).__name__}: {error.args[0]}")
        raise Failure(f"{shown_path(path)}, line {line}: {problem}.") from None


class SourceImporter:
    """Imports the modules of one GameSource. It is a finder and a loader for `sys.meta_path`."""

    def __init__(self, source: GameSource) -> None:
        self._source = source
        path = Path(source.path)
        self._folder = path.parent
        # The same in every process, so that the game's objects can be pickled.
        self.package = f"parlour_game_{sha256(ascii(source).encode()).hexdigest()[:12]}"
        self._main = re.sub(r"\W", "_", path.stem)
        self._files = {
            file.removesuffix(".py").removesuffix("/__init__").replace("/", "."): file
            for file in source.files
            if file != path.name
        }
        while self._main in self._files:
            self._main += "_"
        self._files[self._main] = path.name
        sys.meta_path.insert(0, self)

    def main(self) -> ModuleType:
        """The game file itself. This raises whatever its code raises."""
        return import_module(f"{self.package}.{self._main}")

    def resolve(self, reference: str) -> Any:
        """Imports `module` or `module:Name`, from the game's folder if the module is there."""
        is_own = self._is_own(reference.partition(":")[0])
        return resolve_name(f"{self.package}.{reference}" if is_own else reference)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        if package != self.package or (module and not self._has(module)):
            return None
        loader: Any = self
        file = self._files.get(module)
        is_package = file is None or file.endswith("/__init__.py")
        return ModuleSpec(name, loader, is_package=is_package)

    def create_module(self, spec: ModuleSpec) -> None:
        """The usual kind of module will do."""

    def exec_module(self, module: ModuleType) -> None:
        if file := self._files.get(module.__name__.partition(".")[2]):
            code, path = self._source.files[file], str(self._folder / file)
            # Tracebacks then quote the code that ran, even if the file has changed since.
            linecache.cache[path] = (
                len(code),
                None,
                [f"{each}\n" for each in code.split("\n")],
                path,
            )
            vars(module).update(__file__=path, __builtins__=self._builtins)
            exec(compile(code, path, "exec", dont_inherit=True), vars(module))

    @cached_property
    def _builtins(self) -> dict[str, Any]:
        return {**vars(builtins), "__import__": self._import}

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """What an `import` statement in the game's own modules does."""
        # A game file called chess.py that imports chess means the library.
        is_itself = (globals or {}).get("__name__") == f"{self.package}.{name.partition('.')[0]}"
        if level or not self._is_own(name) or (is_itself and name.split(".")[0] == self._main):
            return __import__(name, globals, locals, fromlist or (), level)
        return __import__(name, {"__package__": self.package}, None, fromlist or (), 1)

    def _is_own(self, module: str) -> bool:
        top = module.partition(".")[0]
        return not _is_library(top) and self._has(top)

    def _has(self, module: str) -> bool:
        return any(f"{name}.".startswith(f"{module}.") for name in self._files)
