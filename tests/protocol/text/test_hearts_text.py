"""Hearts as a person types and reads it."""

import pytest

from parlour_protocol.cards import PACK
from parlour_protocol.games.hearts import DealScored
from parlour_protocol.settings import Settings
from parlour_protocol.text.games.hearts import HeartsRenderer
from parlour_protocol.text.reader_context import Scene
from tests.text_users import play_out

MIXED = "2C KC 5D KD 4H TH KH 2S 3S 4S 5S QS AS"


def dealt(club, hand, **options):
    """A person who holds this hand in seat 0, against a house that plays its first legal move."""
    own = hand.split()
    rest = iter(card for card in PACK if card not in own)
    deck = [card for held in own for card in (held, next(rest), next(rest), next(rest))]
    club.decide = lambda prompt: prompt.legal[0]
    seats = ["open", "tyro", "tyro", "tyro"]
    table = club.connect().create("hearts", *seats, setup={"decks": [deck]}, options=options)
    return club.person(f"join {table}")


@pytest.mark.parametrize(
    "line", ["pass TH QS AS", "as qs 10h", "A♠, q♠, 10♥", "asqs10h", "a q 10", "PASS as, Q, t"]
)
def test_a_pass_can_be_typed_in_many_ways(club, line):
    assert "Passed TH QS AS." in dealt(club, MIXED).type(line, "look")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("qs", "You must pass three different cards."),
        ("qs qs as", "You must pass three different cards."),
        ("play qs", "You must pass three different cards."),
        ("qs as ah", "You do not hold the ace of hearts."),
        ("k q a", "Which king: KC, KD or KH?"),
        ("9 q a", "You hold no nine."),
        ("pass qs as zz", "'zz' is not a card"),
    ],
)
def test_a_bad_pass_is_told_why_and_asked_for_again(club, line, cause):
    ann = dealt(club, MIXED)
    assert cause in ann.type(line)
    assert ann.prompt == "Pass three cards to tyro1> "


def test_the_hand_is_shown_in_order_by_suit(club):
    assert "Your hand:  2C KC   5D KD   4H TH KH   2S 3S 4S 5S QS AS" in dealt(club, MIXED).seen


def test_the_cards_received_are_shown_and_the_two_of_clubs_is_led_unasked(club):
    text = dealt(club, MIXED).type("2s 3s 4s")
    assert "You receive 4C 7C TC from tyro3.\n\n  You lead 2C.\n" in text


def test_the_prompt_says_what_may_be_played_and_a_rank_means_the_card_that_fits(club):
    ann = dealt(club, MIXED)
    ann.type("2c 3s 4s")
    assert ann.prompt == "Play a club (4C 7C TC KC)> "
    assert "You must follow suit: play a club." in ann.type("q")
    assert "You play KC." in ann.type("k")


def test_the_prompt_says_what_may_not_be_led(club):
    ann = dealt(club, "KC AC 5D KD 4H TH KH 2S 3S 4S 5S QS AS")
    ann.type("2s 3s 4s", "ac")
    assert ann.prompt == "Lead any card but a heart> "


def test_a_moon_is_announced_above_the_score_card():
    renderer = HeartsRenderer(Scene(["Ann", "Bob", "Cy", "Di"], [0], Settings()))
    [beat] = renderer.narrate(DealScored(2, [26, 0, 26, 26], [30, 13, 35, 26], moon=1))
    assert beat.text.splitlines() == [
        "Bob shoots the moon!",
        "",
        "          You  Bob  Cy  Di",
        "  Deal 2   26    0  26  26",
        "  Total    30   13  35  26",
    ]


def test_the_last_screen_has_every_deal(club):
    ann = dealt(club, MIXED, hands=2)
    play_out(ann)
    card = ann.seen.partition("The score card:")[2].partition("Game over")[0]
    rows = [row.split()[-4:] for row in card.strip().splitlines()[1:]]
    assert [int(one) + int(two) for one, two in zip(*rows[:2], strict=True)] == [*map(int, rows[2])]
