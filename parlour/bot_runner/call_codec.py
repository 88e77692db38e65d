"""Encodes the calls that go to a Python bot's process, and decodes them there.

A call is a marshalled tuple, after its length. Its prompt or event is a line of JSON. But decoding
that costs more than a move does, so where it can, a prompt is a tuple of plain values instead. Its
view then has the class and the options of the last view that went as JSON.
"""

import marshal
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any, BinaryIO, TypeAlias

import attrs

from parlour.built_in_games import BUILT_IN_GAMES
from parlour_protocol.codec import decode_push, encode, parse
from parlour_protocol.pushes import Prompt, Push, TableEvent
from parlour_protocol.registry import GameRegistry

Call: TypeAlias = tuple[int, int | None, list[int] | None, Push | None]
"""A number, a seed if a game begins, `Draws.words`, and a prompt or an event."""

# Each of these views begins with the options. This gives the rest of its fields.
_OTHER_FIELDS: dict[type, Callable[[object], tuple[object, ...]]] = {
    game.spec.view: attrgetter(*(field.name for field in attrs.fields(game.spec.view)[1:]))
    for game in BUILT_IN_GAMES
}
# Later versions look for objects that occur twice, which takes longer than it saves.
_MARSHAL_VERSION = 2


def framed(data: bytes) -> bytes:
    return len(data).to_bytes(4) + data


def read_frame(file: BinaryIO) -> bytes:
    """Empty at the end of the file."""
    return file.read(int.from_bytes(file.read(4)))


class CallEncoder:
    def __init__(self) -> None:
        self._options: object = None

    def encode(
        self, number: int, seed: int | None, words: Any, push: Prompt[Any] | TableEvent
    ) -> bytes:
        if type(push) is Prompt:
            other_fields = _OTHER_FIELDS.get(type(push.view))
            if other_fields and push.view.options is self._options:
                try:
                    fields, legal = other_fields(push.view), tuple(push.legal)
                    hash(fields)  # It fails for a list, which JSON would decode as a tuple.
                    plain: Any = (
                        push.table,
                        push.game,
                        push.seat,
                        push.turn,
                        fields,
                        legal,
                        push.time,
                    )
                    return framed(marshal.dumps((number, seed, words, plain), _MARSHAL_VERSION))
                except (TypeError, ValueError):
                    pass
            self._options = other_fields and push.view.options
        return framed(marshal.dumps((number, seed, words, encode(push))))


def read_calls(file: BinaryIO, registry: GameRegistry) -> Iterator[Call]:
    view: Any = None
    while frame := read_frame(file):
        number, seed, words, sent = marshal.loads(frame)
        if type(sent) is tuple:
            table, game, seat, turn, fields, legal, time = sent
            view = type(view)(view.options, *fields)
            yield number, seed, words, Prompt(table, game, seat, turn, view, legal, time)
        else:
            push = decode_push(parse(sent), registry)
            view = push.view if isinstance(push, Prompt) else view
            yield number, seed, words, push
