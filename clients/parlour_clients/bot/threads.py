"""Calls an author's plain function in a thread that Ctrl-C does not have to wait for."""

import atexit
import ctypes
import threading
from collections.abc import Callable

import trio

_SECONDS_TO_UNWIND = 0.5

_busy: set[int] = set()
_changed = threading.Condition()


async def call_in_thread(function: Callable[[], object]) -> object:
    """If this is cancelled, the function runs on until it returns or the program ends."""
    [result] = await trio.to_thread.run_sync(_call, function, abandon_on_cancel=True)
    return result


def _call(function: Callable[[], object]) -> list[object]:
    try:
        with _changed:
            _busy.add(threading.get_ident())
        # A lambda around an async function returns a coroutine, which trio rejects unless wrapped.
        return [function()]
    finally:
        with _changed:
            _busy.discard(threading.get_ident())
            _changed.notify()


@atexit.register
def _stop_abandoned_threads() -> None:
    """Raises SystemExit in the threads that are still running, and waits briefly for them.

    Otherwise Python would freeze them at exit, and abort if one was inside a `print`.
    """
    with _changed:
        for thread in _busy:
            raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
            raise_in(ctypes.c_ulong(thread), ctypes.py_object(SystemExit))
        _changed.wait_for(lambda: not _busy, _SECONDS_TO_UNWIND)
