"""Positions in chess guess. Whether any layout fits the counts is for the rules to find out."""

from collections import Counter
from collections.abc import Mapping
from random import Random

from attrs import evolve

from parlour.positions.parts import Parts, changed, require, require_seats, words_in
from parlour_engine.chance import Chance
from parlour_engine.games.chessguess.arrangements import fitting_arrangements
from parlour_engine.games.chessguess.attacks import attack_counts, count_at
from parlour_engine.games.chessguess.game import ChessGuess
from parlour_protocol.games.chessguess import PIECE_NAMES, PIECES, SQUARES, ChessGuessView

EXTRA_PARTS = ("layout",)
_SHOWN = ("classic", "full")
_TRIES = 300


def check(view: ChessGuessView, seat: int) -> None:
    require_seats(seat, 1)
    _check_what_is_known(view)
    due = len(PIECES[view.options.variant]) * (view.options.variant in _SHOWN)
    require(len({*view.squares}) == len(view.squares) == due, f"`squares` must name {due} squares")
    if due:
        require(view.found.keys() <= {*view.squares}, "a piece is `found` outside `squares`")
        require(view.queries.keys().isdisjoint(view.squares), "a piece's square has no query")


def _check_what_is_known(view: ChessGuessView) -> None:
    pieces = PIECES[view.options.variant]
    named = {*view.squares, *view.queries, *view.found, *(square for _, square in view.misses)}
    for wrong in named.difference(SQUARES):
        require(False, f"{wrong!r} is not a square, such as e4")
    require(all(piece in PIECE_NAMES for piece, _ in view.misses), "a miss is like ('Q', 'e4')")
    require(Counter(view.found.values()) <= Counter(pieces), f"the pieces are {' '.join(pieces)}")
    require(len(view.found) < len(pieces), "every piece is found, so the game is over")
    require(not any(view.found.get(s) == p for p, s in view.misses), "a miss is also `found`")
    counts_fit = all(0 <= count <= len(pieces) for count in view.queries.values())
    require(counts_fit, f"a count is from 0 to {len(pieces)}")


def complete(start: ChessGuessView, seat: int, parts: Parts, luck: Random) -> ChessGuessView:
    """`queries` may be a list of squares, whose counts are then worked out."""
    variant, given = start.options.variant, {"queries": {}, "squares": (), **parts}
    layout = given.pop("layout", None)
    asked = [] if isinstance(given["queries"], Mapping) else words_in(given.pop("queries"))
    view = changed(evolve(start, queries={}), given | {"squares": words_in(given["squares"])})
    _check_what_is_known(evolve(view, queries=dict.fromkeys(asked, 0) | dict(view.queries)))
    if layout is not None:
        _check_what_is_known(evolve(view, squares=tuple(layout)))
        pieces = PIECES[variant]
        require(Counter(layout.values()) == Counter(pieces), f"`layout` needs {' '.join(pieces)}")
    if variant in _SHOWN:
        view = _with_all_squares(evolve(view, squares=[*(layout or view.squares)]), asked, luck)
    check(view, seat)
    layout = layout or ChessGuess.imagine(view, seat, Chance(str(luck.random()))).layout
    counts = attack_counts(layout)
    squares = SQUARES if variant == "attacks" else [*view.queries, *asked]
    queries = {square: count_at(counts, square) for square in squares}
    require(view.queries.items() <= queries.items(), f"the `layout` gives the counts {queries}")
    guesses_fit = all(layout.get(square) != piece for piece, square in view.misses)
    require(guesses_fit and view.found.items() <= layout.items(), "a guess belies the `layout`")
    return evolve(view, queries=queries)


def _with_all_squares(view: ChessGuessView, asked: list[str], luck: Random) -> ChessGuessView:
    known = {*view.squares, *view.found, *(square for _, square in view.misses)}
    free = [square for square in SQUARES if square not in {*known, *view.queries, *asked}]
    missing = max(0, len(PIECES[view.options.variant]) - len(known))
    for _ in range(_TRIES):
        view = evolve(view, squares=tuple(sorted([*known, *luck.sample(free, missing)])))
        if not missing or fitting_arrangements(view):
            break
    return view
