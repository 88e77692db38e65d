"""A dialog that ranks the moves of a prompt by their cost, and explains any one of them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.client import Client
from parlour_clients.screen.menu import Menu, Row
from parlour_clients.screen.page import Legend, Page
from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice
from parlour_protocol.requests import Hint
from parlour_protocol.text import hint_wording

_WIDTH, _MOST_ROWS, _ROWS_FOR_A_REASON = 72, 6, 5


class MoveRanking(Page):
    is_overlay = True

    def __init__(
        self,
        client: Client,
        prompt: Prompt[Any],
        advice: Advice,
        in_words: Callable[[str], str],
        play: Callable[[str], None],
    ) -> None:
        self._client, self._prompt, self._in_words, self._play = client, prompt, in_words, play
        self.title = hint_wording.ranking_heading(advice)
        self._reason = in_words(advice.why)
        rows = [
            Row(in_words(action), f"{cost:>6}", partial(str, action), meaning=remark)
            for action, cost, remark in hint_wording.ranking(advice)
        ]
        self._height = min(len(rows), _MOST_ROWS)
        self._menu = Menu(lambda: rows, min(max(len(row.label) for row in rows), _WIDTH // 2) + 1)

    def draw(self, canvas: Canvas) -> None:
        """It stays at the top, so that a hand of cards can be seen below it."""
        height = self._height + _ROWS_FOR_A_REASON + 3
        inside = canvas.part((canvas.width - _WIDTH) // 2, 0, _WIDTH, height).panel(self.title)
        self._menu.draw(inside.part(0, 0, height=self._height))
        inside.paragraph(self._height + 1, self._reason, "strong")

    def press(self, key: str) -> None:
        if key in ("esc", "shift tab"):
            self._client.close()
        elif key == "tab" and (action := self._menu.press("enter")):
            self._client.close()
            self._play(action)
        elif action := self._menu.press(key):
            self._reason = "The expert is thinking..."
            self._client.send(Hint(self._prompt.table, self._prompt.turn, action), self._explain)

    def _explain(self, advice: Advice) -> None:
        self._reason = self._in_words(hint_wording.about_a_move(advice))

    def legend(self) -> Legend:
        return ("↑↓", "choose"), ("Enter", "why"), ("Tab", "play it"), ("Esc", "close")
