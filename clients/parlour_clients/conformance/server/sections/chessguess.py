"""Checks of the rules of chess guess."""

import random

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import expect
from parlour_clients.conformance.referees.chessguess import SQUARES, ChessGuessReferee
from parlour_clients.conformance.referees.fixed_setups import EIGHT_PIECES, FIVE_PIECES
from parlour_clients.conformance.server.refereed_game import RefereedGame
from parlour_clients.conformance.server.server_under_test import ServerUnderTest

section: Section[ServerUnderTest] = Section(19, "chessguess", "docs/games/chessguess.md")

_RANDOM_MOVES = 12


def _puzzle(server: ServerUnderTest, variant: str, layout: dict[str, str]) -> RefereedGame:
    return RefereedGame(server, ChessGuessReferee({"layout": layout}, variant=variant))


def _solve(game: RefereedGame, layout: dict[str, str]) -> None:
    """Makes some random moves, and then guesses the remaining pieces correctly."""
    for _ in range(_RANDOM_MOVES):
        game.move_at_random()
    for square, piece in layout.items():
        if (guess := f"guess {piece} {square}") in game.referee.legal(0):
            game.play(guess)


@section.check
def a_query_counts_attackers_that_are_not_blocked(server: ServerUnderTest) -> None:
    """A piece stops the line of a queen, rook or bishop, so the squares behind it do not count."""
    empty = (square for square in SQUARES if square not in FIVE_PIECES)
    _puzzle(server, "classic", FIVE_PIECES).play(*(f"query {square}" for square in empty))


@section.check
def queries_and_misses_are_the_score(server: ServerUnderTest) -> None:
    """You win when every piece is unmasked. Your score is queries plus misses"""
    game = _puzzle(server, "classic", FIVE_PIECES).play("query e4", "guess Q b2", "guess R b2")
    game.play(*(f"guess {piece} {square}" for square, piece in FIVE_PIECES.items()))
    expect(game.result, {"scores": [3], "winners": [0], "detail": {"queries": 1, "misses": 2}})


@section.check
def the_full_variant_has_eight_pieces(server: ServerUnderTest) -> None:
    """Any set of pieces but the variant's, or bishops on one colour in `full`, is a
    `bad_option`."""
    _solve(_puzzle(server, "full", EIGHT_PIECES), EIGHT_PIECES)
    one_colour = {"layout": {**EIGHT_PIECES, "c4": "N", "e3": "B"}}
    fields = {"game": "chessguess", "options": {"variant": "full"}, "setup": one_colour}
    server.connect().refused("bad_option", "create", **fields)


@section.check
def the_hidden_variant_shows_no_squares(server: ServerUnderTest) -> None:
    """Any square that is not unmasked can be queried or guessed. A query under a piece counts the
    pieces that attack it."""
    game = _puzzle(server, "hidden", FIVE_PIECES)
    _solve(game.play("query d7", "guess Q d7", "guess K a1", "guess N g4"), FIVE_PIECES)


@section.check
def the_attacks_variant_shows_every_count(server: ServerUnderTest) -> None:
    """As `hidden`, but all 64 counts are given at the start. Only misses cost anything."""
    rng = random.Random("attacks")
    for _ in range(8):
        _puzzle(server, "attacks", dict(zip(rng.sample(SQUARES, 5), "KQRBN", strict=True)))
    _solve(_puzzle(server, "attacks", FIVE_PIECES), FIVE_PIECES)
