"""The page that shows each game's rated players, and its ladder of bots."""

from attrs import evolve

from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.client import Client
from parlour_clients.screen.lobby.menu_page import WIDTH, Form
from parlour_clients.screen.menu import Row, cycle_choice
from parlour_clients.screen.page import Legend
from parlour_protocol.replies import Standings
from parlour_protocol.requests import Leaderboard
from parlour_protocol.text.rating_wording import board_text, provisional_note

# With a heading, the house's levels and the player's own line, they fit on the smallest screen.
_LINES = 9
_BOARD_HEIGHT = _LINES + 7
_TURNS = {"page up": -1, "page down": 1}


class LeaderboardPage(Form):
    title = "Ratings"
    label_width = 8

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._games = [name for name, game in client.games.items() if game.seats[1] > 1]
        self._request = Leaderboard(next(iter(self._games), ""), count=_LINES)
        self._board: Standings | None = None

    def refresh(self) -> None:
        self._ask(self._request)

    def _ask(self, request: Leaderboard) -> None:
        def show(board: Standings) -> None:
            self._request, self._board = request, board

        self.client.send(request, show)

    def rows(self) -> list[Row[object]]:
        request = self._request
        who = "the ladder of bots" if request.bots else "people"
        return [
            Row("Game", self.client.title_of(request.game), adjust=self._change_game),
            Row("Show", who, adjust=self._change_board),
            Row("Page", str(request.start // _LINES + 1), adjust=self._turn_page),
        ]

    def _change_game(self, step: int) -> None:
        game = cycle_choice(self._games, self._request.game, step)
        self._ask(evolve(self._request, game=game, start=0))

    def _change_board(self, _: int) -> None:
        self._ask(evolve(self._request, bots=not self._request.bots, start=0))

    def _turn_page(self, step: int) -> None:
        start = self._request.start + step * _LINES
        if start >= 0 and (step < 0 or (self._board and self._board.more)):
            self._ask(evolve(self._request, start=start))

    def press(self, key: str) -> None:
        if key in _TURNS:
            self._turn_page(_TURNS[key])
        else:
            super().press(key)

    def draw(self, canvas: Canvas) -> None:
        height = len(self.rows()) + 2
        sheet = canvas.fill("felt").middle(WIDTH - 4, height + _BOARD_HEIGHT)
        self.menu.draw(sheet.part(0, 0, height=height).panel(self.title))
        panel = sheet.part(0, height).panel(self.client.title_of(self._request.game))
        if board := self._board:
            is_empty = not (board.players or board.house)
            text = "No bot has played on this ladder yet." if is_empty else board_text(board)
            for y, line in enumerate(text.splitlines()):
                panel.put(0, y, line, "plain" if y else "soft")

    def caption(self) -> str:
        if self._board and self._board.house and not (self._board.own or self._request.start):
            return "To earn a rating, choose a game in the lobby and turn Rated on."
        return provisional_note([self._board] if self._board else [])

    def legend(self) -> Legend:
        return ("↑↓", "move"), ("←→", "change"), ("PgUp PgDn", "turn the page"), ("Esc", "back")
