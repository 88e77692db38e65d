"""Undoing changes in memory, so that a request that fails leaves none behind.

The lobby keeps its state in the containers here, and in attrs classes that use `undoable`. Each of
them records how to reverse every change. So ordinary code that assigns a field or adds to a dict is
undone without having to say so.
"""

from collections.abc import Callable, Hashable
from typing import Any, NoReturn, TypeVar

from attrs import Attribute

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class UndoLog:
    def __init__(self) -> None:
        self._steps: list[tuple[Callable[..., object], tuple[object, ...]]] = []

    def record(self, reverse: Callable[..., object], *arguments: object) -> None:
        """Call this before a change. `reverse(*arguments)` must restore what is there now."""
        self._steps.append((reverse, arguments))

    def clear(self) -> None:
        """Keeps the changes so far."""
        self._steps.clear()

    def roll_back(self) -> None:
        """Reverses the changes since the last `clear`, latest first."""
        for reverse, arguments in self._steps[::-1]:
            reverse(*arguments)
        self._steps.clear()


def undoable(instance: Any, field: "Attribute[V]", value: V) -> V:
    """The `on_setattr` hook for an attrs class that has its UndoLog in the field `undo`."""
    instance.undo.record(object.__setattr__, instance, field.name, getattr(instance, field.name))
    return value


class UndoableDict(dict[K, V]):
    """Change it with `d[key] = value` and `discard` alone. Reading costs the same as for a dict."""

    __slots__ = ("_undo",)

    def __init__(self, undo: UndoLog) -> None:
        self._undo = undo

    def __setitem__(self, key: K, value: V) -> None:
        if key in self:
            self._undo.record(dict.__setitem__, self, key, self[key])
        else:
            self._undo.record(dict.pop, self, key, None)
        dict.__setitem__(self, key, value)

    def discard(self, key: K) -> None:
        if key in self:
            self._undo.record(dict.__setitem__, self, key, self[key])
            dict.__delitem__(self, key)

    def _untracked(self, *arguments: object, **keywords: object) -> NoReturn:
        raise TypeError("This change could not be undone: assign to a key, or use `discard`.")

    __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _untracked


class UndoableSet(UndoableDict[K, None]):
    """A set that keeps its order of insertion."""

    __slots__ = ()

    def add(self, member: K) -> None:
        self[member] = None
