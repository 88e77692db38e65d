"""Matches JSON values against patterns, and says where they differ.

A pattern is a JSON value with wildcards. An object also matches one with extra fields, as the
protocol requires, and None also matches a missing field. The types `str`, `int`, `bool`, `list` and
`dict` match any value of that type. The classes and functions here are the other wildcards.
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
class Satisfying:
    """Any value that passes `test`."""

    description: str
    test: Callable[[Any], object]


@frozen
class Each:
    """A list of any length, or an object with any keys, whose values all fit `pattern`."""

    pattern: object
    within: type = list


class AnyOrder(list[Any]):
    """A list with these items in any order."""


class Exactly(dict[str, Any]):
    """An object with these keys and no others."""


def one_of(*patterns: object) -> object:
    if len(patterns) == 1:
        return patterns[0]
    description = " or ".join(map(describe, patterns))
    return Satisfying(description, lambda value: any(fits(value, pattern) for pattern in patterns))


def other_than(pattern: object) -> Satisfying:
    return Satisfying(f"anything but {describe(pattern)}", lambda value: not fits(value, pattern))


def containing(pattern: object) -> Satisfying:
    return Satisfying(
        f"a list with {describe(pattern)}",
        lambda value: isinstance(value, list) and any(fits(item, pattern) for item in value),
    )


def without(pattern: object) -> Each:
    """A list in which no item fits the pattern."""
    return Each(other_than(pattern))


def matching(regex: str) -> Satisfying:
    """Any string in which the regular expression is found."""
    return Satisfying(
        f"/{regex}/", lambda value: isinstance(value, str) and re.search(regex, value)
    )


def expect(message: object, pattern: object, what: str = "the message") -> None:
    """Raises Failed unless `message` fits. `what` names the message in the report."""
    if found := _difference(message, pattern):
        path, value, wanted = found
        place = f"`{path.removeprefix('.')}` of {what}" if path else what
        problem = f"Expected {place} to be {_brief(wanted)}, but it is {_brief(value)}."
        raise Failed(problem, describe(pattern), describe(message))


def fits(value: object, pattern: object) -> bool:
    return _difference(value, pattern) is None


def describe(pattern: object) -> str:
    """A pattern or a message as a line of JSON, with each wildcard in angle brackets."""
    if isinstance(pattern, dict):
        return (
            "{"
            + ",".join(f"{describe(key)}:{describe(part)}" for key, part in pattern.items())
            + "}"
        )
    if isinstance(pattern, list):
        items = "[" + ",".join(map(describe, pattern)) + "]"
        return f"<{items} in any order>" if isinstance(pattern, AnyOrder) and pattern else items
    if isinstance(pattern, Satisfying):
        return f"<{pattern.description}>"
    if isinstance(pattern, Each):
        return f"<{_TYPE_NAMES[pattern.within]} with each {describe(pattern.pattern)}>"
    if isinstance(pattern, type):
        return f"<{_TYPE_NAMES[pattern]}>"
    return json.dumps(pattern, ensure_ascii=False)


def _brief(pattern: object) -> str:
    shown = describe(pattern)
    return shown if len(shown) <= _LONGEST_VALUE else shown[:_LONGEST_VALUE] + "..."


def _difference(value: Any, pattern: Any) -> tuple[str, object, object] | None:
    """The first place where they differ, as (path, value, pattern), or None if the value fits."""
    if type(pattern) in (str, int) and type(value) is type(pattern) and value == pattern:
        return None
    if not _fits_at_top_level(value, pattern):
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


def _fits_at_top_level(value: Any, pattern: Any) -> bool:
    if isinstance(pattern, type):
        return type(value) is pattern
    if isinstance(pattern, Satisfying):
        return bool(pattern.test(value))
    if isinstance(pattern, Each):
        return type(value) is pattern.within
    if isinstance(pattern, dict):
        is_object = isinstance(value, dict)
        return is_object and (not isinstance(pattern, Exactly) or value.keys() == pattern.keys())
    if isinstance(pattern, list):
        same_length = isinstance(value, list) and len(value) == len(pattern)
        return same_length and (
            not isinstance(pattern, AnyOrder) or _fits_in_any_order(value, pattern)
        )
    # In Python True equals 1, but in the protocol they are different values.
    return bool(value == pattern) and isinstance(value, bool) == isinstance(pattern, bool)


def _fits_in_any_order(values: list[Any], patterns: list[Any]) -> bool:
    unpaired = list(values)
    for pattern in patterns:
        place = next((place for place, value in enumerate(unpaired) if fits(value, pattern)), None)
        if place is None:
            return False
        del unpaired[place]
    return True
