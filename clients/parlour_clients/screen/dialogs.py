"""Dialogs: small pages drawn over another, for reading text, typing a line or confirming."""

from collections.abc import Callable

import urwid
import wcwidth

from parlour_clients.screen.canvas import Canvas, wrap
from parlour_clients.screen.client import Client
from parlour_clients.screen.menu import rows_moved
from parlour_clients.screen.page import Legend, Page
from parlour_protocol.text.reader_context import WIDTH

_DIALOG_WIDTH = 64


class TextDialog(Page):
    is_overlay = True

    def __init__(self, client: Client, title: str, text: str) -> None:
        self._client = client
        self.title = title
        self._text = text
        self._top = 0
        self._more = False

    def draw(self, canvas: Canvas) -> None:
        lines = wrap(self._text, WIDTH)
        width = max(_DIALOG_WIDTH, max(map(wcwidth.width, lines)) + 4)
        if width <= canvas.width:
            inside = canvas.middle(width, len(lines) + 2).panel(self.title)
        else:
            # The rules are written for 80 columns, which can leave no room for a border.
            canvas.fill("night").put(0, 0, self.title, "gold")
            inside = canvas.part(0, 1)
        lines = wrap(self._text, inside.width)
        self._top = max(0, min(self._top, len(lines) - inside.height))
        self._more = self._top + inside.height < len(lines)
        inside.paragraph(-self._top, self._text)

    def press(self, key: str) -> None:
        if step := rows_moved("page down" if key == "space" and self._more else key):
            self._top += step
        else:
            self._client.close()

    def caption(self) -> str:
        return "There is more below." if self._more else ""

    def legend(self) -> Legend:
        return ("↑↓", "scroll"), *[("Space", "more")] * self._more, ("Esc", "close")


class InputDialog(Page):
    """Asks for one line of text. It is drawn at the bottom, so that the game stays visible."""

    is_overlay = True
    takes_text = True

    def __init__(
        self,
        client: Client,
        title: str,
        on_submit: Callable[[str], object],
        *,
        secret: bool = False,
        text: str = "",
    ) -> None:
        """If `on_submit` raises ValueError, its message is shown and the dialog stays open."""
        self._client = client
        self.title = title
        self._on_submit = on_submit
        self._secret = secret
        self._edit = urwid.Edit(edit_text=text, wrap="clip")

    def draw(self, canvas: Canvas) -> None:
        inside = canvas.part(0, canvas.height - 3).panel(self.title)
        text, at = self._edit.edit_text, self._edit.edit_pos
        text = ("*" * len(text) if self._secret else text) + " "
        cursor = wcwidth.width(text[:at])
        left = min(0, inside.width - 2 - cursor)
        inside.put(left, 0, text, "strong")
        inside.put(left + cursor, 0, text[at], "black", "glow")

    def press(self, key: str) -> None:
        if key not in ("enter", "esc"):
            self._edit.keypress((_DIALOG_WIDTH,), key)
            return
        self._client.close()
        try:
            if key == "enter":
                self._on_submit(self._edit.edit_text)
        except ValueError as error:
            self._client.open(self)
            self._client.show_error(str(error)[0].upper() + str(error)[1:])

    def legend(self) -> Legend:
        return ("Enter", "done"), ("Esc", "cancel")


class ConfirmDialog(Page):
    is_overlay = True

    def __init__(self, client: Client, question: str, on_submit: Callable[[], object]) -> None:
        self._client = client
        self._question = question
        self._on_submit = on_submit

    def draw(self, canvas: Canvas) -> None:
        lines = wrap(self._question, _DIALOG_WIDTH - 4)
        inside = canvas.middle(_DIALOG_WIDTH, len(lines) + 4).panel("Are you sure?")
        for y, line in enumerate(lines, 1):
            inside.centre(y, line, "strong")

    def press(self, key: str) -> None:
        self._client.close()
        if key == "y":
            self._on_submit()

    def legend(self) -> Legend:
        return ("Y", "yes"), ("N", "no")
