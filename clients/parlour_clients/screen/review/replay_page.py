"""Steps through a finished game on its own screen, with the hands open and the review's marks."""

import math
from typing import Any, cast

from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.client import Client
from parlour_clients.screen.dialogs import TextDialog
from parlour_clients.screen.games.game_screen import GameScreen, OpenPosition, ScreenContext
from parlour_clients.screen.generic_renderer import new_table_state
from parlour_clients.screen.menu import DIRECTIONS, rows_moved
from parlour_clients.screen.message_box import SCROLLING_KEYS, MessageBox
from parlour_clients.screen.page import Legend, Page
from parlour_clients.screen.review.finished_game import FinishedGame
from parlour_clients.screen.table_controller import screen_class_of
from parlour_protocol.pushes import TableEvent
from parlour_protocol.records import Entry
from parlour_protocol.replies import Position, Positions
from parlour_protocol.reviews import Decision
from parlour_protocol.settings import Settings
from parlour_protocol.text import review_wording as wording

_LONG_STEP = 10
# The messages tell of this many moves before the position.
_MOVES_TOLD = 30
_KEYS = """\
Left, right  one move back or on; Space goes on too
Up, down     ten moves back or on
Home, End    the start and the end
N and P      this player's next and previous mistake
W            show or hide why expert prefers another move
R            retry: play on from here, against the house
Tab          see it from the next seat
PgUp PgDn    earlier and later messages

The screen shows the game just before the move that is named below it.
That move is in [brackets], and a better one is between *stars*."""


class ReplayPage(Page):
    def __init__(self, client: Client, game: FinishedGame, index: int, seat: int) -> None:
        self._client = client
        self._game = game
        self._index = index
        self._seat = seat
        self._shows_why = index in game.decisions and game.decisions[index].mistake
        self._memory: dict[str, Any] = {}
        self._screen: GameScreen[Any] | None = None
        self._shown: object = None
        """What the screen was made from."""

    @property
    def _length(self) -> int:
        return self._game.replayed.length if self._game.replayed else self._index

    @property
    def _next(self) -> Entry | None:
        """The move that was made from this position."""
        after = self._game.positions.get(self._index + 1)
        return after.entry if after else None

    @property
    def _decision(self) -> Decision | None:
        return self._game.decisions.get(self._index)

    def tick(self) -> float:
        """Makes the screen again when there is something new to show."""
        game = self._game
        needed = range(max(0, self._index - _MOVES_TOLD), min(self._index + 1, self._length) + 1)
        game.fetch(needed)
        wanted = self._index, self._seat, self._decision, game.result
        if game.replayed and wanted != self._shown and all(i in game.positions for i in needed):
            self._shown = wanted
            self._show(game.replayed, [game.positions[i] for i in needed if i <= self._index])
        return math.inf

    def _show(self, replayed: Positions, so_far: list[Position]) -> None:
        client, game, here = self._client, self._game, so_far[-1]
        state = new_table_state(client.registry, game.table, replayed.game, replayed.players)
        state.update_scene(Settings(suits="symbols"))
        state.waiting, state.over = here.to_act, here.index == replayed.length
        messages = MessageBox()
        for position in so_far:
            for line in position.words:
                messages.add(line, "strong" if position is here else "plain")
        views = here.views
        events = [push.event for push in cast(list[TableEvent], here.events)]
        decision = self._decision
        better = decision.best if decision and decision.mistake else ""
        context = ScreenContext(client, state, messages, self._memory)
        self._screen = screen = screen_class_of(client, replayed.game)(context, views[self._seat])
        screen.seat = self._seat
        screen.show_open(OpenPosition(views, events, self._next, better, game.result))
        if state.over and game.result:
            screen.on_result(game.result)
        self.title = f"{client.title_of(game.game)}, move {here.index} of {replayed.length}"
        if len(views) > 1:
            self.title += f", from the seat of {screen.name(self._seat, 16)}"

    def press(self, key: str) -> None:
        across, down = DIRECTIONS.get(key, (int(key in ("space", "enter")), 0))
        if key == "esc":
            self._client.close()
        elif key == "?":
            self._client.open(TextDialog(self._client, "Stepping through a game", _KEYS))
        elif key in ("tab", "shift tab") and self._game.replayed:
            self._seat = (self._seat + (1 if key == "tab" else -1)) % len(
                self._game.replayed.players
            )
        elif key in ("n", "p"):
            self._go_to_mistake(1 if key == "n" else -1)
        elif key == "w":
            self._shows_why = not self._shows_why
        elif key == "r" and self._next and self._next.action:
            self._game.retry(self._index)
        elif key in SCROLLING_KEYS and self._screen:
            self._screen.messages.press(key)
        elif step := across + _LONG_STEP * down or rows_moved(key):
            self._index, self._shows_why = max(0, min(self._index + step, self._length)), False

    def _go_to_mistake(self, direction: int) -> None:
        ahead = [
            index
            for index, decision in self._game.decisions.items()
            if decision.mistake and decision.seat == self._seat
            if (index - self._index) * direction > 0
        ]
        if ahead:
            self._index, self._shows_why = ahead[0 if direction > 0 else -1], True
        elif self._game.reviewed:
            which = "later" if direction > 0 else "earlier"
            self._client.show_notice(f"This player made no {which} mistake.")
        else:
            self._client.show_notice(self._game.why_not_reviewed or "The review is not ready yet.")

    def draw(self, canvas: Canvas) -> None:
        if not (screen := self._screen):
            canvas.fill("felt")
            return
        screen.draw(canvas)
        if self._shows_why and (decision := self._decision) and decision.why:
            screen.draw_reason(canvas, _in_words(decision.why, screen))

    def caption(self) -> str:
        screen, entry, game = self._screen, self._next, self._game
        if game.why_not_replayed or not screen:
            return game.why_not_replayed
        if self._index == self._length:
            return f"Game over{screen.table_state.verdict(game.result) if game.result else '.'}"
        if not entry:
            return ""
        if entry.seat is None:
            return "Next, the table is abandoned."
        name = screen.name(entry.seat, 16)
        if entry.action is None:
            return f"Next, {name} resigns."
        move = f"{name}: {_in_words(entry.action, screen)}"
        if (decision := self._decision) and decision.mistake and game.reviewed:
            cost = wording.amount(decision.cost, game.reviewed.review.unit)
            return f"{move}. A mistake, costing {cost}. Better: {_in_words(decision.best, screen)}."
        return f"{move}{', out of time' * (entry.cause == 'timeout')}."

    def legend(self) -> Legend:
        replayed, decision = self._game.replayed, self._decision
        why = [("W", "why")] * bool(decision and decision.why)
        retry = [("R", "retry")] * bool(self._next and self._next.action)
        seats = [("Tab", "seat")] * bool(replayed and len(replayed.players) > 1)
        step = ("←→", "step"), ("N", "next mistake")
        return *step, *why, *retry, *seats, ("?", "help"), ("Esc", "back")


def _in_words(text: str, screen: GameScreen[Any]) -> str:
    """Only the screen knows whether a word like `AC` is a card."""
    return screen.format_server_text(wording.in_words(text, screen.scene))
