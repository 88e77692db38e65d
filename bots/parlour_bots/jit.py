"""Decorators that compile the experts' searches with numba, and cache them on disk between runs."""

import inspect
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.core.caching import FunctionCache
from numba.core.typeinfer import register_dispatcher
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# For code that allocates nothing, where counting references to the arrays would only slow it.
NO_ALLOCATION: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_FAST: dict[str, Any] = {**NO_ALLOCATION, "fastmath": True, "no_cfunc_wrapper": True}
_NO_PYTHON_WRAPPER: dict[str, Any] = {"no_cpython_wrapper": True}


# Numba has no public way to give a function another cache, and these parts have no annotations.
_FunctionCache: Any = FunctionCache


class _ForgivingCache(_FunctionCache):  # type: ignore[misc]
    """Numba's own cache raises if a file is damaged or cannot be written. This one compiles."""

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return super().load_overload(signature, context)
        except Exception as error:  # Unpickling can raise anything.
            _report("cannot be read, so the code is compiled again", type(error).__name__)
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        try:
            super().save_overload(signature, compiled)
        except Exception as error:
            _report("cannot be written, so every start compiles", type(error).__name__)


@cache
def _report(problem: str, cause: str) -> None:
    """Says each thing once, and not once for each function."""
    warnings.warn(f"Numba's cache {problem} ({cause}).", RuntimeWarning, stacklevel=1)


def jit_cached(signature: object = None, **options: Any) -> Callable[[Function], Function]:
    """Compiles a function at its first call, or at once if it has a signature.

    Numba builds callees and constants into a function, but watches only the function's own file
    for changes. So the cache key includes a digest of every source file in the function's folder,
    and in this one.
    """

    def compile_(function: Function) -> Function:
        folders = Path(inspect.getfile(function)).parent, Path(__file__).parent
        sources = (file.read_bytes() for each in folders for file in sorted(each.glob("*.py")))
        # The plain name stays last, where numba looks for it to know a recursive call.
        function.__qualname__ = f"_{sha256(b''.join(sources)).hexdigest()[:12]}.{function.__name__}"
        compiled: Any = njit(nogil=True, **options)(function)
        if compiled is function:  # NUMBA_DISABLE_JIT is set.
            return function
        try:
            compiled._cache = _ForgivingCache(function)
        except (RuntimeError, OSError):
            _report("has no folder, so every start compiles", "set NUMBA_CACHE_DIR")
        if signature:
            # A recursive function must be able to find itself before its name is bound.
            with register_dispatcher(compiled):
                compiled.compile(signature)
            compiled.disable_compile()
        return cast(Function, compiled)

    return compile_


def jit_entry_point(function: Function) -> Function:
    """For a function that Python calls. It must not allocate, and its sums may be reordered."""
    return jit_cached(**_FAST)(function)


def jit_internal(function: Function) -> Function:
    """For a function that only compiled code calls. With no Python wrapper, it compiles sooner."""
    return cast(Function, njit(**_FAST, **_NO_PYTHON_WRAPPER)(function))


def jit_unspecialised(function: Function) -> Function:
    """Like `jit_internal`, but not compiled again for each constant that it is called with."""
    return register_jitable(**_FAST)(function)
