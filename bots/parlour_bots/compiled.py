"""How the experts' searches are compiled by numba, and kept on disk between runs."""

import inspect
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# For code that allocates nothing, where counting references to the arrays would only slow it.
NO_ALLOCATION: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_LEAN: dict[str, Any] = {**NO_ALLOCATION, "fastmath": True, "no_cfunc_wrapper": True}
_NO_WAY_IN: dict[str, Any] = {"no_cpython_wrapper": True}


def cached(signature: object = None, **options: Any) -> Callable[[Function], Function]:
    """Compiles a function at its first call, or at once if it has a signature.

    Numba builds callees and constants into a function, but watches only the function's own file
    for changes. So the name that it is kept under has a digest of all the source beside it too.
    """

    def compile_(function: Function) -> Function:
        folders = Path(inspect.getfile(function)).parent, Path(__file__).parent
        sources = (file.read_bytes() for each in folders for file in sorted(each.glob("*.py")))
        # The plain name stays last, where numba looks for it to know a recursive call.
        function.__qualname__ = f"_{sha256(b''.join(sources)).hexdigest()[:12]}.{function.__name__}"
        return cast(Function, njit(signature, cache=True, nogil=True, **options)(function))

    return compile_


def entry(function: Function) -> Function:
    """A way in from Python to code that allocates nothing, and may reorder its sums."""
    return cached(**_LEAN)(function)


def inner(function: Function) -> Function:
    """For compiled callers only, which spares the time to compile a way in from Python."""
    return cast(Function, njit(**_LEAN, **_NO_WAY_IN)(function))


def given_constants(function: Function) -> Function:
    """As `inner`, which would compile it afresh for each constant that it is called with."""
    return register_jitable(**_LEAN)(function)
