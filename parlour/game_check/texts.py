"""Renders a playout as the text dialect would."""

from collections.abc import Iterator
from typing import Any

from parlour.game_check.playout import Playout, name_of
from parlour_protocol.events import TABLE_EVENTS
from parlour_protocol.settings import Settings
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.renderer import Renderer


def new_renderer(playout: Playout, viewer: int | None) -> Renderer[Any]:
    names = [name_of(seat) for seat in range(playout.config.seats)]
    scene = Scene(names, () if viewer is None else (viewer,), Settings())
    return playout.subject.definition.text(scene)


def texts_for(
    playout: Playout, viewer: int | None, renderer: Renderer[Any]
) -> Iterator[tuple[str, str]]:
    """All that the text dialect could show the viewer now, by the renderer's method."""
    for event in playout.events_for(viewer):
        if not isinstance(event, TABLE_EVENTS):
            yield from (("narrate", beat.text) for beat in renderer.narrate(event))
    yield "table", renderer.table(playout.game.view(viewer), viewer)
    if viewer is not None and viewer in playout.running.turns:
        prompt = playout.running.prompt(viewer)
        yield "situation", renderer.situation(prompt)
        yield "question", renderer.question(prompt)
    if outcome := playout.running.outcome:
        yield "ending", renderer.ending(outcome.detail, outcome.scores)
