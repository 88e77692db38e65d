"""A renderer for a game that the server has, but that is not installed here."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from parlour_protocol.codec import plain
from parlour_protocol.events import Event, OtherEvent, PrivateEvent
from parlour_protocol.games.spec import GameOptions, GameSetup, GameSpec, GameStats
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameRegistry
from parlour_protocol.text.layout import columns
from parlour_protocol.text.renderer import Beat, Renderer
from parlour_protocol.text.sentences import move_sentence, personal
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
        events=(PrivateEvent,),  # It may have secrets.
        detail=dict,
        stats=GameStats,
        spell=str,
    )
    return TableState(table, unknown, players, GenericRenderer)


def fields_of_event(event: Event) -> Mapping[str, Any]:
    return event.fields if isinstance(event, OtherEvent) else plain(event)


class GenericRenderer(Renderer[Mapping[str, object]]):
    """It knows the events of games that are written with `Rules`, and lists any other's fields."""

    def narrate(self, event: Event) -> Iterable[Beat]:
        scene = self.scene
        match event.kind, fields_of_event(event):
            case "announced", {"text": str(text)}:
                pass
            case "moved" | "moved_secretly", {"seat": int(seat), "action": str(action)}:
                is_told = event.kind == "moved" or scene.is_you(seat)
                text = move_sentence(seat, action) if is_told else ""
            case "moved" | "sealed", {"seat": int(seat)}:
                did = "moves" if event.kind == "moved" else "has chosen"
                text = "" if scene.is_you(seat) else f"<seat {seat}> {did}."
            case "changed" | "saw", {"field": _}:
                text = ""
            case kind, fields:
                who = f"<seat {fields['seat']}>: " if "seat" in fields else ""
                rest = [f"{name} {value}" for name, value in fields.items() if name != "seat"]
                text = f"{who}{', '.join([kind.replace('_', ' '), *rest])}."
        return [Beat(personal(text, scene))] if text else []

    def table(self, view: Mapping[str, object], seat: int | None) -> str:
        return columns(view.items())

    def situation(self, prompt: Prompt[Mapping[str, object]]) -> str:
        return ""

    def question(self, prompt: Prompt[Mapping[str, object]]) -> str:
        return "Your move"

    def read_move(self, line: str, prompt: Prompt[Mapping[str, object]] | None) -> str | None:
        return line

    def statistics(self, stats: Any) -> str:
        return ""
