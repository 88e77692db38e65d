"""Generates docs/reference.md and released.txt from the schema. To bring both up to date:

python -m tests.protocol.generate_reference
"""

import json
from pathlib import Path

from parlour_protocol.codec import encode_request
from parlour_protocol.message_schema import GAME_PARTS, message_schema
from parlour_protocol.requests import Act
from parlour_protocol.validation import LARGEST_INTEGER
from tests.games import GAMES, REGISTRY

PAGE = Path(__file__).parents[2] / "docs" / "reference.md"
RELEASED = Path(__file__).with_name("released.txt")

EXAMPLE = encode_request(Act(table="k3f9", turn=1, action="play QS")).decode().strip()

INTRODUCTION = f"""\
# Reference

This page lists the fields of every message, and of each game's options, views and events.
[The protocol](protocol.md) says how the messages are used, [Concepts](concepts.md) explains the
terms, and each game's page lists its actions.

## How to read the tables

For example, the row for `act` lists `table`: string, `turn`: integer and `action`: string. So this
is a valid request:

```json
{EXAMPLE}
```

| notation | meaning |
| --- | --- |
| `seat?` | The field is optional. Giving `null` is the same as leaving it out. |
| `add` / `subtract` | One of these strings. |
| [string] | A list of strings. |
| [integer, string] | A list of exactly two items: an integer, then a string. |
| {{integer}} | An object whose values are integers. |
| any | Any JSON value. For `options`, `setup`, `view`, `detail` and `stats`, see the game below. |
| Private. | The event is sent only to its `seat`. |

Integers lie within ±(2⁵³ − 1). A card is a string such as `QS` or `TD`. A list "by seat" has one
item for each seat, starting with seat 0.

`parlour schema` prints the same facts as one JSON Schema (2020-12), against which you can validate
any single message. Like the protocol, the schema allows unknown fields. It rejects unknown message
types, kinds of event and options. It accepts `1.0` for an integer, because JSON Schema cannot tell
that from `1`. The server does not, because a number that is written so may have been rounded.

Do not edit this page. `python -m tests.protocol.generate_reference` makes it from the classes.
"""  # noqa: RUF001
TITLES = {
    "options": "Options",
    "setup": "Setup",
    "view": "View",
    "detail": "A result's detail",
    "stats": "Statistics",
}


def names_in(schema):
    """Every definition, field and word that a program could have been written against."""

    def within(path, node):
        yield from (f"{path} = {word}" for word in node.get("enum", ()))
        for field, part in node.get("properties", {}).items():
            yield f"{path} {field}"
            yield from within(f"{path} {field}", part)
        for part in (*node.get("anyOf", ()), *node.get("prefixItems", ()), node.get("items")):
            yield from within(path, part) if part else ()

    # `ok` and each game's `event` only gather other definitions.
    named = {n: d for n, d in schema["$defs"].items() if n != "ok" and "type" in d}
    return {*named, *(each for name, node in named.items() for each in within(name, node))}


def released_names():
    return set(RELEASED.read_text("utf-8").splitlines()) if RELEASED.exists() else set()


def page(schema):
    definitions = schema["$defs"]

    def under(prefix):
        return {n.removeprefix(prefix): d for n, d in definitions.items() if n.startswith(prefix)}

    def messages(heading, prefix):
        rows = [[f"`{n}`", fields(d), meaning(d)] for n, d in under(prefix).items()]
        return table([heading, "fields", "meaning"], rows)

    requests = [
        [f"`{name}`", fields(request), fields(definitions[f"reply.{name}"]), meaning(request)]
        for name, request in under("request.").items()
    ]
    sections = [
        INTRODUCTION.strip(),
        "## Requests and replies",
        f"Each request has a `type`, and may have an `id` ({type_of(definitions['id'])}). "
        "Its one reply repeats the `id`, and has the type `ok` or `error`.",
        table(["type", "fields", "`ok` carries", "meaning"], requests),
        "### error",
        *details(definitions["error"]),
        "## Pushes",
        messages("type", "push."),
        "## Events at any table",
        messages("kind", "event."),
    ]
    for game, spec in GAMES.items():
        sections += [f"## {spec.title}", f"`{game}`: [rules and actions](games/{game}.md)."]
        for part in GAME_PARTS:
            sections += [f"### {spec.title}: {TITLES[part].lower()}"]
            sections += details(definitions[f"{game}.{part}"])
        sections += [f"### {spec.title}: events", messages("kind", f"{game}.event.")]
    sections.append("## Parts of messages")
    for name in sorted(name for name in definitions if name[0].isupper()):
        sections += [f"### {name}", *details(definitions[name])]
    return "\n\n".join(sections) + "\n"


def details(node):
    own = own_fields(node)
    columns = 3 if any(note for _, _, note in own) else 2
    body = table(["field", "type", "meaning"][:columns], [row[:columns] for row in own])
    # Outside a table's cell, a description can keep its paragraphs and lists.
    description = node.get("description", "")
    return filter(None, [description, body]) if own else [description or "None."]


def fields(node):
    described = (f"{name}: {kind}{note and f'. {note}'}" for name, kind, note in own_fields(node))
    return "<br>".join(described)


def own_fields(node):
    rows = []
    for name, part in node["properties"].items():
        if name == "id" or "const" in part:
            continue
        optional = name not in node["required"]
        default = f", default `{json.dumps(part['default'])}`" if "default" in part else ""
        kind = type_of(part, nullable=not optional) + default
        rows.append([f"`{name}{'?' * optional}`", kind, sentences(part)])
    return rows


def meaning(node):
    is_private = node["properties"].get("private") == {"const": True}
    return sentences(node) + " Private." * is_private


def sentences(node):
    return " ".join(node.get("description", "").split())


def type_of(node, nullable=False):
    if "anyOf" in node:
        members = [each for each in node["anyOf"] if nullable or each != {"type": "null"}]
        return " or ".join(type_of(each, nullable) for each in members)
    if "enum" in node:
        return " / ".join(f"`{word}`" for word in node["enum"])
    if "prefixItems" in node:
        return f"[{', '.join(type_of(each, True) for each in node['prefixItems'])}]"
    if "items" in node:
        return f"[{type_of(node['items'], True)}]"
    if "additionalProperties" in node:
        return f"{{{type_of(node['additionalProperties'], True)}}}"
    name = node.get("type") or node.get("$ref", "").rpartition("/")[2]
    return (link(name) if "$ref" in node else name or "any") + limits(node)


def link(name):
    game, _, part = name.partition(".")
    if game in GAMES:
        anchor = f"{GAMES[game].title} {TITLES[part]}".lower().replace(" ", "-")
        return f"[{part}](#{anchor})"
    return f"[{name}](#{name.lower()})" if name[0].isupper() else part or name


def limits(node):
    if "maxLength" in node:
        return f" of {node['minLength']} to {node['maxLength']:,} characters"
    if "maximum" not in node:
        return ""
    most = "" if node["maximum"] == LARGEST_INTEGER else f" to {node['maximum']:,}"
    step = f" in steps of {node['multipleOf']}" if "multipleOf" in node else ""
    return f" from {node['minimum']:,}{most}{step}"


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(cell.replace('|', '&#124;') for cell in r)} |" for r in lines)


if __name__ == "__main__":
    current = message_schema(REGISTRY)
    PAGE.write_text(page(current), "utf-8")
    RELEASED.write_text("\n".join(sorted(released_names() | names_in(current))) + "\n", "utf-8")
