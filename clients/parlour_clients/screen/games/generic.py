"""The screen for a game that has none of its own: the table in text, and the legal moves."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from parlour_clients.screen.animation import Animation, Pause
from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.games.game_screen import GameScreen, ScreenContext, split_columns
from parlour_clients.screen.menu import Menu, Row
from parlour_clients.screen.page import Legend
from parlour_protocol.events import Event


class GenericScreen(GameScreen[Any]):
    keys = "Up, down   move through the legal moves\nEnter      make the move; so does a click"
    follows_events = False

    def __init__(self, context: ScreenContext, view: Any) -> None:
        super().__init__(context, view)
        self._menu = Menu(lambda: [Row(move, choose=partial(str, move)) for move in self.legal])

    def animate(self, event: Event, sentences: Sequence[str]) -> Animation:
        yield Pause(bool(sentences))
        yield from sentences

    def draw(self, canvas: Canvas) -> None:
        table, side = split_columns(canvas, 54)
        text = self.table_state.renderer.table(self.view, self.seat)
        table.panel("The table").paragraph(0, text)
        self._menu.draw(side.part(0, 0, height=side.height // 2).panel("Moves"))
        self.messages.draw(side.part(0, side.height // 2))

    def press(self, key: str) -> str | None:
        return self._menu.press(key)

    def show_hint(self, action: str) -> None:
        super().show_hint(action)
        self._menu.point_at(lambda row: row.label == action)

    def legend(self) -> Legend:
        return ("↑↓", "move"), ("Enter", "choose")
