"""Pairs in text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from parlour_protocol.cards import PACK, Card
from parlour_protocol.events import Event
from parlour_protocol.games.pairs import (
    COLUMNS,
    LETTERS,
    LaidOut,
    Paired,
    PairsDetail,
    PairsStats,
    PairsView,
)
from parlour_protocol.games.spec import words_of
from parlour_protocol.pushes import Prompt
from parlour_protocol.text.renderer import Beat, Renderer
from parlour_protocol.wording import counted, listed

# With no separator, only the grid's own letters are a move: other short words may be commands.
_TWO_LETTERS = re.compile(rf"[a-z][\s,-]+[a-z]|[{LETTERS}]{{2}}", re.IGNORECASE)


class PairsRenderer(Renderer[PairsView]):
    how_to_move = "Type the letters of two touching cards of one rank, in either order: a b, or ba."
    _grid_narrated = False

    def narrate(self, event: Event) -> Iterator[Beat]:
        """The player sees each grid with its prompt, so only a watcher is shown it here."""
        if isinstance(event, Paired):
            yield Beat(self._paired(event), wait=0 if self.scene.mine else 2)
        if isinstance(event, LaidOut | Paired) and event.grid and not self.scene.mine:
            self._grid_narrated = True
            yield Beat(f"\n{self._grid(event.grid, event.stock)}\n", words="")

    def _paired(self, event: Paired) -> str:
        scene = self.scene
        taken = f"{scene.does(event.seat, 'take')} {listed(map(scene.card, event.cards))}."
        size, kept = len(event.grid), len(event.grid) - len(event.drawn)
        news = []
        if LETTERS.index(event.places[0]) < kept:
            news.append("The rest slide toward A.")
        if event.drawn:
            places = zip(event.drawn, LETTERS[kept:size], strict=True)
            news.append(f"New: {listed(f'{scene.card(card)} at {at}' for card, at in places)}.")
        return " ".join([taken, *news])

    def _grid(self, grid: Sequence[Card], stock: int) -> str:
        lines = []
        for start in range(0, len(grid), COLUMNS):
            cards = grid[start : start + COLUMNS]
            letters = (self.scene.paint(at, "bold") for at in LETTERS[start : start + len(cards)])
            lines.append("".join(f"  +-{letter}--+" for letter in letters))
            lines.append("".join(f"  | {self.scene.card(card)} |" for card in cards))
            lines.append("  +----+" * len(cards))
        taken = len(PACK) - len(grid) - stock
        return "\n".join([*lines, f"  {taken} taken, {stock or 'none'} in the stock."])

    def table(self, view: PairsView, seat: int | None) -> str:
        return self._grid(view.grid, view.stock)

    def in_full(self, view: PairsView, seat: int) -> str:
        taken = f"\nTaken: {self.scene.cards(view.removed)}" if view.removed else ""
        return self.table(view, seat) + taken

    def score(self, view: PairsView) -> str:
        return f"{len(view.removed)} of the {len(PACK)} cards are taken."

    def situation(self, prompt: Prompt[PairsView]) -> str:
        view = prompt.view
        grid = f"\n{self._grid(view.grid, view.stock)}"
        if view.removed:
            return grid
        return (
            f"{grid}\n\nTake two cards of one rank that touch, even at a corner, by typing their "
            "letters, like a b. You can also type hint, rules or help."
        )

    def question(self, prompt: Prompt[PairsView]) -> str:
        return "Take a pair"

    def read_move(self, line: str, prompt: Prompt[PairsView] | None) -> str | None:
        if words_of(line)[0] == "pair":
            return line
        letters = line.strip()
        if len(letters) == 1 and letters.upper() in LETTERS:
            raise ValueError("Type both letters of the pair on one line, like a b.")
        return f"pair {letters[0]} {letters[-1]}" if _TWO_LETTERS.fullmatch(letters) else None

    def ending(self, detail: PairsDetail, scores: Iterable[int]) -> str:
        if not detail.grid:
            return f"All {len(PACK)} cards are taken."
        left = f"{counted(len(detail.grid) + detail.stock, 'card')} are left"
        why = f"No pair touches, and {left}." if detail.stuck else f"{left}."
        return why if self._grid_narrated else f"{self._grid(detail.grid, detail.stock)}\n\n{why}"

    def statistics(self, stats: PairsStats) -> str:
        mean = "" if stats.mean_cards is None else f"{stats.mean_cards:.1f} cards a game. "
        return f"{mean}Best streak: {counted(stats.best_streak, 'win')} (now {stats.streak})."
