"""Chess guess in text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from attrs import evolve

from parlour_protocol.events import Event
from parlour_protocol.games.chessguess import (
    FILES,
    PIECE_NAMES,
    PIECES,
    RANKS,
    SQUARES,
    ChessGuessDetail,
    ChessGuessOptions,
    ChessGuessStats,
    ChessGuessView,
    Disguised,
    Guessed,
    Queried,
    Square,
    is_dark,
)
from parlour_protocol.games.spec import words_of
from parlour_protocol.pushes import Prompt
from parlour_protocol.text.layout import columns
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.renderer import Beat, Renderer
from parlour_protocol.wording import counted, listed

# These match more than the real squares and pieces, so that the server can explain `j9` or `p e4`.
_SQUARE = "[a-z][0-9]"
_PIECE = "|".join(["[a-z]", *PIECE_NAMES.values()])
_GUESS = re.compile(rf"({_PIECE}) ?({_SQUARE})|({_SQUARE}) ({_PIECE})")
# As in `knight on a1`, or `a1 is the knight`.
_FILLERS = ("on", "at", "is", "a", "the")
_NOTHING_KNOWN = ChessGuessView(ChessGuessOptions(), "play", (), {}, {}, ())


class ChessGuessRenderer(Renderer[ChessGuessView]):
    how_to_move = """\
Type a square to learn how many pieces attack it: e4.
Type a piece and a square to guess: q e4. The pieces are k, q, r, b and n."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._known = _NOTHING_KNOWN
        """The board so far, for a watcher, who gets no prompts, and for the last screen."""

    def narrate(self, event: Event) -> Iterator[Beat]:
        known, wait = self._known, 0 if self.scene.mine else 2
        match event:
            case Disguised(variant, squares, queries):
                options = ChessGuessOptions(variant)
                self._known = ChessGuessView(options, "play", squares, queries, {}, ())
            case Queried(_, square, count):
                self._known = evolve(known, queries={**known.queries, square: count})
                attackers = counted(count, "piece") if count else "no piece"
                yield Beat(f"{square} is attacked by {attackers}.", wait)
            case Guessed(_, piece, square, True):
                self._known = evolve(known, found={**known.found, square: piece})
                yield Beat(f"Right: {square} is a {PIECE_NAMES[piece]}.", wait)
            case Guessed(_, piece, square, False):
                self._known = evolve(known, misses=(*known.misses, (piece, square)))
                yield Beat(f"A miss: there is no {PIECE_NAMES[piece]} on {square}.", wait)
        if not self.scene.mine and _unfound(self._known):
            yield Beat(f"\n{self.table(self._known, None)}\n", words="")

    def table(self, view: ChessGuessView, seat: int | None) -> str:
        self._known = view
        notes = _progress(view)
        if seat is not None and _unfound(view):
            notes = [*_reminder(view), "", *notes]
        return "\n".join([self._board(view, notes), *_footnotes(view)])

    def _board(self, view: ChessGuessView, notes: Sequence[str]) -> str:
        files = f"    {''.join(f' {file} ' for file in FILES)} "
        edge = f"   +{'---' * len(FILES)}+"
        ranks = (
            f" {rank} |{''.join(self._square(view, file + rank) for file in FILES)}|"
            for rank in reversed(RANKS)
        )
        lines = zip_longest([edge, *ranks, edge, files], notes, fillvalue="")
        return "\n".join(f"{line}   {note}".rstrip() for line, note in lines)

    def _square(self, view: ChessGuessView, square: Square) -> str:
        """Three columns wide."""
        paint = self.scene.paint
        if square in view.found:
            return paint(f"[{view.found[square]}]", "green")
        if square in view.squares:
            return paint("(?)", "yellow")
        chequered = self.scene.settings.board == "chequered"
        shade = paint(":", "dim") if chequered and is_dark(square) else " "
        if square in view.queries:
            return f"{shade}{paint(str(view.queries[square]), 'bold')}{shade}"
        return shade * 3 if chequered else " . "

    def in_full(self, view: ChessGuessView, seat: int) -> str:
        """What the board shows is also listed, which is easier for a program to read."""
        lists = {
            "In disguise": [square for square in view.squares if square not in view.found],
            "Found": [f"{piece} {square}" for square, piece in view.found.items()],
            "Attackers": [f"{count} on {square}" for square, count in view.queries.items()],
        }
        lines = (f"{title}: {', '.join(items)}." for title, items in lists.items() if items)
        return "\n".join([self.table(view, None), *lines])

    def score(self, view: ChessGuessView) -> str:
        return "\n".join(_progress(view))

    def situation(self, prompt: Prompt[ChessGuessView]) -> str:
        view = prompt.view
        table = f"\n{self.table(view, prompt.seat)}"
        counts_are_free = view.options.variant == "attacks"
        if view.found or view.misses or (view.queries and not counts_are_free):
            return table
        cost = "misses" if counts_are_free else "queries and misses"
        return f"{table}\n\nUnmask all {len(_unfound(view))} pieces with as few {cost} as you can."

    def question(self, prompt: Prompt[ChessGuessView]) -> str:
        return "Query or guess" if prompt.legal[0].startswith("query") else "Guess"

    def read_move(self, line: str, prompt: Prompt[ChessGuessView] | None) -> str | None:
        verb, words = words_of(line.lower())
        words = [word for word in words if word not in _FILLERS]
        if verb == "g" and words:
            verb = "guess"
        typed = " ".join([verb, *words])
        if verb in ("query", "guess"):
            return typed
        if re.fullmatch(_SQUARE, typed):
            return f"query {typed}"
        if typed.upper() in PIECE_NAMES or typed in PIECE_NAMES.values():
            raise ValueError(f"To guess, type the piece and its square, like {typed} e4.")
        guess = _GUESS.fullmatch(typed)
        return " ".join(["guess", *filter(None, guess.groups())]) if guess else None

    def ending(self, detail: ChessGuessDetail, scores: Iterable[int]) -> str:
        spent = [("Queries", detail.queries), ("Misses", detail.misses)]
        if not _unfound(self._known):
            spent.append(("Score", sum(scores)))
        notes = ["", *columns(spent, "<>").splitlines()]
        if self.scene.mine:
            notes += ["", "  Type stats for your averages."]
        return self._board(evolve(self._known, found=detail.layout), notes)

    def statistics(self, stats: ChessGuessStats) -> str:
        rows = [
            (name, each.solved, f"{each.mean_queries:.2f}", f"{each.mean_misses:.2f}", each.best)
            for name, each in stats.variants.items()
            if each.solved
        ]
        heading = ("variant", "solved", "mean queries", "mean misses", "best")
        return columns([heading, *rows], "<>>>>") if rows else "No puzzle solved yet."


def _unfound(view: ChessGuessView) -> Sequence[str]:
    return list((Counter(PIECES[view.options.variant]) - Counter(view.found.values())).elements())


def _reminder(view: ChessGuessView) -> list[str]:
    """The help beside the board. It never changes, and its examples are legal at the start."""
    empty = next(square for square in SQUARES[SQUARES.index("e4") :] if square not in view.squares)
    masked = view.squares[0] if view.squares else "c6"
    query = f"{empty}     ask how many pieces attack {empty}"
    return [
        "The counts are free." if view.options.variant == "attacks" else query,
        f"q {masked}   guess that {masked} is a queen",
        "hint   (also rules, help and resign)",
        "",
        "K king  Q queen  R rook  B bishop  N knight",
        "(?) a piece in disguise" if view.squares else "The pieces are not shown.",
    ]


def _progress(view: ChessGuessView) -> list[str]:
    spent = counted(len(view.misses), "miss", "misses")
    if view.options.variant != "attacks":
        spent = f"{counted(len(view.queries), 'query', 'queries')} and {spent}"
    return [f"To find: {' '.join(_unfound(view)) or 'nothing'}", f"Spent:   {spent}"]


def _footnotes(view: ChessGuessView) -> Iterator[str]:
    """What is known, but has no room on the board."""
    if covered := [f"{view.queries[s]} on {s}" for s in sorted(view.found) if s in view.queries]:
        yield f"Counts under the pieces: {listed(covered)}."
    unfound = _unfound(view)
    open_misses = (f"{p} {s}" for p, s in view.misses if p in unfound and s not in view.found)
    if ruled_out := ", ".join(open_misses):
        yield f"Ruled out: {ruled_out}."
