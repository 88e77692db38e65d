"""A renderer for a game that the server has, but that is not installed here."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from parlour_protocol.events import Event
from parlour_protocol.games.spec import GameOptions, GameSetup, GameSpec, GameStats
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameRegistry
from parlour_protocol.text.layout import columns
from parlour_protocol.text.renderer import Beat, Renderer
from parlour_protocol.text.table_state import TableState


def new_table_state(
    registry: GameRegistry, table: str, game: str, players: Sequence[str | None]
) -> TableState:
    """Uses the game's own spec and renderer if it is installed, and generic ones if not."""
    if known := registry.get(game):
        return TableState(table, known.spec, players, known.text)
    unknown = GameSpec(
        name=game,
        title=game.capitalize(),
        summary="",
        rules="",
        seats=(len(players), len(players)),
        options=GameOptions,
        setup=GameSetup,
        view=dict,
        events=(),
        detail=dict,
        stats=GameStats,
        spell=str,
    )
    return TableState(table, unknown, players, GenericRenderer)


class GenericRenderer(Renderer[Mapping[str, object]]):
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
