"""Checks of the rules of cribbage."""

from collections import Counter
from typing import Any

from parlour_clients.conformance.checks import Section, Skipped
from parlour_clients.conformance.patterns import AnyOrder, Each, Exactly, Message, expect, one_of
from parlour_clients.conformance.referees.cribbage import CribbageReferee, in_order
from parlour_clients.conformance.referees.fixed_setups import shuffled
from parlour_clients.conformance.server.refereed_game import RefereedGame
from parlour_clients.conformance.server.server_under_test import ServerUnderTest

section: Section[ServerUnderTest] = Section(16, "cribbage", "docs/games/cribbage.md")

_ITEM = {
    "name": one_of("fifteen", "pair", "run", "flush", "nobs"), "cards": Each(str), "points": int,
}  # fmt: skip
# The non-dealer's hand, the dealer's, the crib, and the starter.
_TWENTY_NINE = "5C 5D 5H JS / KC KD QH QS / 2C 4D 8H 9S / 5S"


def _after_discards(
    server: ServerUnderTest, deal: str, scores: tuple[int, int] = (0, 0), **options: Any
) -> RefereedGame:
    other, dealer, crib, starter = (part.split() for part in deal.split("/"))
    rows = zip(other + crib[:2], dealer + crib[2:], strict=True)
    setup = {"decks": [[card for row in rows for card in row] + starter], "scores": list(scores)}
    game = RefereedGame(server, CribbageReferee(setup, **{"hands": 1, **options}))
    return game.play(*("discard " + " ".join(in_order(two)) for two in (crib[:2], crib[2:])))


def _peg(server: ServerUnderTest, deal: str, cards: str, scores: list[int]) -> RefereedGame:
    """Plays the cards in turn from the non-dealer's lead. The dealer is seat 0."""
    actions = (card if card == "go" else f"play {card}" for card in cards.split())
    game = _after_discards(server, deal).play(*actions)
    expect(game.client.view(game.table), {"scores": scores}, "the view")
    return game


def _totals(items: list[Message]) -> dict[str, int]:
    return dict(Counter(item["name"] for item in items for _ in range(item["points"])))


def _expect_shows(game: RefereedGame) -> None:
    """Checks the `show` events.

    The rules do not say how items are grouped, or how much of a winning show is reported.
    """
    shows = game.client.seen("event", kind="show")
    won = max(game.result["scores"]) == game.referee.options["target"]
    order = [{"seat": show["seat"], "crib": show["crib"]} for show in game.referee.events]
    expect(shows, order, "the `show` events")
    for show, right in zip(shows, game.referee.events, strict=True):
        hand = right["cards"]
        expect(show, {"cards": one_of(AnyOrder(hand), AnyOrder([*hand, str]))}, "the show")
        if not (won and show is shows[-1]):
            expect(show, {"points": right["points"], "items": Each(_ITEM)}, "the show")
            expect(_totals(show["items"]), Exactly(_totals(right["items"])), "the points by name")


def _finish(game: RefereedGame) -> Message:
    game.play_in_order()
    _expect_shows(game)
    return game.result


@section.check
def a_whole_game_follows_the_rules(server: ServerUnderTest) -> None:
    """The non-dealer's hand is counted first, then the dealer's, then the crib."""
    game = RefereedGame(server, CribbageReferee({"decks": shuffled("cribbage", 30)}))
    game.play_at_random()
    _expect_shows(game)


@section.check
def runs_peg_in_any_order(server: ServerUnderTest) -> None:
    """completes a run with the cards just before it, in any order"""
    _peg(server, "4C 5D KH KS / 6C QD QH QS / 2C 2D 8H 9S / 7S", "4C 6C 5D", [0, 5])
    _peg(server, "6C 6D KH KS / 5C 5D QH QS / 2C 2D 8H 9S / 7S", "6C 5C 6D 5D", [0, 0])
    _peg(server, "4C 6D 2H 2S / KC 5D QH QS / 2C 2D 8H 9S / 7S", "4C KC 6D 5D", [0, 0])


@section.check
def cards_alike_peg_2_6_and_12(server: ServerUnderTest) -> None:
    """is the second, third or fourth of its rank in a row"""
    _peg(server, "2C 2H KH KS / 2D 2S QH QS / 3C 4D 8H 9S / 7S", "2C 2D 2H 2S", [14, 6])


@section.check
def thirty_one_pegs_just_two(server: ServerUnderTest) -> None:
    """is the last of a count that stops short of 31"""
    game = _peg(server, "TC 4D 3H KS / 9C 5D QH QS / 2C 2D 8H 9S / 7S", "TC 9C 4D 5D 3H", [0, 5])
    expect(game.prompts.get(0), {"view": {"count": 0}}, "the dealer's prompt")
    _finish(_after_discards(server, "2C 3D 4H 6S / AC 3H 5D 7S / 9C 9D KH QS / TS"))


@section.check
def go_is_said_only_while_the_other_is_in(server: ServerUnderTest) -> None:
    """The count ends at 31, when both are out, or when one is out and no card of the other's
    fits"""
    _finish(_peg(server, "KC TD 9H 9S / 5C 7D 8H 8S / 2C 2D 3H 4S / AS", "KC 5C TD go", [2, 1]))
    _finish(_peg(server, "KC 8D AH 2S / 9C QD QH JS / 2C 2D 3H 4S / 7S", "KC 9C 8D go AH", [0, 0]))


@section.check
def a_show_counts_every_combination(server: ServerUnderTest) -> None:
    """every run that is not part of a longer one"""
    game = _after_discards(server, _TWENTY_NINE)
    _finish(game)
    expect(game.client.seen("event", kind="show")[0], {"points": 29})
    _finish(_after_discards(server, "4C 4D 5H 6S / 7C 7D 7H 8S / AC 2D 3H 4S / 6C"))


@section.check
def a_crib_needs_five_for_a_flush(server: ServerUnderTest) -> None:
    """four cards of a suit in the hand (not in the crib)"""
    _finish(_after_discards(server, "2C 4C 8C QH / 2D 4D 8D QD / 2S 4S 8S QS / KC"))
    _finish(_after_discards(server, "2C 4C 8C QC / AD 3D 7D 9H / AC 3C 7C 9C / KC"))


@section.check
def a_turned_jack_pegs_two_at_once(server: ServerUnderTest) -> None:
    """If it is a jack, the dealer pegs 2 for his heels."""
    deal = "2C 4C 8C QH / 2D 4D 8D QD / 2S 4S 8S QS / JC"
    _finish(_after_discards(server, deal))
    expect(_finish(_after_discards(server, deal, (119, 120))), {"scores": [121, 120]})


@section.check
def the_first_to_the_target_wins_at_once(server: ServerUnderTest) -> None:
    """The game stops the moment that somebody reaches the target, with any shows still
    uncounted."""
    game = _after_discards(server, _TWENTY_NINE, (110, 100), hands=0)
    expect(_finish(game), {"winners": [1], "scores": [int, 121]})


@section.check
def a_loser_below_the_line_is_skunked(server: ServerUnderTest) -> None:
    """A loser with less is skunked. It is ignored if it is 0, or not below `target`."""
    deal = "2C 4C 8C QH / 2D 4D 8D QD / 2S 4S 8S QS / JC"
    for scores, options, skunk in (
        ((120, 60), {}, True),
        ((120, 61), {}, False),
        ((120, 90), {"skunk_line": 91}, True),
        ((120, 0), {"skunk_line": 0}, False),
        ((60, 0), {"target": 61}, False),
    ):
        game = _after_discards(server, deal, scores, hands=0, **options)
        expect(game.result, {"detail": {"skunk": skunk}})


@section.check
def muggins_gives_away_what_is_missed(server: ServerUnderTest) -> None:
    """A claim that is too high is corrected, at no cost. If it is too low, you peg what you
    claimed, and then the other player pegs the rest."""
    games = server.player().ok("games")["games"]
    if not any(game["name"] == "cribbage" and "muggins" in game["options"] for game in games):
        raise Skipped("The server's cribbage has no option `muggins`.")
    # From the second scores, the dealer wins by what the non-dealer misses.
    for scores, claims in ((0, 0), (28, 29, 0)), ((100, 0), (0,)):
        game = _after_discards(server, _TWENTY_NINE, scores, muggins=True)
        while not game.prompts[min(game.prompts)]["legal"][0].startswith("claim"):
            game.move_at_random()
        _expect_shows(game.play(*(f"claim {points}" for points in claims)))
