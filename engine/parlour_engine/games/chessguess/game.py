"""The rules of chess guess: hiding the pieces, and answering queries and guesses."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from parlour_engine.chance import Chance
from parlour_engine.games.chessguess.arrangements import (
    bishops_allowed,
    can_be_told_apart,
    fitting_arrangements,
    piece_on,
)
from parlour_engine.games.chessguess.attacks import attack_counts, count_at
from parlour_engine.games.chessguess.layout_search import NO_LAYOUT, find_fitting_layout
from parlour_engine.games.game import Game, mean
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Event
from parlour_protocol.games.chessguess import (
    PIECE_NAMES,
    PIECES,
    SPEC,
    SQUARES,
    ChessGuessDetail,
    ChessGuessOptions,
    ChessGuessSetup,
    ChessGuessStats,
    ChessGuessView,
    Disguised,
    Guessed,
    Layout,
    Piece,
    Queried,
    Square,
    VariantStats,
)

# The 384 actions are built once, so that all tables share the same strings.
_QUERY = {square: f"query {square}" for square in SQUARES}
_GUESS = {(piece, square): f"guess {piece} {square}" for square in SQUARES for piece in PIECE_NAMES}


def _bishops(layout: Layout) -> list[Square]:
    return [square for square, piece in layout.items() if piece == "B"]


class ChessGuess(Game[ChessGuessOptions, ChessGuessSetup, ChessGuessView]):
    spec = SPEC
    lowest_wins = True

    def __init__(
        self, seats: int, options: ChessGuessOptions, setup: ChessGuessSetup, chance: Chance
    ) -> None:
        super().__init__(seats, options, setup, chance)
        self.pieces = PIECES[options.variant]
        self.squares_shown = options.variant in ("classic", "full")
        if setup.layout is not None:
            self._check_layout(setup.layout)
        self.layout: Layout = {}
        self.queries: dict[Square, int] = {}
        self.found: dict[Square, Piece] = {}
        self.misses: list[tuple[Piece, Square]] = []

    def _check_layout(self, layout: Layout) -> None:
        if Counter(layout.values()) != Counter(self.pieces):
            pieces = f"{' '.join(self.pieces)} in the variant {self.options.variant}"
            raise Refusal("bad_option", f"`setup.layout` must have exactly the pieces {pieces}.")
        if not bishops_allowed(_bishops(layout)):
            raise Refusal("bad_option", "`setup.layout` must have its bishops on opposite colours.")

    @property
    def squares(self) -> Sequence[Square]:
        return tuple(sorted(self.layout)) if self.squares_shown else ()

    @property
    def queries_made(self) -> int:
        """The queries that count in the score. The counts in `attacks` are free."""
        return 0 if self.options.variant == "attacks" else len(self.queries)

    def start(self) -> list[Event]:
        self.layout = self.setup.layout or self._draw_layout()
        if self.options.variant == "attacks":
            counts = attack_counts(self.layout)
            self.queries = {square: count_at(counts, square) for square in SQUARES}
        return [Disguised(self.options.variant, self.squares, dict(self.queries))]

    def _draw_layout(self) -> Layout:
        stream = self.chance.stream("layout")
        while True:
            layout = dict(zip(stream.shuffled(SQUARES), self.pieces, strict=False))
            if bishops_allowed(_bishops(layout)) and (
                not self.squares_shown or can_be_told_apart(self.pieces, list(layout))
            ):
                return layout

    def to_act(self) -> Sequence[int]:
        return (0,) if len(self.found) < len(self.pieces) else ()

    def legal(self, seat: int) -> Sequence[str]:
        closed = {*self.queries, *self.found, *self.squares}
        unfound = Counter(self.pieces) - Counter(self.found.values())
        masked = (square for square in self.squares or SQUARES if square not in self.found)
        guesses = ((piece, square) for square in masked for piece in unfound)
        missed = set(self.misses)
        return [
            *(_QUERY[square] for square in SQUARES if square not in closed),
            *(_GUESS[guess] for guess in guesses if guess not in missed),
        ]

    def is_legal(self, seat: int, action: str) -> bool:
        match action.split(" "):
            case ["query", square] if square in SQUARES:
                return square not in (*self.queries, *self.found, *self.squares)
            case ["guess", piece, square] if square in (self.squares or SQUARES):
                is_left = [*self.pieces].count(piece) > [*self.found.values()].count(piece)
                return is_left and square not in self.found and (piece, square) not in self.misses
        return False

    def objection(self, seat: int, action: str) -> str:
        verb, *piece, square = action.split()
        if square in self.found:
            return f"You have already unmasked the {PIECE_NAMES[self.found[square]]} on {square}."
        if verb == "guess":
            return self._objection_to_guess(piece[0], square)
        if square in self.queries:
            return f"The count on {square} is already known: it is {self.queries[square]}."
        return f"A piece stands on {square}: query an empty square, or guess what the piece is."

    def _objection_to_guess(self, piece: Piece, square: Square) -> str:
        name = PIECE_NAMES[piece]
        if self.squares_shown and square not in self.squares:
            return f"No piece stands on {square}."
        if (piece, square) in self.misses:
            return f"You have already tried a {name} on {square}."
        all_of_them = f"the {name}" if self.pieces.count(piece) == 1 else f"both {name}s"
        return f"You have already found {all_of_them}."

    def apply(self, seat: int, action: str) -> list[Event]:
        verb, *words = action.split()
        return [self._query(seat, *words) if verb == "query" else self._guess(seat, *words)]

    def _query(self, seat: int, square: Square) -> Event:
        self.queries[square] = count_at(attack_counts(self.layout), square)
        return Queried(seat, square, self.queries[square])

    def _guess(self, seat: int, piece: Piece, square: Square) -> Event:
        right = self.layout.get(square) == piece
        if right:
            self.found[square] = piece
        else:
            self.misses.append((piece, square))
        return Guessed(seat, piece, square, right)

    def view(self, seat: int | None) -> ChessGuessView:
        return ChessGuessView(
            options=self.options,
            phase="play" if self.to_act() else "over",
            squares=self.squares,
            queries=dict(self.queries),
            found=dict(self.found),
            misses=tuple(self.misses),
        )

    def may_know(self, seat: int | None) -> dict[str, object]:
        return {"layout": self.squares}

    def scores(self) -> Sequence[int]:
        return (self.queries_made + len(self.misses),)

    def detail(self) -> ChessGuessDetail:
        layout = dict(sorted(self.layout.items()))
        return ChessGuessDetail(self.queries_made, len(self.misses), layout)

    @classmethod
    def imagine(cls, view: ChessGuessView, seat: int, chance: Chance) -> Self:
        game = cls(1, view.options, ChessGuessSetup(), chance)
        game.queries, game.found = dict(view.queries), dict(view.found)
        game.misses = list(view.misses)
        stream = chance.stream("unseen")
        if game.squares_shown:
            if not (fitting := fitting_arrangements(view)):
                raise ValueError(NO_LAYOUT)
            chosen = stream.choice(fitting)
            game.layout = {square: piece_on(chosen, square) for square in view.squares}
        else:
            game.layout = find_fitting_layout(view, stream)
        return game

    def copy(self) -> Self:
        game = self.shallow_copy()
        game.layout, game.queries = dict(self.layout), dict(self.queries)
        game.found, game.misses = dict(self.found), list(self.misses)
        return game

    def tally(self, seat: int, won: bool, totals: Counter[str]) -> None:
        if not self.to_act():
            variant, (score,) = self.options.variant, self.scores()
            totals[f"{variant} solved"] += 1
            totals[f"{variant} queries"] += self.queries_made
            totals[f"{variant} misses"] += len(self.misses)
            totals[f"{variant} best"] = min(totals.get(f"{variant} best", score), score)

    @classmethod
    def statistics(cls, totals: Counter[str]) -> ChessGuessStats:
        variants: dict[str, VariantStats] = {}
        for variant in PIECES:
            solved = totals[f"{variant} solved"]
            variants[variant] = VariantStats(
                solved=solved,
                mean_queries=mean(totals[f"{variant} queries"], solved),
                mean_misses=mean(totals[f"{variant} misses"], solved),
                best=totals.get(f"{variant} best"),
            )
        return ChessGuessStats(totals["played"], totals["won"], variants)
