"""Messages to lines of JSON, and back."""

from codecs import BOM_UTF8
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar, cast

import attrs
import cattrs
import orjson
from cattrs.gen import make_dict_unstructure_fn

from parlour_protocol import replies
from parlour_protocol.errors import Refusal
from parlour_protocol.events import TABLE_EVENTS, Event, OtherEvent, PrivateEvent
from parlour_protocol.fields import LEFT_OUT_AT_DEFAULT
from parlour_protocol.framing import LONGEST_LINE
from parlour_protocol.games.spec import GameStats
from parlour_protocol.pushes import (
    PUSHES,
    Appraise,
    Consult,
    Frame,
    Prompt,
    Push,
    Result,
    TableEvent,
)
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Error, Ok, Position, Reply, RequestId
from parlour_protocol.requests import REQUESTS, Request, reply_class
from parlour_protocol.reviews import Review
from parlour_protocol.validation import ValidationError, structure
from parlour_protocol.wording import quoted

T = TypeVar("T")
OkT = TypeVar("OkT", bound=Ok)
Fields: TypeAlias = Mapping[str, Any]
"""A parsed line, not yet checked."""

_converter = cattrs.BaseConverter()


def encode(message: Reply | Push) -> bytes:
    """A server's message, as a line."""
    heading: dict[str, object]
    body: object
    if type(message) is TableEvent:
        body = event = message.event
        heading = {
            "type": "event",
            "table": message.table,
            "kind": event.kind,
            "rules": message.rules,
        }
        if isinstance(event, PrivateEvent):
            heading["private"] = True
    elif isinstance(message, Push):
        body, heading = message, {"type": message.type}
    elif message.id is None and type(message.body) is Ok:
        return b'{"type":"ok"}\n'
    else:
        body, heading = message.body, {"type": "ok" if isinstance(message.body, Ok) else "error"}
        if message.id is not None:
            heading["id"] = message.id
    return orjson.dumps(heading | _readers[type(body)](body), _fields, orjson.OPT_APPEND_NEWLINE)


def encode_request(request: Request[Ok], id: RequestId = None) -> bytes:
    """A request, as a line. A field that is null or false is left out, which means the same."""
    fields = {"type": request.type, "id": id, **_fields(request)}.items()
    given = {name: value for name, value in fields if value is not None and value is not False}
    return dumps(given) + b"\n"


def dumps(value: object) -> bytes:
    """JSON for anything made of attrs classes and plain values."""
    return orjson.dumps(value, default=_fields)


def plain(value: object) -> Any:
    """`value` as a program at the other end would parse it."""
    return orjson.loads(dumps(value))


class _Readers(dict[type, Callable[[object], dict[str, object]]]):
    """Each reads one level. orjson walks lists far faster, and calls back for a nested class."""

    def __missing__(self, shape: Any) -> Callable[[object], dict[str, object]]:
        # A class whose values are not plain, such as a view with sets in it, writes itself.
        if hasattr(shape, "__json__"):
            return self.setdefault(shape, shape.__json__)
        overrides: Any = {
            field.name: cattrs.override(
                unstruct_hook=cattrs.fns.identity,
                omit_if_default=field.metadata == LEFT_OUT_AT_DEFAULT,
            )
            for field in attrs.fields(shape)
        }
        self[shape] = make_dict_unstructure_fn(shape, _converter, **overrides)
        return self[shape]


_readers = _Readers()


def _fields(instance: object) -> dict[str, object]:
    return _readers[type(instance)](instance)


def parse(line: bytes) -> Fields:
    """The object on a line. Raises a `bad_json` Refusal if there is none."""
    line = line.lstrip().removeprefix(BOM_UTF8)
    try:
        fields = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        try:
            line.decode()
        except UnicodeDecodeError:
            raise Refusal("bad_json", "The line is not UTF-8.") from None
        cause = f"{error.msg}, at character {error.pos + 1}"
        raise Refusal("bad_json", f"The line is not JSON: {cause}.") from None
    if not isinstance(fields, dict):
        raise Refusal("bad_json", 'A message must be a JSON object, such as {"type":"ping"}.')
    return fields


@attrs.frozen
class _Identified:
    id: RequestId = None


@attrs.frozen
class _Typed:
    type: str


def decode_request(line: bytes) -> tuple[RequestId, Request[Ok] | Refusal]:
    """The request on a line or the reason why there is none, and the id for the reply."""
    id = None
    try:
        fields = parse(line)
        if "id" in fields:
            id = structure(fields, _Identified).id
        name = fields.get("type")
        if not isinstance(name, str) or name not in REQUESTS:
            name = structure(fields, _Typed).type
            raise Refusal("unknown_type", f"There is no request of type {quoted(name)}.")
        return id, structure(fields, REQUESTS[name])
    except ValidationError as error:
        return id, Refusal("bad_request", str(error))
    except Refusal as refusal:
        # The one that was raised refers to this frame, and so would keep the line in memory.
        return id, Refusal(refusal.code, refusal.message)


def _received(value: object, shape: type[T], name: str = "") -> T:
    return structure(value, shape, name, tolerant=True)


def decode_reply(fields: Fields, request: Request[OkT], registry: GameRegistry) -> OkT | Error:
    """The `ok` or `error` that answered `request`. Raises ValidationError if it is neither."""
    if fields.get("type") == "error":
        # Not checked against the known codes, since a later server may have more.
        return Error(fields.get("code", "internal"), str(fields.get("message", "")))
    body: Ok = _received(fields, reply_class(type(request)))
    if isinstance(body, replies.TableView) and body.view is not None:
        body = attrs.evolve(body, view=_typed_view(body.view, body.game or "", registry))
    elif isinstance(body, replies.Positions):
        frames = [_typed_position(each, body.game, registry) for each in body.frames]
        body = attrs.evolve(body, frames=frames)
    elif isinstance(body, replies.GameReview):
        body = attrs.evolve(body, review=with_typed_views(body.review, registry))
    elif isinstance(body, replies.Statistics):
        stats = {game: _stats(game, each, registry) for game, each in body.stats.items()}
        body = attrs.evolve(body, stats=stats)
    return cast(OkT, body)


def with_typed_views(review: Review, registry: GameRegistry) -> Review:
    """The review, with its positions in the game's own class, if this version knows the game."""
    decisions = [
        attrs.evolve(each, view=_typed_view(each.view, review.game, registry))
        if each.view
        else each
        for each in review.decisions
    ]
    return attrs.evolve(review, decisions=decisions)


def _typed_view(view: object, game: str, registry: GameRegistry) -> Any:
    """The view of a game that this version does not know stays a mapping."""
    return _received(view, registry[game].spec.view, "view") if game in registry else view


def _typed_position(position: Position, game: str, registry: GameRegistry) -> Position:
    """Each of its events becomes a TableEvent."""
    events = (_decode_event(cast(Fields, each), registry) for each in position.events)
    return attrs.evolve(
        position,
        views=[_typed_view(view, game, registry) for view in position.views],
        public=_typed_view(position.public, game, registry),
        events=list(filter(None, events)),
    )


def _stats(game: str, figures: object, registry: GameRegistry) -> GameStats:
    """All that every server counts is the games played and won."""
    if game in registry:
        with suppress(ValidationError):
            return _received(figures, registry[game].spec.stats)
    return _received(figures, GameStats, game)


def decode_push(fields: Fields, registry: GameRegistry) -> Push | None:
    """A push, with its view, event or detail in the game's own class.

    Gives None for a type or a kind of event that this version does not know, and raises
    ValidationError for a known one that is malformed.
    """
    shape = PUSHES.get(str(fields.get("type")))
    if shape is None:
        return None
    if shape is TableEvent:
        return _decode_event(fields, registry)
    if shape is Prompt:
        return decode_prompt(fields, registry)
    if shape is Consult:
        consult = _received(fields, _RawConsult)
        prompt = decode_prompt(consult.prompt, registry)
        ticket, player, _, *rest = attrs.astuple(consult, recurse=False)
        return Consult(ticket, player, prompt, *rest)
    if shape is Appraise:
        asked = _received(fields, _RawAppraise)
        prompt = decode_prompt(asked.prompt, registry)
        return Appraise(asked.index, prompt, asked.action, asked.effort, asked.share)
    push = _received(fields, shape)
    if isinstance(push, Frame) and push.view is not None:
        return attrs.evolve(push, view=_typed_view(push.view, push.game, registry))
    if isinstance(push, Result) and push.game in registry:
        # Another server may have details of its own, and then they stay a mapping.
        with suppress(ValidationError):
            return attrs.evolve(
                push, detail=_received(push.detail, registry[push.game].spec.detail)
            )
    return push


def decode_prompt(fields: Fields, registry: GameRegistry) -> Prompt[Any]:
    prompt: Prompt[Any] = _received(fields, Prompt)
    return attrs.evolve(prompt, view=_typed_view(prompt.view, prompt.game, registry))


@attrs.frozen
class _RawConsult:
    ticket: int
    player: str
    prompt: Mapping[str, object]
    share: Sequence[str] = ()
    action: str | None = None
    line_bytes: int = LONGEST_LINE


@attrs.frozen
class _RawAppraise:
    index: int
    prompt: Mapping[str, object]
    action: str
    effort: float
    share: Sequence[str]


@attrs.frozen
class _EventHeading:
    table: str
    kind: str
    rules: str = ""


_EVENT_HEADING = "type", "table", "kind", "rules", "private"


def _decode_event(fields: Fields, registry: GameRegistry) -> TableEvent | None:
    heading = _received(fields, _EventHeading)
    own_events = registry[heading.rules].spec.events if heading.rules in registry else ()
    shape: type[Event]
    for shape in (*own_events, *TABLE_EVENTS):
        if shape.kind == heading.kind:
            return TableEvent(heading.table, heading.rules, _received(fields, shape))
    if heading.rules and heading.rules not in registry:
        own = {name: value for name, value in fields.items() if name not in _EVENT_HEADING}
        return TableEvent(heading.table, heading.rules, OtherEvent(heading.kind, own))
    return None
