"""The full-screen client's state: the connection, the player, and the stack of open pages."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from attrs import evolve, frozen

from parlour_clients.connection import Connection
from parlour_clients.screen import other_servers
from parlour_clients.screen.generic_renderer import new_table_state
from parlour_clients.screen.page import Page
from parlour_clients.screen.token_file import TokenFile
from parlour_protocol.fields import Json
from parlour_protocol.pushes import Prompt, Push, Rematch, Result, Seated, TableEvent, TableNotice
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Error, GameInfo, LoggedIn, Ok
from parlour_protocol.requests import Login, Request
from parlour_protocol.settings import Settings
from parlour_protocol.text.table_state import TableState

OkT = TypeVar("OkT", bound=Ok)


@frozen
class Notice:
    text: str
    is_error: bool


class Client:
    def __init__(
        self, registry: GameRegistry, tokens: TokenFile, *, private: bool, plain_board: bool
    ) -> None:
        self.registry = registry
        self.tokens = tokens
        self.private = private
        self.plain_board = plain_board
        """Set by the command line, so it is not saved as a setting."""
        self.connection: Connection | None = None
        self.outage = ""
        """Why there is no connection."""
        self.name = ""
        self.games: Mapping[str, GameInfo] = {}
        self.settings = Settings()
        self.table_states: dict[str, TableState] = {}
        """The player's unfinished tables, except the one on the screen."""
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
        self.pages.pop().suspend()

    def go_home(self) -> None:
        while len(self.pages) > 1:
            self.close()

    def press(self, key: str) -> None:
        """Handles a key, named as urwid names it. A click arrives as the key that it stands for."""
        if not self.pages:
            return
        self.notice, page = None, self.pages[-1]
        if not page.takes_text and len(key) == 1:
            key = "space" if key == " " else key.lower()
        page.press(key)
        # Several keys may arrive at once, and each must find the page updated by the one before.
        self.tick()
        self.on_change()

    def tick(self) -> float:
        """Runs the pages' timed work. Returns the monotonic time at which to call it again."""
        return min((page.tick() for page in self.pages), default=math.inf)

    def show_notice(self, message: str) -> None:
        self.notice = Notice(message, is_error=False)

    def show_error(self, message: str) -> None:
        self.notice, self.bell_due = Notice(message, is_error=True), self.settings.bell

    def send(
        self,
        request: Request[OkT],
        on_reply: Callable[[OkT], object] = lambda _: None,
        on_error: Callable[[Error], object] | None = None,
    ) -> None:
        """Sends a request. An error is shown to the user, unless there is an `on_error`."""

        def handle_reply(reply: OkT | Error) -> None:
            if not isinstance(reply, Error):
                on_reply(reply)
            elif on_error:
                on_error(reply)
            else:
                self.show_error(reply.message)
            self.on_change()

        if self.connection:
            self.connection.send(request, handle_reply)

    def save_defaults(self, **changes: Json) -> None:
        """Saves a game's defaults, ignoring errors: another server may use another format."""
        self.send(
            other_servers.LenientConfigure(changes), self.apply_settings, on_error=lambda _: None
        )

    def apply_settings(self, reply: other_servers.LenientSettingsReply) -> None:
        self.settings = reply.to_settings()

    def change_settings(self, **changes: bool | int | str) -> None:
        """Changes simple settings here at once, so that quick key presses add up."""
        self.settings = evolve(self.settings, **changes)  # type: ignore[arg-type]
        self.send(other_servers.LenientConfigure(changes))

    def title_of(self, game: str) -> str:
        return self.games[game].title if game in self.games else game

    @property
    def board(self) -> str:
        return "plain" if self.plain_board else self.settings.board

    def change_board(self) -> None:
        self.change_settings(board="chequered" if self.board == "plain" else "plain")
        self.plain_board = False

    def log_in(self, login: Login) -> None:
        def entered(player: LoggedIn) -> None:
            advice = " To keep the name, press P and choose a password."
            is_unprotected = bool(login.name) and not (login.password or player.has_password)
            self.show_notice(f"You are logged in as {player.name}.{advice * is_unprotected}")
            self.set_player(player)
            # Logging in by token makes the server send the player's seats again.
            self.table_states.clear()
            self.send(Login(token=player.token))
            self.send(other_servers.LenientConfigure(), self.apply_settings)

        self.send(login, entered)

    def set_player(self, player: LoggedIn) -> None:
        self.name = player.name
        if problem := self.tokens.save(player.token):
            self.show_error(problem)

    def connected(self, connection: Connection, games: Sequence[GameInfo]) -> None:
        self.connection, self.outage = connection, ""
        self.games = {
            game.name: other_servers.complete_game_info(self.registry, game) for game in games
        }
        for page in self.pages:
            page.refresh()
        self.on_change()

    def disconnected(self, outage: str) -> None:
        if self.connection:
            for page in self.pages:
                page.suspend()
        self.connection, self.outage = None, outage
        self.table_states.clear()
        self.on_change()

    def handle_push(self, push: Push) -> None:
        if isinstance(push, Prompt):
            left = math.inf if push.time is None else push.time
            self.deadlines[push.table, push.seat] = time.monotonic() + left
        if not any(page.handle_push(push) for page in reversed(self.pages)):
            self.track_other_table(push)
        self.on_change()

    def track_other_table(self, push: Push) -> None:
        """Applies a push for a table that is not on the screen."""
        match push:
            case Seated(table, game, _, players):
                if table not in self.table_states:
                    self.table_states[table] = new_table_state(self.registry, table, game, players)
                self.table_states[table].apply_seated(push)
            case Prompt(table, _, seat) if table in self.table_states:
                self.table_states[table].prompts[seat] = push
            case TableEvent(table, _, event) if table in self.table_states:
                self.table_states[table].apply_event(event)
            case Result(table) if table in self.table_states:
                verdict = self.table_states.pop(table).verdict(push)
                self.show_notice(f"Your game at table {table} is over{verdict}")
            case TableNotice(_, text):
                self.show_notice(text)
            case Rematch(table, _, _, player):
                self.show_notice(f"{player} wants to play again, and waits at table {table}.")
