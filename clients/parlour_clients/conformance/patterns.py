"""What a message is expected to be, and where it differs.

A pattern is JSON with some freedoms. An object allows fields that it does not name, as the
protocol does, and None allows a missing field. The types `str`, `int`, `bool`, `list` and `dict`
stand for any value of theirs. The classes here cover the rest.
"""

import json
import re
from collections.abc import Callable
from typing import Any, TypeAlias

from attrs import frozen

from parlour_clients.conformance.checks import Failed

Message: TypeAlias = dict[str, Any]

_TYPE_NAMES = {
    str: "a string", int: "an integer", bool: "a boolean", list: "a list", dict: "an object",
}  # fmt: skip
_LONGEST_VALUE = 120


@frozen
class Such:
    """Any value that passes `test`."""

    description: str
    test: Callable[[Any], object]


@frozen
class Each:
    """A list of any length, or an object with any keys, whose values all fit `pattern`."""

    pattern: object
    within: type = list


class AnyOrder(list[Any]):
    """A list whose order the rules leave open."""


class Exactly(dict[str, Any]):
    """An object that is a mapping, and so may have no other keys."""


def one_of(*patterns: object) -> object:
    if len(patterns) == 1:
        return patterns[0]
    description = " or ".join(map(show, patterns))
    return Such(description, lambda value: any(fits(value, pattern) for pattern in patterns))


def other_than(pattern: object) -> Such:
    return Such(f"anything but {show(pattern)}", lambda value: not fits(value, pattern))


def containing(pattern: object) -> Such:
    return Such(
        f"a list with {show(pattern)}",
        lambda value: isinstance(value, list) and any(fits(item, pattern) for item in value),
    )


def without(pattern: object) -> Each:
    return Each(other_than(pattern))


def text(regex: str) -> Such:
    return Such(f"/{regex}/", lambda value: isinstance(value, str) and re.search(regex, value))


def expect(message: object, pattern: object, subject: str = "the message") -> None:
    """Raises Failed unless `message` fits."""
    if found := _difference(message, pattern):
        path, value, wanted = found
        place = f"`{path.removeprefix('.')}` of {subject}" if path else subject
        problem = f"Expected {place} to be {_brief(wanted)}, but it is {_brief(value)}."
        raise Failed(problem, show(pattern), show(message))


def fits(value: object, pattern: object) -> bool:
    return _difference(value, pattern) is None


def show(pattern: object) -> str:
    """A pattern or a message, as a line of JSON with each freedom in angle brackets."""
    if isinstance(pattern, dict):
        return "{" + ",".join(f"{show(key)}:{show(part)}" for key, part in pattern.items()) + "}"
    if isinstance(pattern, list):
        items = "[" + ",".join(map(show, pattern)) + "]"
        return f"<{items} in any order>" if isinstance(pattern, AnyOrder) and pattern else items
    if isinstance(pattern, Such):
        return f"<{pattern.description}>"
    if isinstance(pattern, Each):
        return f"<{_TYPE_NAMES[pattern.within]} with each {show(pattern.pattern)}>"
    if isinstance(pattern, type):
        return f"<{_TYPE_NAMES[pattern]}>"
    return json.dumps(pattern, ensure_ascii=False)


def _brief(pattern: object) -> str:
    shown = show(pattern)
    return shown if len(shown) <= _LONGEST_VALUE else shown[:_LONGEST_VALUE] + "..."


def _difference(value: Any, pattern: Any) -> tuple[str, object, object] | None:
    """The path to the first place where they differ, and what each has there."""
    if type(pattern) in (str, int) and type(value) is type(pattern) and value == pattern:
        return None
    if not _same_outline(value, pattern):
        return "", value, pattern
    parts: list[tuple[Any, object, object]] = []
    if isinstance(pattern, Each):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        parts = [(key, item, pattern.pattern) for key, item in items]
    elif isinstance(pattern, dict):
        parts = [(key, value.get(key), part) for key, part in pattern.items()]
    elif type(pattern) is list:
        parts = [(index, value[index], part) for index, part in enumerate(pattern)]
    for key, item, part in parts:
        if found := _difference(item, part):
            step = f"[{key}]" if isinstance(key, int) else f".{key}"
            return step + found[0], found[1], found[2]
    return None


def _same_outline(value: Any, pattern: Any) -> bool:
    if isinstance(pattern, type):
        return type(value) is pattern
    if isinstance(pattern, Such):
        return bool(pattern.test(value))
    if isinstance(pattern, Each):
        return type(value) is pattern.within
    if isinstance(pattern, dict):
        is_object = isinstance(value, dict)
        return is_object and (not isinstance(pattern, Exactly) or value.keys() == pattern.keys())
    if isinstance(pattern, list):
        same_length = isinstance(value, list) and len(value) == len(pattern)
        return same_length and (not isinstance(pattern, AnyOrder) or _pair_off(value, pattern))
    # Python holds that True is 1, and the protocol does not.
    return bool(value == pattern) and isinstance(value, bool) == isinstance(pattern, bool)


def _pair_off(values: list[Any], patterns: list[Any]) -> bool:
    unpaired = list(values)
    for pattern in patterns:
        place = next((place for place, value in enumerate(unpaired) if fits(value, pattern)), None)
        if place is None:
            return False
        del unpaired[place]
    return True
