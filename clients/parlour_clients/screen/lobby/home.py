"""The first page: the saved games, the games to start, and links to the other pages."""

import math
from collections.abc import Callable
from functools import partial

from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.cards import LARGE, SMALL, draw_card, fan
from parlour_clients.screen.client import Client
from parlour_clients.screen.lobby.leaderboard import LeaderboardPage
from parlour_clients.screen.lobby.menu_page import GAP, WIDTH, Form
from parlour_clients.screen.lobby.new_table import NewTablePage
from parlour_clients.screen.lobby.people import PeoplePage
from parlour_clients.screen.lobby.settings import SettingsPage
from parlour_clients.screen.lobby.social import Social
from parlour_clients.screen.lobby.statistics import StatisticsPage
from parlour_clients.screen.lobby.tables import TablesPage, saved_games
from parlour_clients.screen.menu import Row
from parlour_clients.screen.page import Legend, Page
from parlour_clients.screen.review.history_page import HistoryPage
from parlour_protocol.pushes import Push
from parlour_protocol.replies import GameInfo

_LOGO_CARDS = "5C", "5D", "JS", "QS", "KD", "AH"
# With the games and the other entries, this many saved games fit on the smallest screen.
_SAVED_SHOWN = 3
_QUEUES_SHOWN = 2
_TALL = 30
_ABOUT_PEOPLE = "Find opponents, invite a friend, or talk."
_ABOUT_TABLES = "Join, watch or resume a game."


class HomePage(Form):
    label_width = 12

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self.title = "Lobby, on your private server" if client.private else "Lobby"
        self._left_last: str | None = None
        self._social = Social(client)

    def refresh(self) -> None:
        self._social.seek_again()

    def handle_push(self, push: Push) -> bool:
        return self._social.handle_push(push)

    def tick(self) -> float:
        """Highlights the game that was just left, so that Enter returns to it."""
        latest = next(reversed(self.client.table_states), None)
        if latest != self._left_last:
            self._left_last = latest
            self.menu.point_at(lambda _: True)
        return self._social.poll() if self is self.client.pages[-1] else math.inf

    def rows(self) -> list[Row[object]]:
        client = self.client
        saved = saved_games(client)
        saved, others = saved[:_SAVED_SHOWN], len(saved[_SAVED_SHOWN:])
        tables = f"Join, watch, or resume {others} more." if others else _ABOUT_TABLES
        games = [self._game(number, game) for number, game in enumerate(client.games.values(), 1)]
        waiting = self._social.rows(_QUEUES_SHOWN)
        return [
            *saved,
            *[GAP] * bool(saved),
            *games,
            GAP,
            self._page("P", "People", _ABOUT_PEOPLE, partial(PeoplePage, social=self._social)),
            self._page("T", "Tables", tables, TablesPage),
            self._page("H", "History", "Review your finished games.", HistoryPage),
            self._page("S", "Statistics", "How you have done.", StatisticsPage),
            self._page("R", "Ratings", "The best players, and bots.", LeaderboardPage),
            self._page("O", "Settings", "Your name, the speed and more.", SettingsPage),
            Row("Quit", "Your games are kept.", client.close, key="Q"),
            *[GAP] * bool(waiting),
            *waiting,
        ]

    def _game(self, number: int, game: GameInfo) -> Row[object]:
        def set_up() -> None:
            self.client.open(NewTablePage(self.client, game))

        note = f"Enter chooses the opponents and options. {number} starts at once."
        return Row(game.title, game.summary, set_up, key=str(number), note=note)

    def _page(
        self, key: str, label: str, about: str, page: Callable[[Client], Page]
    ) -> Row[object]:
        return Row(label, about, lambda: self.client.open(page(self.client)), key=key)

    def press(self, key: str) -> None:
        games = {str(number): game for number, game in enumerate(self.client.games.values(), 1)}
        if key in games:
            NewTablePage(self.client, games[key]).start()
        else:
            super().press(key)

    def draw(self, canvas: Canvas) -> None:
        size, rows = LARGE if canvas.height >= _TALL else SMALL, len(self.rows()) + 2
        if size.height + rows - 2 > canvas.height:  # The rows matter more than the picture.
            self.menu.draw(canvas.fill("night").middle(WIDTH, min(rows - 2, canvas.height)))
            return
        gap = int(canvas.height > size.height + rows)
        # The logo gives way to the rows, but the sheet's own margins may go first.
        top = size.height + gap if canvas.height >= size.height + rows - 2 else 0
        whole = canvas.fill("felt").middle(WIDTH + 4, top + rows)
        logo = whole.part(0, 0, height=min(top, size.height))
        for place, card in zip(fan(logo, len(_LOGO_CARDS), size), _LOGO_CARDS, strict=True):
            draw_card(place, card)
        # With no border, the longest summary of a game just fits in 80 columns.
        sheet = whole.part(0, top).fill("night")
        self.menu.draw(sheet.middle(WIDTH, rows - 2))

    def legend(self) -> Legend:
        play = f"1-{len(self.client.games)}", "play at once"
        return ("↑↓", "move"), ("Enter", "choose"), play, ("?", "help"), ("Q", "quit")
