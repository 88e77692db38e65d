"""Checks of the rules of hearts."""

from typing import Any

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import AnyOrder, expect
from parlour_clients.conformance.referees.fixed_setups import shuffled
from parlour_clients.conformance.referees.hearts import HeartsReferee, in_order
from parlour_clients.conformance.server.refereed_game import RefereedGame
from parlour_clients.conformance.server.server_under_test import ServerUnderTest

section: Section[ServerUnderTest] = Section(15, "hearts", "docs/games/hearts.md")

# Hands as they stand after the pass: clubs, diamonds, hearts and spades.
_A_SUIT_EACH = ("23456789TJQKA...", ".23456789TJQKA..", "..23456789TJQKA.", "...23456789TJQKA")
_JACK_IN_SEAT_2 = ("23456789TJQK.A..", "A.23456789TQK..2", ".J.23456789TJQK.", "..A.3456789TJQKA")
_QUEEN_ON_LEAD = ("23456789TJQK.A..", "A..23456789TJQ.Q", ".23456789TJQK.K.", "..A.23456789TJKA")
_HEARTS_ON_LEAD = ("23456789TJQK.A..", "A..23456789TJQK.", ".23456789TJQK.A.", "...23456789TJQKA")


def _cards(hand: str) -> list[str]:
    suits = zip("CDHS", hand.split("."), strict=True)
    return [rank + suit for suit, ranks in suits for rank in ranks]


def _after_the_pass(
    server: ServerUnderTest,
    holdings: tuple[str, ...],
    scores: tuple[int, ...] = (0,) * 4,
    **options: Any,
) -> RefereedGame:
    """Deals so that a pass to the left leaves these hands, and makes that pass."""
    hands = [_cards(hand) for hand in holdings]
    passes = [in_order(hands[(seat + 1) % 4][:3]) for seat in range(4)]
    dealt = [hand[3:] + passed for hand, passed in zip(hands, passes, strict=True)]
    deck = [card for row in zip(*dealt, strict=True) for card in row]
    setup = {"decks": [deck, *shuffled("the next deal")], "scores": list(scores)}
    game = RefereedGame(server, HeartsReferee(setup, **{"hands": 1, **options}))
    return game.play(*("pass " + " ".join(cards) for cards in passes))


def _at_random(server: ServerUnderTest, **options: Any) -> None:
    setup = {"decks": shuffled(str(options))}
    RefereedGame(server, HeartsReferee(setup, hands=1, **options)).play_at_random()


@section.check
def four_deals_pass_every_way(server: ServerUnderTest) -> None:
    """The first deal passes left, the second across, the third right, and the fourth not at all.
    Then the round repeats."""
    game = RefereedGame(server, HeartsReferee({"decks": shuffled("hearts", 5)}, target=1000))
    while game.referee.view(None)["deal"] < 5:
        game.move_at_random()


@section.check
def the_first_trick_takes_no_points(server: ServerUnderTest) -> None:
    """each lifted when your hand allows nothing else: no heart or queen of spades on the first
    trick"""
    game = _after_the_pass(server, _JACK_IN_SEAT_2).play("play 2C", "play AC")
    expect(game.prompts[2], {"legal": ["play JD"]})
    _after_the_pass(server, _A_SUIT_EACH).play("play 2C", "play 2D", "play AH", "play 2S")


@section.check
def an_option_allows_points_on_the_first_trick(server: ServerUnderTest) -> None:
    """When on, anything may be thrown on the first trick."""
    game = _after_the_pass(server, _JACK_IN_SEAT_2, first_trick_points=True)
    game.play("play 2C", "play AC", "play KH", "play QS")


@section.check
def hearts_are_not_led_until_broken(server: ServerUnderTest) -> None:
    """no heart led until one has been played."""
    game = _after_the_pass(server, _QUEEN_ON_LEAD).play("play 2C", "play AC", "play 2D", "play 2S")
    expect(game.prompts[1], {"legal": ["play QS"]})
    game = _after_the_pass(server, _HEARTS_ON_LEAD)
    game.play("play 2C", "play AC", "play 2D", "play 2S", "play 2H")


@section.check
def an_option_allows_hearts_to_be_led(server: ServerUnderTest) -> None:
    """When off, a heart may be led at any time."""
    game = _after_the_pass(server, _QUEEN_ON_LEAD, break_hearts=False)
    game.play("play 2C", "play AC", "play 2D", "play 2S", "play 2H")


@section.check
def the_queen_breaks_hearts_only_by_option(server: ServerUnderTest) -> None:
    """When on, the queen of spades breaks hearts too."""
    for breaks in (False, True):
        game = _after_the_pass(server, _QUEEN_ON_LEAD, queen_breaks=breaks)
        game.play("play 2C", "play AC", "play 2D", "play 2S", "play QS")
        expect(game.prompts[2], {"view": {"hearts_broken": breaks}})


@section.check
def a_moon_scores_26_either_way(server: ServerUnderTest) -> None:
    """Take all fourteen cards and you *shoot the moon*: you score 0, and the others 26 each."""
    for moon, scores in (("add", [0, 26, 26, 26]), ("subtract", [-26, 0, 0, 0])):
        expect(
            _after_the_pass(server, _JACK_IN_SEAT_2, moon=moon).play_in_order(), {"scores": scores}
        )


@section.check
def with_the_jack_a_moon_needs_it(server: ServerUnderTest) -> None:
    """A moon needs it too, and then scores only as a moon."""
    for hands, scores in ((_A_SUIT_EACH, [0, 26, 26, 26]), (_JACK_IN_SEAT_2, [26, -10, 0, 0])):
        expect(_after_the_pass(server, hands, jack=True).play_in_order(), {"scores": scores})


@section.check
def the_target_ends_the_game(server: ServerUnderTest) -> None:
    """The game is over after a deal that leaves somebody at or above the target"""
    game = _after_the_pass(server, _A_SUIT_EACH, (30, 74, 0, 10), hands=0)
    expect(game.play_in_order(), {"scores": [30, 100, 26, 36], "winners": [2]})


@section.check
def a_shared_lead_plays_on(server: ServerUnderTest) -> None:
    """provided that one player alone has the lowest score."""
    game = _after_the_pass(server, _A_SUIT_EACH, (30, 40, 0, 0), hands=0, target=50)
    while game.referee.view(None)["deal"] == 1:
        game.move_at_random()
    expect(game.prompts[0], {"view": {"deal": 2, "scores": [30, 66, 26, 26]}})


@section.check
def a_tie_after_the_last_deal_is_shared(server: ServerUnderTest) -> None:
    """If above 0, the game also ends after this many deals, and a tie shares the win."""
    game = _after_the_pass(server, _A_SUIT_EACH, (30, 40, 0, 0))
    expect(game.play_in_order(), {"winners": AnyOrder([2, 3])})


@section.check
def the_options_combine(server: ServerUnderTest) -> None:
    """You must follow suit if you can. The highest card of the suit led takes the trick, and its
    player leads the next."""
    _at_random(server, jack=True, queen_breaks=True, first_trick_points=True)
    _at_random(server, jack=True, break_hearts=False, moon="subtract")
