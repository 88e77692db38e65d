"""No command ignores a word that it is given, and moves are read as people write them."""

import pytest

from parlour_protocol.cards import cards_or_ranks
from parlour_protocol.text.commands import COMMANDS
from parlour_protocol.text.commands.help_pages import SYNONYMS

# What a command needs before the extra word. The rest of the line is the text of `say`, the
# password of `login`, and the place in the alphabet for `who`.
NEEDS = {
    "help": "play", "rules": "hearts", "play": "pairs", "host": "cribbage", "tables": "hearts",
    "stats": "reset hearts", "name": "Al", "set": "speed 5", "invite": "tyro", "resign": "Al",
    "seek": "hearts", "unseek": "hearts", "ignore": "Al", "unignore": "Al",
}  # fmt: skip
USE_THE_WHOLE_LINE = {"", "say", "tell", "login", "who"}


@pytest.mark.parametrize("table", ["cribbage", "host hearts"])
def test_every_command_refuses_a_word_too_many_and_does_nothing(club, table):
    al = club.person("name Al", "set bell on", "pairs", "resign", table)
    before, asked = (al.prompt, len(al.guest.pushes)), len(al.requests)
    for command in sorted({*COMMANDS, *SYNONYMS} - USE_THE_WHOLE_LINE):
        for line in (f"{command} nobody!", f"{command} {NEEDS.get(command, al.table)} nobody"):
            assert "\a" in al.type(line), line
    assert (al.prompt, len(al.guest.pushes)) == before
    assert not any(getattr(request, "reset", None) for request in al.requests[asked:])


@pytest.mark.parametrize(
    "line",
    [
        "hearts target=50 target=60",
        "hearts jack jack=off",
        "hearts seed=a seed=b",
        "set hearts clock=0",
        "host hearts open:Bea",
        "rules hearts wheel",
    ],
)
def test_an_argument_that_could_have_no_effect_is_refused(club, line):
    al = club.person("set bell on")
    assert "\a" in al.type(line)
    assert al.prompt == "parlour> "


def test_who_says_that_it_starts_after_a_name(club):
    assert "Here now, after 'Al' in the alphabet: Bea." in club.person("name Bea").type("who Al")


@pytest.mark.parametrize("name", ["Dan", "nobody"])
def test_nobody_resigns_by_naming_another(club, name):
    al = club.person("name Al", "host cribbage")
    club.person("name Dan", f"join {al.table}")
    assert "You can resign only for yourself." in al.type(f"resign {name}")
    assert not al.guest.got("result")
    assert "You resign." in al.type("resign al")


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("queen of spades", "QS"),
        ("the Queen of Spades", "QS"),
        ("♠Q", "QS"),
        ("♠\ufe0fQ♥10", "QS TH"),
        ("sq kh", "QS KH"),
        ("kh jh and qs", "KH JH QS"),
        ("10 of hearts & 5 c", "TH 5C"),
        ("ace and two", "A 2"),
    ],
)
def test_cards_are_read_as_people_write_them(typed, cards):
    assert cards_or_ranks(typed.split()) == cards.split()


@pytest.mark.parametrize("typed", ["spades", "queen of puddings", "hearts", "stats", "qs s"])
def test_other_words_are_not_cards(typed):
    assert cards_or_ranks(typed.split()) is None


def test_a_pass_can_be_spoken(club):
    al = club.person("hearts seed=transcript")
    assert "You receive" in al.type("queen of hearts, ♥K and as")


@pytest.mark.parametrize("guess", ["g n a1", "g na1", "knight on a1", "a1 is a knight"])
def test_a_guess_can_be_short_or_spoken(club, guess):
    assert "knight" in club.person("chess hidden").type(guess).partition(".")[0]


def test_what_is_not_a_move_gets_an_example(club):
    al = club.person("hearts seed=transcript")
    assert "To pass, type three: qs as kh." in al.type("the black lady")
