"""One renderer for each game."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from parlour_protocol.games import GAMES
from parlour_protocol.text.renderer import Renderer

RENDERERS: dict[str, type[Renderer[Any]]] = {
    name: getattr(
        import_module(f"{__name__}.{name}"), f"{spec.title.title().replace(' ', '')}Renderer"
    )
    for name, spec in GAMES.items()
    if find_spec(f"{__name__}.{name}")
}
