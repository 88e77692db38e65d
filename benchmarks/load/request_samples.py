"""Every request and text command, with each field at its usual size, larger, and at the limit.

The samples follow from the request classes and the table of commands, so a new one joins by itself.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import attrs
import orjson

from parlour_protocol.cards import PACK
from parlour_protocol.framing import LONGEST_LINE
from parlour_protocol.json_schema import Definitions
from parlour_protocol.requests import REQUESTS
from parlour_protocol.text import translator
from parlour_protocol.text.commands import COMMANDS

USUAL, TENFOLD, LIMIT = SIZES = "usual", "ten times", "limit"

# Values that get a request past its first checks. Any other field gets a value of its type.
_BY_NAME: dict[str, Any] = {
    "game": "hearts",
    "games": ["hearts"],
    "options": {"jack": True},
    "setup": {"decks": [list(PACK)]},
    "seats": [{"player": "me", "label": "Al"}] * 4,
    "action": "pass 2C 3C 4C",
    "player": "tyro",
    "state": "playing",
    "set": {"opponents": {"hearts": [{"player": "tyro"}]}, "options": {"hearts": {"jack": True}}},
}
_BY_TYPE: dict[str, Any] = {"boolean": True, "integer": 1, "number": 60, "array": ["word"]}
# Text that is slow to normalise, to filter, or to read as cards.
_AWKWARD_TEXT = ("\u0301\u0316", "\x1b[1", "\ufdfa", "2c ", "tyro:Al ", "a=1 ")

Sample = tuple[str, str, bytes]
"""What was made larger, one of SIZES, and the line."""


def json_samples(table: str) -> Iterator[Sample]:
    """For a client that has the first prompt at this table."""
    for name, request in REQUESTS.items():
        fields = attrs.fields(request)
        usual = {f.name: table if f.name == "table" else _usual(f) for f in fields}
        base = {"type": name} | {
            f.name: usual[f.name] for f in fields if f.default is attrs.NOTHING
        }
        if name == "login":
            usual.pop("token")
            yield from _grown_field(base, "token", "word")
            base["name"] = "word"
        for field, value in (usual | {"id": "word"}).items():
            yield from _grown_field(base, field, value)


def text_samples() -> Iterator[Sample]:
    for command in (*COMMANDS, "hearts", "pass", "unknown"):
        for word in ("word ", *_AWKWARD_TEXT):
            for size, times in ((USUAL, 1), (TENFOLD, 10)):
                yield command, size, f"{command} {word * times}\n".encode()
            for longest in (
                translator.LONGEST_LINE // len(word),
                LONGEST_LINE // len(word.encode()),
            ):
                yield command, LIMIT, f"{command} {word * (longest - 10)}\n".encode()


def _usual(field: "attrs.Attribute[Any]") -> Any:
    schema = Definitions({}).of(field.type)
    schema = schema.get("anyOf", [schema])[0]
    kind = "integer" if "$ref" in schema else schema.get("type")
    return _BY_NAME.get(field.name, _BY_TYPE.get(kind, "word"))


def _grown_field(base: Mapping[str, Any], field: str, usual: Any) -> Iterator[Sample]:
    def line(value: Any) -> bytes:
        return orjson.dumps({**base, field: value}) + b"\n"

    name = f"{base['type']}.{field}"
    yield name, USUAL, line(usual)
    for grow in _ways_to_grow(usual):
        yield name, TENFOLD, line(grow(10))
        each = (len(line(grow(1100))) - len(line(grow(1000)))) / 100
        most = int((LONGEST_LINE - 400) / each)
        # A field's own limit is somewhere on the way to the line's.
        for times in (25, 100, 400, 1000, most):
            if times <= most:
                yield name, LIMIT, line(grow(times))


def _ways_to_grow(value: Any) -> Iterator[Callable[[int], Any]]:
    if isinstance(value, str):
        for text in (f"{value} ", *_AWKWARD_TEXT):
            yield lambda times, text=text: value + text * times
    elif isinstance(value, list):
        yield lambda times: value * times
        if isinstance(value[0], str):
            yield lambda times: ["\ufdfa" * 20] * times
        for grow in _ways_to_grow(value[0]):
            yield lambda times, grow=grow: [grow(times), *value[1:]]
    elif isinstance(value, dict):
        item = next(iter(value.values()))
        yield lambda times: value | {f"k{number}": item for number in range(times)}
        for key, item in value.items():
            for grow in _ways_to_grow(item):
                yield lambda times, key=key, grow=grow: value | {key: grow(times)}
