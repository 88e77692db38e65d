"""What each seat sees. This is the only place where a secret field is read on a seat's behalf."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from types import new_class
from typing import Annotated, Any

import attrs

from parlour.authoring.declaration import Declaration, Field
from parlour.authoring.rules import Rules
from parlour.authoring.value_types import HIDDEN, Choice, Items, OrWord, Scalar, ValueType
from parlour_protocol.fields import JsonSchema, Read
from parlour_protocol.games.spec import GameOptions


def seen_type(field: Field) -> ValueType:
    """The type of one entry of the field, as a view has it."""
    entry = field.entry_type
    if field.is_public:
        return OrWord(entry, "over") if field.name == "phase" else entry
    return entry.hidable() if field.spec.has_source else OrWord(entry, HIDDEN)


def seen_value(field: Field, state: Rules, viewer: int | None) -> Any:
    """A copy of the field as a seat sees it, or a watcher. `state` may itself be a view."""
    value, spec = getattr(state, field.name), field.spec
    if spec.visibility == "public":
        return field.type.copied(value)
    entry_type, is_shown = field.entry_type, spec.until and spec.until(state)

    def seen(owner: int | None, entry: Any) -> Any:
        if entry != HIDDEN and (is_shown or _may_see(field, state, owner, viewer)):
            return entry_type.copied(entry)
        return entry_type.hide(entry) if spec.has_source else HIDDEN

    return [seen(*each) for each in enumerate(value)] if spec.per_seat else seen(None, value)


def _may_see(field: Field, state: Rules, owner: int | None, viewer: int | None) -> bool:
    if owner is None or field.spec.seen_by is None:
        return owner is not None and owner == viewer
    seats = set(field.spec.seen_by(state, owner))
    return viewer in seats or (len(seats) > 1 and seats.issuperset(state.players))


def view_of(
    state: Any, viewer: int | None, shape: type, fields: Mapping[str, Field], is_over: bool
) -> Any:
    """An instance of `shape`, which `view_class` made."""
    view: Any = object.__new__(shape)
    seen = vars(view)
    seen.update(options=state.options, phase="play", players=state.players)
    for name, field in fields.items():
        seen[name] = seen_value(field, state, viewer)
    if is_over:
        seen["phase"] = "over"
    return view


def view_class(
    rules: type[Rules], declaration: Declaration, options: type[GameOptions], suffix: str
) -> type:
    """An attrs class for the codec and the schema, which also has the author's methods."""
    types: dict[str, ValueType] = {
        "phase": Choice("phase", ("play", "over")),
        "players": Items(tuple, Scalar(int)),
    }
    notes: dict[str, Mapping[str, object]] = {"players": {"description": "The table's seats."}}
    for name, field in declaration.fields.items():
        spec = field.spec
        types[name] = Items(list, seen_type(field)) if spec.per_seat else seen_type(field)
        notes[name] = {**({"description": spec.help} if spec.help else {}), **(spec.schema or {})}
    annotations = {"options": options} | {
        name: Annotated[object, Read(each.load), JsonSchema({**each.schema, **notes.get(name, {})})]
        for name, each in types.items()
    }
    body = {
        "__annotations__": annotations,
        "__doc__": 'What a seat knows. Each thing that it may not see is "?".',
        "__module__": rules.__module__,
        "__json__": _json_writer(types),
        **{name: property(attrgetter(f"options.{name}")) for name in declaration.options},
    }
    shape = new_class(rules.__name__ + suffix, (rules,), {"view": True}, lambda ns: ns.update(body))
    these = {name: attrs.field() for name in annotations}
    return attrs.frozen(shape, these=these, slots=False)


def _json_writer(types: Mapping[str, ValueType]) -> Callable[[Any], dict[str, object]]:
    def write(view: Any) -> dict[str, object]:
        fields = {name: each.dump(getattr(view, name)) for name, each in types.items()}
        return {"options": view.options, **fields}

    return write
