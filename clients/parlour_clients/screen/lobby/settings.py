"""The page for the player's name, password and settings."""

from collections.abc import Callable
from functools import partial

from parlour_clients.screen.dialogs import InputDialog
from parlour_clients.screen.lobby.menu_page import GAP, Form
from parlour_clients.screen.menu import Row
from parlour_clients.screen.table_page import next_speed
from parlour_protocol.names import GUEST_PREFIX, read_name
from parlour_protocol.requests import Login
from parlour_protocol.text.arguments import format_value


class SettingsPage(Form):
    title = "Settings"

    def rows(self) -> list[Row[object]]:
        client, settings = self.client, self.client.settings
        return [
            Row(
                "Name",
                client.name,
                partial(self._ask_for_text, "Your name", self._take_name),
                note="What others see, at the table and in the lobby.",
            ),
            Row(
                "Password",
                "Log in, or keep a name as your own.",
                self._ask_whose_password,
                key="P",
                note="With a password you can be the same player on any machine, and on nc.",
            ),
            Row(
                "Resume code",
                "Go on with games begun on nc.",
                partial(
                    self._ask_for_text, "The code", lambda code: client.log_in(Login(token=code))
                ),
                note="You become that player, and leave this one's games behind.",
            ),
            GAP,
            Row(
                "Speed",
                f"{settings.speed} ms",
                adjust=lambda step: client.change_settings(speed=next_speed(settings.speed, step)),
                note="The pause between others' moves. At a table, + and - change it.",
            ),
            Row(
                "Step",
                format_value(settings.step),
                adjust=lambda _: client.change_settings(step=not settings.step),
                note="Wait for a key after each turn of gambler.",
            ),
            Row(
                "Bell",
                format_value(settings.bell),
                adjust=lambda _: client.change_settings(bell=not settings.bell),
                note="Ring the bell at a mistake.",
            ),
            Row(
                "Chessboard",
                client.board,
                adjust=lambda _: client.change_board(),
                note="The board in chess guess.",
            ),
            Row(
                "Forced moves",
                format_value(settings.forced),
                adjust=lambda _: client.change_settings(forced=not settings.forced),
                note="Play a move for you when it is the only one.",
            ),
        ]

    def _ask_for_text(
        self, title: str, on_submit: Callable[[str], object], secret: bool = False
    ) -> None:
        self.client.open(InputDialog(self.client, title, on_submit, secret=secret))

    def _take_name(self, text: str) -> None:
        self.client.log_in(Login(read_name(text)))

    def _ask_whose_password(self) -> None:
        name = "" if self.client.name.startswith(GUEST_PREFIX) else self.client.name
        title = "The name to log in as, or to keep"
        self.client.open(InputDialog(self.client, title, self._ask_password, text=name))

    def _ask_password(self, text: str) -> None:
        name = read_name(text)
        self._ask_for_text(
            f"The password for {name}",
            lambda password: self.client.log_in(Login(name, password)),
            secret=True,
        )
