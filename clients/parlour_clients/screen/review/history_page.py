"""The page that lists the player's finished games."""

from functools import partial

from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.client import Client
from parlour_clients.screen.lobby.menu_page import WIDTH, Form
from parlour_clients.screen.menu import Row
from parlour_clients.screen.page import Legend
from parlour_clients.screen.table_page import open_review
from parlour_protocol.replies import PastGame, PastGames
from parlour_protocol.requests import History
from parlour_protocol.text import review_wording as wording
from parlour_protocol.text.layout import aligned, clipped

_WIDEST_TITLE = 12


class HistoryPage(Form):
    title = "History"

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._games: list[PastGame] = []
        self._rows = [Row[object]("")]

    def refresh(self) -> None:
        if not self._games:
            self._ask_after(None)

    def _ask_after(self, table: str | None) -> None:
        self.client.send(History(after=table), partial(self._add, table))

    def _add(self, after: str | None, page: PastGames) -> None:
        if after != (self._games[-1].table if self._games else None):
            return  # It was asked for twice.
        self._games += page.games
        if not self._games:
            self._rows = [Row(wording.NO_GAMES)]
            return
        headings = "ended (UTC)", "game", "result", "against"
        heading, *lines = aligned([headings, *map(self._cells, self._games)])
        self._rows = [Row(f"    {heading}"), *map(self._row, self._games, lines)]
        if page.more:
            self._rows.append(Row("More", choose=partial(self._ask_after, self._games[-1].table)))

    def _cells(self, past: PastGame) -> tuple[str, ...]:
        title = clipped(self.client.title_of(past.game), _WIDEST_TITLE)
        return wording.date(past), title, wording.outcome(past), wording.opponents(past)

    def _row(self, past: PastGame, line: str) -> Row[object]:
        review = partial(open_review, self.client, past.table, past.game)
        note = f"Table {past.table}. Enter reviews the game, and lets you step through it."
        return Row(clipped(line, WIDTH - 10), choose=review, note=note)

    def rows(self) -> list[Row[object]]:
        return self._rows

    def draw(self, canvas: Canvas) -> None:
        self.menu.draw(canvas.fill("felt").middle(WIDTH, len(self._rows) + 2).panel(self.title))

    def legend(self) -> Legend:
        return ("↑↓", "move"), ("Enter", "review"), ("Esc", "back")
