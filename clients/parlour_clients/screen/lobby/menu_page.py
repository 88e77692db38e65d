"""The base class for a page that consists of one menu."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.client import Client
from parlour_clients.screen.dialogs import TextDialog
from parlour_clients.screen.menu import Menu, Row
from parlour_clients.screen.page import Legend, Page

WIDTH = 80
GAP = Row[object]("")

_KEYS = """\
Up, down     move the highlight (so do j and k, Ctrl-N and Ctrl-P, the wheel)
Enter        choose; a click does the same
Left, right  change a value
1 to 5       on the first page, start that game at once, as you last set it up
Esc          back; on the first page, quit

Every game is saved at every move. Leave it with Esc, or quit, and you will
find it on the first page. At a table, ? shows that game's keys and rules."""


class Form(Page):
    label_width: ClassVar[int] = 22

    def __init__(self, client: Client) -> None:
        self.client = client
        self.menu = Menu(self.rows, self.label_width)

    @abstractmethod
    def rows(self) -> Sequence[Row[object]]: ...

    def help(self) -> TextDialog:
        return TextDialog(self.client, "The lobby", _KEYS)

    def draw(self, canvas: Canvas) -> None:
        sheet = canvas.fill("felt").middle(WIDTH - 4, len(self.rows()) + 2)
        self.menu.draw(sheet.panel(self.title))

    def press(self, key: str) -> None:
        if key == "esc":
            self.client.close()
        elif key == "?":
            self.client.open(self.help())
        else:
            self.menu.press(key)

    def caption(self) -> str:
        row = self.menu.current
        return row.note if row else ""

    def legend(self) -> Legend:
        change = [("←→", "change")] * bool((row := self.menu.current) and row.adjust)
        return ("↑↓", "move"), *change, ("Enter", "choose"), ("?", "help"), ("Esc", "back")
