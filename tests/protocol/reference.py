"""What is made from the schema and checked in. To bring both files up to date:

python -m tests.protocol.reference
"""

import json
from pathlib import Path

from parlour_protocol.message_schema import GAME_PARTS, message_schema
from parlour_protocol.validation import LARGEST_INTEGER
from tests.games import GAMES, REGISTRY

PAGE = Path(__file__).parents[2] / "docs" / "reference.md"
RELEASED = Path(__file__).with_name("released.txt")

INTRODUCTION = """\
# Reference

Every message, view, option and event, field by field. [protocol.md](protocol.md) says how they are
used, and each game's page says what its actions are. `parlour schema` prints the same facts as one
JSON Schema (2020-12), which any single message validates against. It allows unknown fields, as the
protocol does, but not unknown types, kinds of event or options.

A field marked `?` may be left out, and `null` there means the same. `[string]` is a list of
strings, `[integer, string]` a list of just those two, and `{integer}` an object whose values are
integers. Integers lie within ±(2⁵³ − 1). A card is a string such as `QS` or `TD`, and a list by
seat starts with seat 0. Where `options`, `setup`, `view`, `detail` or `stats` is `any`, its fields
are under its game below.

This page is made from the message classes by `python -m tests.protocol.reference`.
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
    return filter(None, [meaning(node), body if own else "None."])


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
