"""Sitting at a game that the server has, and this version has never heard of."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve

from parlour_protocol.events import Event
from parlour_protocol.pushes import Prompt
from parlour_protocol.text.games import RENDERERS
from parlour_protocol.text.layout import columns
from parlour_protocol.text.renderer import Beat, Renderer
from parlour_protocol.text.sitting import Sitting


def sitting_at(table: str, game: str, players: Sequence[str | None]) -> Sitting:
    if game in RENDERERS:
        return Sitting(table, game, players)
    sitting = Sitting(table, next(iter(RENDERERS)), players)
    sitting.spec = evolve(sitting.spec, name=game, title=game.capitalize())
    sitting.renderer = _Stranger(sitting.scene)
    return sitting


class _Stranger(Renderer[Mapping[str, object]]):
    """Lists the fields of the view, as they came."""

    def narrate(self, event: Event) -> Iterable[Beat]:
        return ()

    def table(self, view: Mapping[str, object], seat: int | None) -> str:
        return columns(view.items())

    def situation(self, prompt: Prompt[Mapping[str, object]]) -> str:
        return ""

    def question(self, prompt: Prompt[Mapping[str, object]]) -> str:
        return "Choose a move"

    def read_move(self, line: str, prompt: Prompt[Mapping[str, object]] | None) -> str | None:
        return line

    def statistics(self, stats: Any) -> str:
        return ""
