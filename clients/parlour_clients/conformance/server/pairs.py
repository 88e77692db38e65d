"""The rules of pairs."""

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import expect, other_than
from parlour_clients.conformance.referees.pairs import PairsReferee
from parlour_clients.conformance.referees.referee import PACK
from parlour_clients.conformance.referees.stacks import BY_RANK, shuffled
from parlour_clients.conformance.server.match import Match
from parlour_clients.conformance.server.subject import Server

section: Section[Server] = Section(17, "pairs", "docs/games/pairs.md")

# One shuffle in 13.5 has no move, so a server that keeps them gets through this many once in 100.
_SHUFFLES = 60


def _with_grid(server: Server, grid: str) -> Match:
    cards = grid.split()
    deck = cards + [card for card in PACK if card not in cards]
    return Match(server, PairsReferee({"decks": [deck]}))


@section.check
def cards_close_up_and_the_stock_fills_in(server: Server) -> None:
    """The other cards keep their order and move up toward A. Two cards from the stock then fill N
    and O."""
    for deck in shuffled("pairs", 4):
        Match(server, PairsReferee({"decks": [deck]})).play_at_random()


@section.check
def cards_touch_eight_ways_and_edges_do_not_wrap(server: Server) -> None:
    """Take two cards of the same rank that are next to each other in a row, a column or a diagonal.
    A row does not join on to the next, so E does not touch F."""
    match = _with_grid(server, "AC 2C 2D 3C 4C  4D AD 3D 5C 6C  6D 7C 8C 5D AH")
    expect(match.prompts[0], {"legal": ["pair A G", "pair B C", "pair D H", "pair I N"]})


@section.check
def taking_every_card_wins(server: Server) -> None:
    """You win by taking all 52."""
    result = Match(server, PairsReferee({"decks": [BY_RANK]})).play_in_order()
    expect(result, {"scores": [52], "winners": [0]})


@section.check
def a_stacked_deal_may_have_no_move(server: Server) -> None:
    """So a stacked deal can be over at once."""
    expect(_with_grid(server, "").result, {"scores": [0], "winners": []})


@section.check
def a_shuffled_deal_always_has_a_move(server: Server) -> None:
    """A shuffled deal always opens with at least one move."""
    server.need_loopback()
    peer = server.player()
    for seed in range(_SHUFFLES):
        step = peer.next_step(peer.create("pairs", "me", seed=str(seed)))
        expect(step, {"type": "prompt", "legal": other_than([])})
