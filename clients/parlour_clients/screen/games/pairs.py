"""Pairs: five by three large cards."""

from collections.abc import Sequence

from parlour_clients.screen.animation import Animation, Pause
from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.cards import (
    HUGE,
    LARGE,
    SMALL,
    Mark,
    draw_back,
    draw_outline,
    draw_rank,
)
from parlour_clients.screen.games.game_screen import GameScreen, ScreenContext, split_columns
from parlour_clients.screen.page import Legend
from parlour_protocol.events import Event
from parlour_protocol.games.pairs import COLUMNS, LETTERS, Paired, PairsView
from parlour_protocol.pushes import Prompt, Result
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.wording import counted, listed

_ROWS = len(LETTERS) // COLUMNS


class PairsScreen(GameScreen[PairsView]):
    keys = """\
A to O     choose a card, or click it; the second card takes the pair
Backspace  put the first card back; so does choosing it again"""
    has_cards = types_ahead = True
    hint_room = 21, 21

    def __init__(self, context: ScreenContext, view: PairsView) -> None:
        super().__init__(context, view)
        self._chosen: Sequence[str] = ()
        self._gaps: Sequence[str] = ()

    @classmethod
    def describe(cls, event: Event, scene: Scene) -> list[str]:
        if isinstance(event, Paired):
            return [f"{scene.does(event.seat, 'take')} {listed(map(scene.card, event.cards))}."]
        return []

    def closing_message(self, result: Result) -> str:
        taken = f"{counted(result.scores[0], 'card')} taken"
        is_stuck = result.reason == "finished" and not result.winners
        return f"No pair touches: {taken}." if is_stuck else f"{taken}."

    def animate(self, event: Event, sentences: Sequence[str]) -> Animation:
        if isinstance(event, Paired):
            self._chosen = event.places
            yield Pause(0.3 if self.table_state.mine else 2)
            self._chosen, self._gaps = (), event.places
            yield Pause(0.5)
            self._gaps = ()
            removed = (*self.view.removed, *event.cards)
            self.update_view(grid=event.grid, stock=event.stock, removed=removed)
        yield from sentences

    def press(self, key: str) -> str | None:
        letter = key.upper()
        if key == "backspace" or letter in self._chosen:
            self._chosen = ()
        elif self.prompt and letter in list(LETTERS[: len(self.view.grid)]):
            first, self._chosen = self._chosen, () if self._chosen else (letter,)
            return " ".join(["pair", *sorted([*first, letter])]) if first else None
        return None

    def question(self, prompt: Prompt[PairsView]) -> str:
        if self._chosen:
            return f"Take {self._chosen[0]} with which card?"
        return "Take two cards of one rank that touch."

    def legend(self) -> Legend:
        return ((f"A-{LETTERS[len(self.view.grid) - 1]}", "choose a card"),)

    def draw(self, canvas: Canvas) -> None:
        table, side = split_columns(canvas, COLUMNS * (LARGE.width + 1) - 1)
        roomy = table.width >= COLUMNS * (HUGE.width + 1) and table.height >= _ROWS * HUGE.height
        width, height = HUGE if roomy else LARGE
        across, down = width + 1, height + (table.height > _ROWS * (height + 1))
        grid = table.fill("felt").middle(COLUMNS * across - 1, _ROWS * down)
        for place, letter in enumerate(LETTERS):
            row, column = divmod(place, COLUMNS)
            spot = grid.part(column * across, row * down, width, height)
            if place >= len(self.view.grid) or letter in self._gaps:
                draw_outline(spot)
                continue
            lit = letter in self._chosen or letter in self.hinted_action.split()
            mark = self.open.mark(letter) if self.open else Mark(False, False)
            draw_rank(
                spot.clicks_as(letter.lower()),
                self.view.grid[place],
                "lit" if lit or mark.is_chosen else "plain",
            )
            spot.centre(0, mark.around(letter), "strong", "green" if mark.is_better else "blue")
        self._draw_stock(side.part(0, 0, height=SMALL.height + 2).panel("Stock"))
        self.messages.draw(side.part(0, SMALL.height + 2))

    def _draw_stock(self, canvas: Canvas) -> None:
        (draw_back if self.view.stock else draw_outline)(canvas.part(0, 0, *SMALL))
        canvas.put(SMALL.width + 1, 1, f"{self.view.stock:2} left", "strong")
        canvas.put(SMALL.width + 1, 3, f"{len(self.view.removed):2} taken")
