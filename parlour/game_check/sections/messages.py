"""Checks of what a game sends: as JSON, as text, and as statistics."""

import re
from collections import Counter
from typing import Any

import attrs

from parlour.game_check.checks import new_section
from parlour.game_check.playout import Fault, Playout
from parlour.game_check.sections.moves import some_of
from parlour.game_check.snapshots import first_difference
from parlour.game_check.source_lines import line_of
from parlour.game_check.texts import new_renderer, texts_for
from parlour_protocol.errors import Refusal
from parlour_protocol.events import TABLE_EVENTS
from parlour_protocol.json_schema import Definitions
from parlour_protocol.message_schema import message_schema
from parlour_protocol.pushes import Prompt
from parlour_protocol.text.reader_context import WIDTH
from parlour_protocol.text.renderer import Renderer
from parlour_protocol.validation import ValidationError, structure

section = new_section(3, "messages")

_ENVELOPE = {"type", "table", "rules", "kind", "private"}
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


@section.check
def everything_fits_its_declared_type(playout: Playout) -> None:
    """Views, events and results fit their declared types, and so the schema, and survive JSON."""
    spec = playout.spec
    if not playout.subject.moves_made:
        _check_declarations(playout)
    for made in playout.start().positions(1000):
        for event in playout.events:
            if type(event) not in (*spec.events, *TABLE_EVENTS):
                raise Fault(f"The event {type(event).__name__} is not in the spec's `events`.")
            as_received(playout, event, type(event), f"event.{event.kind}")
        if made < 60 or not playout.running.turns:
            for viewer in playout.viewers:
                as_received(playout, playout.game.view(viewer), spec.view, "view")
            as_received(playout, playout.game.detail(), spec.detail, "detail")


def _check_declarations(playout: Playout) -> None:
    kinds = {event.kind for event in TABLE_EVENTS}
    for event in playout.spec.events:
        if taken := _ENVELOPE & attrs.fields_dict(event).keys():
            raise Fault(f"`{event.__name__}.{min(taken)}` has a name that every event's JSON uses.")
        if event.kind in kinds:
            raise Fault(f"`{event.__name__}.kind` is '{event.kind}', like that of another event.")
        kinds.add(event.kind)
    spec = playout.spec
    for shape in (spec.view, spec.detail, spec.stats, *spec.events):
        for field in attrs.fields(attrs.resolve_types(shape)):
            try:
                Definitions({}).of(field.type)
            except (TypeError, ValueError):
                raise Fault(
                    f"The schema cannot describe `{shape.__name__}.{field.name}`. Its type must be "
                    "made of scalars, Literal, Sequence, tuple, Mapping and attrs classes."
                ) from None
    message_schema(playout.registry)


def as_received(playout: Playout, value: object, shape: type, field: str) -> Any:
    """The value as a client would decode it."""
    sent = playout.as_json({field: value})[field]
    try:
        received: Any = structure(sent, shape, field)
    except ValidationError as error:
        raise Fault(f"A client would reject what the game sends. {error}") from None
    if change := first_difference(sent, playout.as_json(received), field):
        problem = f"`{change.field}` is not what its declared type says."
        raise Fault(problem, *change.told("sent", "received"))
    return received


@section.check
def statistics_can_be_kept(playout: Playout) -> None:
    """A game that is finished or cut short adds whole numbers to a player's statistics."""
    totals = Counter[str]()
    playout.start()
    for is_counted in (False, True, True):
        if is_counted:
            totals["played"] += 1
            playout.game.tally(0, False, totals)
        if odd := [name for name, total in totals.items() if type(total) is not int]:
            raise playout.fault(f"The total `{odd[0]}` is not an int.", "tally")
        stats = as_received(playout, playout.game.statistics(totals), playout.spec.stats, "stats")
        if stats.played != totals["played"]:
            problem = f"`stats.played` is {stats.played}, but the total is {totals['played']}."
            raise playout.fault(problem, "statistics")
        renderer = new_renderer(playout, 0)
        _check_text(renderer, "statistics", renderer.statistics(stats))
        if is_counted:
            list(playout.positions(1000))


@section.check
def the_game_can_be_played_in_text(playout: Playout) -> None:
    """Every seat and a watcher can be shown the game in plain text, and a move can be typed."""
    for line in playout.spec.rules.splitlines():
        if not line.isascii() or len(line) >= WIDTH:
            raise Fault(f"The text of the rules must be ASCII, within {WIDTH} columns: {line}")
    renderers = {viewer: new_renderer(playout, viewer) for viewer in playout.viewers}
    for _ in playout.start().positions(120):
        for viewer, renderer in renderers.items():
            for method, text in texts_for(playout, viewer, renderer):
                _check_text(renderer, method, text)
            if viewer is not None and viewer in playout.running.turns:
                _check_typing(playout, renderer, playout.running.prompt(viewer))


def _check_text(renderer: Renderer[Any], method: str, text: object) -> None:
    if not isinstance(text, str) or not _COLOUR.sub("", text).replace("\n", "").isprintable():
        problem = f"`{method}` must give text with no control characters, not {text!r:.100}."
        raise Fault(problem, line=line_of(getattr(renderer, method)))


def _check_typing(playout: Playout, renderer: Renderer[Any], prompt: Prompt[Any]) -> None:
    for action in some_of(prompt.legal, 4):
        try:
            read = renderer.read_move(action, prompt)
            read = read and playout.game.read_action(prompt.seat, read)
        except (ValueError, Refusal) as error:
            read = str(error)
        if read != action:
            problem = f"'{action}' is legal, but typing it in text gives: {read}"
            raise Fault(problem, line=line_of(renderer.read_move))
