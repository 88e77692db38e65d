"""For a game that has no stage of its own: the table in text, and a list of the legal moves."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from parlour_clients.screen.games.stage import Stage, Surroundings, beside
from parlour_clients.screen.menu import Menu, Row
from parlour_clients.screen.pacing import Pause, Script
from parlour_clients.screen.page import Legend
from parlour_clients.screen.picture import Picture
from parlour_protocol.events import Event


class PlainStage(Stage[Any]):
    keys = "Up, down   move through the legal moves\nEnter      make the move; so does a click"
    follows_events = False

    def __init__(self, around: Surroundings, view: Any) -> None:
        super().__init__(around, view)
        self._menu = Menu(lambda: [Row(move, choose=partial(str, move)) for move in self.legal])

    def show(self, event: Event, news: Sequence[str]) -> Script:
        yield Pause(bool(news))
        yield from news

    def draw(self, picture: Picture) -> None:
        table, side = beside(picture, 54)
        text = self.sitting.renderer.table(self.view, self.seat)
        table.panel("The table").paragraph(0, text)
        self._menu.draw(side.part(0, 0, height=side.height // 2).panel("Moves"))
        self.messages.draw(side.part(0, side.height // 2))

    def press(self, key: str) -> str | None:
        return self._menu.press(key)

    def advise(self, action: str) -> None:
        super().advise(action)
        self._menu.point_at(lambda row: row.label == action)

    def legend(self) -> Legend:
        return ("↑↓", "move"), ("Enter", "choose")
