"""What is known of the server and of this player, and the pages that are open."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from attrs import evolve, frozen

from parlour_clients.connection import Connection
from parlour_clients.screen import fallbacks
from parlour_clients.screen.page import Page
from parlour_clients.screen.stranger import sitting_at
from parlour_clients.screen.tokens import TokenFile
from parlour_protocol.fields import Json
from parlour_protocol.pushes import Prompt, Push, Rematch, Result, Seated, TableEvent
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Error, GameInfo, LoggedIn, Ok
from parlour_protocol.requests import Login, Request
from parlour_protocol.settings import Settings
from parlour_protocol.text.table_state import TableState

OkT = TypeVar("OkT", bound=Ok)


@frozen
class Notice:
    text: str
    is_trouble: bool


class Client:
    def __init__(
        self, registry: GameRegistry, tokens: TokenFile, *, private: bool, plain_board: bool
    ) -> None:
        self.registry = registry
        self.tokens = tokens
        self.private = private
        self.plain_board = plain_board
        """Asked for on the command line, and so not kept as a setting."""
        self.connection: Connection | None = None
        self.outage = ""
        """Why there is no connection."""
        self.name = ""
        self.games: Mapping[str, GameInfo] = {}
        self.settings = Settings()
        self.sittings: dict[str, TableState] = {}
        """The player's unfinished games, but for the one on the screen."""
        self.deadlines: dict[tuple[str, int], float] = {}
        """When the clock runs out, by table and seat."""
        self.pages: list[Page] = []
        self.notice: Notice | None = None
        """Shown in place of the page's caption, until the next key."""
        self.bell_due = False
        self.on_change: Callable[[], object] = lambda: None

    def open(self, page: Page) -> None:
        self.pages.append(page)
        page.refresh()

    def close(self) -> None:
        """Closes the top page. The last one to close ends the client."""
        self.pages.pop().settle()

    def go_home(self) -> None:
        while len(self.pages) > 1:
            self.close()

    def press(self, key: str) -> None:
        """A key by urwid's name for it, or whichever key a click stands for."""
        if not self.pages:
            return
        self.notice, page = None, self.pages[-1]
        if not page.takes_text and len(key) == 1:
            key = "space" if key == " " else key.lower()
        page.press(key)
        # Keys that came together must each meet the page as the one before left it.
        self.tick()
        self.on_change()

    def tick(self) -> float:
        """Does whatever is due. Gives the monotonic time at which to be called again."""
        return min((page.tick() for page in self.pages), default=math.inf)

    def remark(self, message: str) -> None:
        self.notice = Notice(message, is_trouble=False)

    def complain(self, message: str) -> None:
        self.notice, self.bell_due = Notice(message, is_trouble=True), self.settings.bell

    def ask(
        self,
        request: Request[OkT],
        then: Callable[[OkT], object] = lambda _: None,
        otherwise: Callable[[Error], object] | None = None,
    ) -> None:
        """A refusal is shown to the person, unless there is an `otherwise`."""

        def answered(reply: OkT | Error) -> None:
            if not isinstance(reply, Error):
                then(reply)
            elif otherwise:
                otherwise(reply)
            else:
                self.complain(reply.message)
            self.on_change()

        if self.connection:
            self.connection.send(request, answered)

    def keep_defaults(self, **changes: Json) -> None:
        """The protocol leaves their form open, so another server may refuse them."""
        self.ask(fallbacks.AskSettings(changes), self.take_settings, otherwise=lambda _: None)

    def take_settings(self, reply: fallbacks.AnySettings) -> None:
        self.settings = reply.understood()

    def prefer(self, **changes: bool | int | str) -> None:
        """Changes simple settings here at once, so that quick key presses add up."""
        self.settings = evolve(self.settings, **changes)  # type: ignore[arg-type]
        self.ask(fallbacks.AskSettings(changes))

    def title_of(self, game: str) -> str:
        return self.games[game].title if game in self.games else game

    @property
    def board(self) -> str:
        return "plain" if self.plain_board else self.settings.board

    def change_board(self) -> None:
        self.prefer(board="chequered" if self.board == "plain" else "plain")
        self.plain_board = False

    def log_in(self, login: Login) -> None:
        def entered(player: LoggedIn) -> None:
            self.remark(f"You are logged in as {player.name}.")
            self.become(player)
            # A token brings the player's seats again, whether or not it is the same player.
            self.sittings.clear()
            self.ask(Login(token=player.token))
            self.ask(fallbacks.AskSettings(), self.take_settings)

        self.ask(login, entered)

    def become(self, player: LoggedIn) -> None:
        self.name = player.name
        if trouble := self.tokens.keep(player.token):
            self.complain(trouble)

    def connected(self, connection: Connection, games: Sequence[GameInfo]) -> None:
        self.connection, self.outage = connection, ""
        self.games = {game.name: fallbacks.described(self.registry, game) for game in games}
        for page in self.pages:
            page.refresh()
        self.on_change()

    def disconnected(self, outage: str) -> None:
        if self.connection:
            for page in self.pages:
                page.settle()
        self.connection, self.outage = None, outage
        self.sittings.clear()
        self.on_change()

    def take(self, push: Push) -> None:
        if isinstance(push, Prompt):
            left = math.inf if push.time is None else push.time
            self.deadlines[push.table, push.seat] = time.monotonic() + left
        if not any(page.take(push) for page in self.pages):
            self._note(push)
        self.on_change()

    def _note(self, push: Push) -> None:
        """Keeps up with the tables that are not on the screen."""
        match push:
            case Seated(table, game, _, players):
                if table not in self.sittings:
                    self.sittings[table] = sitting_at(self.registry, table, game, players)
                take_seat(self.sittings[table], push)
            case Prompt(table, _, seat) if table in self.sittings:
                self.sittings[table].prompts[seat] = push
            case TableEvent(table, _, event) if table in self.sittings:
                self.sittings[table].follow(event)
            case Result(table) if table in self.sittings:
                self.remark(f"Your game at table {table} is over.")
                del self.sittings[table]
            case Rematch(table, _, _, player):
                self.remark(f"{player} wants to play again, and waits at table {table}.")


def take_seat(sitting: TableState, seated: Seated) -> None:
    sitting.players, sitting.fixed = list(seated.players), seated.fixed
    sitting.mine, sitting.played_here = sorted({*sitting.mine, seated.seat}), True
    sitting.restage()
