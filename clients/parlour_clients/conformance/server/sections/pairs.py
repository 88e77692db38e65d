"""Checks of the rules of pairs."""

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import expect, other_than
from parlour_clients.conformance.referees.fixed_setups import BY_RANK, shuffled
from parlour_clients.conformance.referees.pairs import PairsReferee
from parlour_clients.conformance.referees.referee import PACK
from parlour_clients.conformance.server.refereed_game import RefereedGame
from parlour_clients.conformance.server.server_under_test import ServerUnderTest

section: Section[ServerUnderTest] = Section(17, "pairs", "docs/games/pairs.md")

# One shuffle in 13.5 has no move. A server that deals those would pass this many once in 100 runs.
_SHUFFLES = 60


def _with_grid(server: ServerUnderTest, grid: str) -> RefereedGame:
    cards = grid.split()
    deck = cards + [card for card in PACK if card not in cards]
    return RefereedGame(server, PairsReferee({"decks": [deck]}))


@section.check
def cards_close_up_and_the_stock_fills_in(server: ServerUnderTest) -> None:
    """The other cards keep their order and move up toward A. Two cards from the stock then fill N
    and O."""
    for deck in shuffled("pairs", 4):
        RefereedGame(server, PairsReferee({"decks": [deck]})).play_at_random()


@section.check
def cards_touch_eight_ways_and_edges_do_not_wrap(server: ServerUnderTest) -> None:
    """Take two cards of the same rank that are next to each other in a row, a column or a diagonal.
    A row does not join on to the next, so E does not touch F."""
    game = _with_grid(server, "AC 2C 2D 3C 4C  4D AD 3D 5C 6C  6D 7C 8C 5D AH")
    expect(game.prompts[0], {"legal": ["pair A G", "pair B C", "pair D H", "pair I N"]})


@section.check
def taking_every_card_wins(server: ServerUnderTest) -> None:
    """You win by taking all 52."""
    result = RefereedGame(server, PairsReferee({"decks": [BY_RANK]})).play_in_order()
    expect(result, {"scores": [52], "winners": [0]})


@section.check
def a_stacked_deal_may_have_no_move(server: ServerUnderTest) -> None:
    """So a stacked deal can be over at once."""
    expect(_with_grid(server, "").result, {"scores": [0], "winners": []})


@section.check
def a_shuffled_deal_always_has_a_move(server: ServerUnderTest) -> None:
    """A shuffled deal always opens with at least one move."""
    server.need_loopback()
    client = server.player()
    for seed in range(_SHUFFLES):
        step = client.next_step(client.create("pairs", "me", seed=str(seed)))
        expect(step, {"type": "prompt", "legal": other_than([])})
