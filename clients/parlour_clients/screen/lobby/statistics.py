"""The page that shows and resets the player's statistics."""

from collections.abc import Mapping
from functools import partial
from typing import cast

from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.client import Client
from parlour_clients.screen.dialogs import ConfirmDialog, TextDialog
from parlour_clients.screen.lobby.menu_page import GAP, WIDTH, Form
from parlour_clients.screen.menu import Row
from parlour_clients.screen.page import Legend
from parlour_clients.screen.statistics_text import describe_statistics, played_and_won
from parlour_protocol.games.spec import GameStats
from parlour_protocol.replies import Statistics
from parlour_protocol.requests import Stats

_DETAIL_HEIGHT = 10


class StatisticsPage(Form):
    title = "Statistics"
    label_width = 14

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._reply = Statistics({})

    def refresh(self) -> None:
        self.client.send(Stats(), self._show_figures)

    def _show_figures(self, reply: Statistics) -> None:
        self._reply = reply

    def rows(self) -> list[Row[object]]:
        games: list[Row[object]] = [
            Row(self.client.title_of(game), played_and_won(figures), partial(self._reset, game))
            for game, figures in cast(Mapping[str, GameStats], self._reply.stats).items()
        ]
        return [*games, GAP, Row("Reset all", choose=partial(self._reset, None), key="R")]

    def _reset(self, game: str | None) -> None:
        which = self.client.title_of(game) if game else "every game"
        reset = partial(self.client.send, Stats(reset=game or True), self._show_figures)
        self.client.open(ConfirmDialog(self.client, f"Reset your statistics in {which}?", reset))

    def draw(self, canvas: Canvas) -> None:
        height = len(self.rows()) + 2
        sheet = canvas.fill("felt").middle(WIDTH - 4, height + _DETAIL_HEIGHT)
        self.menu.draw(sheet.part(0, 0, height=height).panel(self.title))
        if details := self._details():
            title, text = details
            sheet.part(0, height).panel(title).paragraph(0, text)

    def _details(self) -> tuple[str, str] | None:
        """The title and the text of the highlighted game."""
        row = self.menu.current
        for game in self._reply.stats:
            if row and row.label == self.client.title_of(game):
                return row.label, describe_statistics(self.client.registry, game, self._reply)
        return None

    def press(self, key: str) -> None:
        if key == "m" and (details := self._details()):
            self.client.open(TextDialog(self.client, *details))
        else:
            super().press(key)

    def legend(self) -> Legend:
        reset = ("Enter", "reset this game"), ("R", "reset all")
        return ("↑↓", "move"), ("M", "more"), *reset, ("Esc", "back")
