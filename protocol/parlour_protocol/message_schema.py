"""One JSON Schema for every message, in either direction.

Each definition is named for its place in the protocol: `request.create`, `reply.create`,
`push.prompt`, `event.start`, `hearts.view`, `hearts.event.played`. The parts of a message that
depend on the game are checked by `if` and `then`, so that a validator reports the one field at
fault, and not the thirty kinds of message that this one is not.
"""

from collections.abc import Callable, Iterable, Mapping

from parlour_protocol.events import TABLE_EVENTS, Event, PrivateEvent
from parlour_protocol.json_schema import Definitions, Schema, ref
from parlour_protocol.pushes import PROTOCOL_VERSION, PUSHES, TableEvent
from parlour_protocol.records import Record
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Error, RequestId, Statistics, TableView
from parlour_protocol.requests import REQUESTS, reply_class

GAME_PARTS = ("options", "setup", "view", "detail", "stats")

_NULL = {"type": "null"}
_EMPTY = {"type": "object", "maxProperties": 0}


def message_schema(registry: GameRegistry) -> Schema:
    specs = [game.spec for game in registry.values()]
    parts = {getattr(s, part): f"{s.name}.{part}" for s in specs for part in GAME_PARTS}
    pushes = {push: f"push.{name}" for name, push in PUSHES.items()}
    definitions = Definitions(parts | pushes)
    by_type = (
        _requests(definitions) | _replies(definitions, registry) | _pushes(definitions, registry)
    )
    for shape, name in parts.items():
        definitions.add(name, definitions.of_class(shape))
    _check_by_game(definitions.by_name, registry)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A message of the Parlour protocol, version {PROTOCOL_VERSION}",
        "type": "object",
        **_switch("type", by_type),
        "$defs": definitions.by_name,
    }


def _requests(definitions: Definitions) -> dict[str, Schema]:
    return {
        name: definitions.add(f"request.{name}", _with_id(definitions, request, name))
        for name, request in REQUESTS.items()
    }


def _replies(definitions: Definitions, registry: GameRegistry) -> dict[str, Schema]:
    """An `ok` does not say what it answers, so each of its fields need only suit some reply."""
    suitable: dict[str, list[Schema]] = {}
    for name, request in REQUESTS.items():
        reply = _with_id(definitions, reply_class(request), "ok")
        definitions.add(f"reply.{name}", reply)
        if reply_class(request) is Statistics:
            reply["properties"]["stats"]["properties"] = {g: ref(f"{g}.stats") for g in registry}
        for field, schema in reply["properties"].items():
            if schema not in suitable.setdefault(field, []):
                suitable[field].append(schema)
    ok = {"properties": {field: {"anyOf": schemas} for field, schemas in suitable.items()}}
    views = _by_game(registry, lambda game: {"view": _any_of(ref(f"{game}.view"), _NULL)})
    for name, request in REQUESTS.items():
        if reply_class(request) is TableView:
            definitions.by_name[f"reply.{name}"] |= views
    return {
        "ok": definitions.add("ok", ok | views),
        "error": definitions.add("error", _with_id(definitions, Error, "error")),
    }


def _with_id(definitions: Definitions, shape: type, type: str) -> Schema:
    schema = definitions.of_class(shape, type=type)
    schema["properties"]["id"] = definitions.add("id", definitions.of(RequestId))
    return schema


def _pushes(definitions: Definitions, registry: GameRegistry) -> dict[str, Schema]:
    return {
        name: definitions.add(
            f"push.{name}",
            _event(definitions, registry)
            if push is TableEvent
            else definitions.of_class(push, type=name),
        )
        for name, push in PUSHES.items()
    }


def _event(definitions: Definitions, registry: GameRegistry) -> Schema:
    """The event's own fields stand beside `table`, and `rules` tells whose `kind` it is."""

    def kinds(prefix: str, events: Iterable[type[Event]]) -> dict[str, Schema]:
        by_kind = {}
        for event in events:
            private = {"private": True} if issubclass(event, PrivateEvent) else {}
            schema = definitions.of_class(event, kind=event.kind, **private)
            by_kind[event.kind] = definitions.add(f"{prefix}.{event.kind}", schema)
        return by_kind

    anywhere = kinds("event", TABLE_EVENTS)
    by_game = {
        game: definitions.add(
            f"{game}.event",
            _switch("kind", anywhere | kinds(f"{game}.event", definition.spec.events)),
        )
        for game, definition in registry.items()
    }
    return {
        "description": "Something happened at a table. Its `kind` has further fields.",
        "type": "object",
        "properties": {
            "type": {"const": TableEvent.type},
            "table": {"type": "string"},
            "kind": {"type": "string"},
            "rules": {"description": "The table's game.", "enum": list(registry)},
            "private": {"description": "True if only its `seat` is told.", "type": "boolean"},
        },
        "required": ["type", "table", "kind"],
        "if": {"required": ["rules"]},
        "then": _cases("rules", by_game),
        "else": _any_of(*by_game.values()),
    }


def _check_by_game(definitions: dict[str, Schema], registry: GameRegistry) -> None:
    def config(game: str) -> Schema:
        return {part: _any_of(ref(f"{game}.{part}"), _NULL) for part in ("options", "setup")}

    def detail(game: str) -> Schema:
        return {"detail": _any_of(ref(f"{game}.detail"), _EMPTY)}

    definitions["push.prompt"] |= _by_game(registry, lambda game: {"view": ref(f"{game}.view")})
    definitions["push.prompt"]["properties"]["game"] = {"enum": list(registry)}
    definitions["push.frame"] |= _by_game(
        registry, lambda game: {"view": _any_of(ref(f"{game}.view"), _NULL)}
    )
    definitions["push.result"] |= _by_game(registry, detail)
    definitions["request.create"] |= _by_game(registry, config)
    definitions[Record.__name__] |= _by_game(
        registry, lambda game: {**config(game), "result": {"properties": detail(game)}}
    )


def _by_game(registry: GameRegistry, properties: Callable[[str], Schema]) -> Schema:
    return _cases("game", {game: {"properties": properties(game)} for game in registry})


def _switch(field: str, cases: Mapping[str, Schema]) -> Schema:
    """The field must be there, and name one of the cases."""
    known = {"properties": {field: {"enum": list(cases)}}, "required": [field]}
    return known | _cases(field, cases)


def _cases(field: str, cases: Mapping[str, Schema]) -> Schema:
    return {
        "allOf": [
            {"if": {"properties": {field: {"const": value}}, "required": [field]}, "then": schema}
            for value, schema in cases.items()
        ]
    }


def _any_of(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}
