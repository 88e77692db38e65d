"""Chess guess: the board, with its help beside it."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from parlour_clients.screen.animation import Animation, Pause
from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.games.game_screen import (
    GameScreen,
    OpenPosition,
    ScreenContext,
    split_columns,
)
from parlour_clients.screen.menu import DIRECTIONS
from parlour_clients.screen.page import Legend
from parlour_clients.screen.palette import Background
from parlour_protocol.events import Event
from parlour_protocol.games.chessguess import (
    FILES,
    PIECE_NAMES,
    PIECES,
    RANKS,
    ChessGuessDetail,
    ChessGuessView,
    Guessed,
    Layout,
    Queried,
    Square,
    is_dark,
)
from parlour_protocol.pushes import Prompt, Result
from parlour_protocol.wording import counted, listed

_FIGURES = dict(zip("KQRBN", "♚♛♜♝♞", strict=True))
_EDGE = len(FILES) - 1
_STEPS = {
    **DIRECTIONS,
    "y": (-1, -1),
    "u": (1, -1),
    "b": (-1, 1),
    "n": (1, 1),
    **dict.fromkeys(("home", "ctrl a", "0"), (-_EDGE, 0)),
    **dict.fromkeys(("end", "ctrl e", "$"), (_EDGE, 0)),
}
# A square's width and height, largest first.
_SQUARE_SIZES = (11, 5), (9, 4), (7, 3), (5, 2)
_REMINDER = (
    ("Arrows", "move, or click"),
    ("hjkl yubn", "move, as in vi"),
    ("^B^N^P^F", "move, as in emacs"),
    ("Space", "how many attack here?"),
    ("G, letter", "guess the piece here"),
    ("P", "plain or chequered"),
)


class ChessGuessScreen(GameScreen[ChessGuessView]):
    keys = """\
Arrows     move; so do hjkl and yubn, Ctrl-B, -N, -P, -F, -A and -E, or a click
Space      ask how many pieces attack the square; so does a second click
G          guess, with the piece's letter next: K, Q, R, B or N
P          change between the chequered and the plain board"""
    hint_room = 35, 21

    def __init__(self, context: ScreenContext, view: ChessGuessView) -> None:
        super().__init__(context, view)
        self._square: Square = "e4"
        self._guessing = False
        self._solution: Layout = {}

    def animate(self, event: Event, sentences: Sequence[str]) -> Animation:
        view = self.view
        if isinstance(event, Queried | Guessed) and not self.table_state.mine:
            yield Pause(2)
            self._square = event.square
        match event:
            case Queried(_, square, count):
                self.update_view(queries={**view.queries, square: count})
            case Guessed(_, piece, square, True):
                self.update_view(found={**view.found, square: piece})
            case Guessed(_, piece, square, False):
                self.update_view(misses=(*view.misses, (piece, square)))
        yield from sentences

    def on_result(self, result: Result) -> None:
        super().on_result(result)
        if isinstance(result.detail, ChessGuessDetail):
            self._solution = result.detail.layout

    def show_open(self, position: OpenPosition[ChessGuessView]) -> None:
        super().show_open(position)
        self._square = position.action.rpartition(" ")[2]
        if position.result:
            self.on_result(position.result)

    def press(self, key: str) -> str | None:
        guessing, self._guessing = self._guessing, False
        if key.startswith("piece ") or (guessing and key.upper() in PIECE_NAMES):
            return f"guess {key[-1].upper()} {self._square}"
        if key in ("space", "enter", f"square {self._square}"):
            query = f"query {self._square}"
            self._guessing = query not in self.legal and bool(self._guesses())
            return None if self._guessing else query
        if key == "g":
            self._guessing = bool(self.prompt)
        elif key == "p":
            self.client.change_board()
        elif key.startswith("square "):
            self._square = key.removeprefix("square ")
        elif key in _STEPS:
            right, down = _STEPS[key]
            file, rank = self._square[0], self._square[1]
            self._square = _along(FILES, file, right) + _along(RANKS, rank, -down)
        return None

    def _guesses(self) -> list[str]:
        return [piece for piece in PIECE_NAMES if f"guess {piece} {self._square}" in self.legal]

    def show_hint(self, action: str) -> None:
        super().show_hint(action)
        self._square = action.split()[-1]

    def question(self, prompt: Prompt[ChessGuessView]) -> str:
        square, view = self._square, self.view
        if self._guessing:
            return f"What stands on {square}? Press {listed(self._guesses() or PIECE_NAMES, 'or')}."
        offers = ["Space queries it."] * (f"query {square}" in prompt.legal)
        offers += ["G guesses."] * bool(self._guesses())
        if square in view.queries:
            offers.insert(0, f"Attacked by {counted(view.queries[square], 'piece')}.")
        if missed := [piece for piece, at in view.misses if at == square]:
            offers.append(f"Not {listed(missed, 'or')}.")
        return " ".join([f"On {square}.", *offers])

    def legend(self) -> Legend:
        query = [("Space", "query")] * (f"query {self._square}" in self.legal)
        return *query, *[("G", "guess")] * bool(self._guesses()), ("P", "board")

    def draw(self, canvas: Canvas) -> None:
        table, side = split_columns(canvas, 45)
        self._draw_board(table.fill("felt"))
        help_height = 0 if self.open else len(_REMINDER) + 2
        reminder = side.part(0, 0, height=help_height).panel("Help")
        for y, (key, meaning) in enumerate(_REMINDER):
            reminder.put(0, y, key, "gold")
            reminder.put(10, y, meaning)
        self._draw_progress(side.part(0, help_height, height=5).panel("To find"))
        self.messages.draw(side.part(0, help_height + 5))

    def _draw_progress(self, canvas: Canvas) -> None:
        view = self.view
        left = Counter(PIECES[view.options.variant]) - Counter(view.found.values())
        x = 0
        for piece, count in left.items():
            end = canvas.put(x, 0, f" {_FIGURES[piece]} {piece * count:2}", "black", "light")
            canvas.part(x, 0, end - x, 1).clicks_as(f"piece {piece}")
            x = end + 1
        spent = counted(len(view.misses), "miss", "misses")
        if view.options.variant != "attacks":
            spent = f"{counted(len(view.queries), 'query', 'queries')}, {spent}"
        canvas.put(0, 2, spent, "strong")

    def _draw_board(self, canvas: Canvas) -> None:
        width, height = next(
            (w, h)
            for w, h in _SQUARE_SIZES
            if 8 * w + 4 <= canvas.width and 8 * h + 2 <= canvas.height
        )
        frame = canvas.middle(8 * width + 4, 8 * height + 2).fill("night")
        for place, (file, rank) in enumerate(zip(FILES, reversed(RANKS), strict=True)):
            frame.put(2 + place * width + width // 2, frame.height - 1, file, "soft")
            frame.put(0, 1 + place * height + (height - 1) // 2, rank, "soft")
        for (x, file), (y, rank) in product(enumerate(FILES), enumerate(reversed(RANKS))):
            spot = frame.part(2 + x * width, 1 + y * height, width, height)
            self._draw_square(spot.clicks_as(f"square {file}{rank}"), file + rank)

    def _draw_square(self, spot: Canvas, square: Square) -> None:
        view, y = self.view, (spot.height - 1) // 2
        plain = self.client.board == "plain"
        here = square == self._square and not self.table_state.over
        background: Background = "paper" if plain else "dark" if is_dark(square) else "light"
        spot.fill("glow" if here else background)
        if piece := view.found.get(square) or self._solution.get(square):
            on: Background = "green" if square in view.found else "red"
            spot.centre(y, f"{_FIGURES[piece]} {piece}".center(spot.width), "strong", on)
        elif square in view.squares:
            spot.centre(y, " ? ", "strong", "purple")
        elif square in view.queries:
            spot.centre(y, str(view.queries[square]), "black")
        elif plain:
            spot.centre(y, "·", "pencil")
        if not piece and (missed := [kind for kind, at in view.misses if at == square]):
            spot.centre(y + 1, "-" + "".join(missed).lower(), "crimson")
        if self.open and self.open.mark(square).is_better:
            spot.put(0, y, "*", "strong", "green")
            spot.right(y, "*", "strong", "green")
        if here:
            spot.put(0, y, "[", "black", "glow")
            spot.right(y, "]", "black", "glow")


def _along(names: str, name: str, step: int) -> str:
    return names[max(0, min(names.index(name) + step, _EDGE))]
