"""Pairs: five by three large cards."""

from collections.abc import Sequence

from parlour_clients.screen.cards import HUGE, LARGE, SMALL, draw_back, draw_card, draw_outline
from parlour_clients.screen.games.stage import Stage, Surroundings, beside
from parlour_clients.screen.pacing import Pause, Script
from parlour_clients.screen.page import Legend
from parlour_clients.screen.picture import Picture
from parlour_protocol.events import Event
from parlour_protocol.games.pairs import COLUMNS, LETTERS, Paired, PairsView
from parlour_protocol.pushes import Prompt, Result
from parlour_protocol.text.scene import Scene
from parlour_protocol.wording import counted, listed

_ROWS = len(LETTERS) // COLUMNS


class PairsStage(Stage[PairsView]):
    keys = """\
A to O     choose a card, or click it; the second card takes the pair
Backspace  put the first card back; so does choosing it again"""
    has_cards = types_ahead = True

    def __init__(self, around: Surroundings, view: PairsView) -> None:
        super().__init__(around, view)
        self._chosen: Sequence[str] = ()
        self._gaps: Sequence[str] = ()

    @classmethod
    def news(cls, event: Event, scene: Scene) -> list[str]:
        if isinstance(event, Paired):
            return [f"{scene.does(event.seat, 'take')} {listed(map(scene.card, event.cards))}."]
        return []

    def epilogue(self, result: Result) -> str:
        taken = f"{counted(result.scores[0], 'card')} taken"
        is_stuck = result.reason == "finished" and not result.winners
        return f"No pair touches: {taken}." if is_stuck else f"{taken}."

    def show(self, event: Event, news: Sequence[str]) -> Script:
        if isinstance(event, Paired):
            self._chosen = event.places
            yield Pause(0.3 if self.sitting.mine else 2)
            self._chosen, self._gaps = (), event.places
            yield Pause(0.5)
            self._gaps = ()
            removed = (*self.view.removed, *event.cards)
            self.change(grid=event.grid, stock=event.stock, removed=removed)
        yield from news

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
        return (("A-O", "choose a card"),)

    def draw(self, picture: Picture) -> None:
        table, side = beside(picture, COLUMNS * (LARGE.width + 1) - 1)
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
            lit = letter in self._chosen or letter in self.advice.split()
            draw_card(
                spot.clicks_as(letter.lower()), self.view.grid[place], "lit" if lit else "plain"
            )
            spot.centre(0, f" {letter} ", "strong", "blue")
        self._draw_stock(side.part(0, 0, height=SMALL.height + 2).panel("Stock"))
        self.messages.draw(side.part(0, SMALL.height + 2))

    def _draw_stock(self, picture: Picture) -> None:
        (draw_back if self.view.stock else draw_outline)(picture.part(0, 0, *SMALL))
        picture.put(SMALL.width + 1, 1, f"{self.view.stock:2} left", "strong")
        picture.put(SMALL.width + 1, 3, f"{len(self.view.removed):2} taken")
