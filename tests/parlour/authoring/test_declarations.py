"""A mistake is reported when the class is made, or else at the move that shows it."""

import re
from textwrap import indent

import pytest

from parlour import DeclarationError, Refusal, option, secret
from parlour.authoring import definition_of
from parlour.failure import Failure
from parlour.game_files import load_game_file
from tests.authored_games import OneMove, example, new_table, seen
from tests.games import at_random, play_out


def game_with(body, base="OneMove"):
    names = {"OneMove": OneMove, "__name__": __name__}
    exec("from parlour import *", names)
    exec(f"class Mine({base}):\n name = 'mine'\n{indent(body, ' ')}", names)
    return names["Mine"]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("seats = 3, 2", "`seats` must be a number, or the least and the most"),
        ("version = '2'", "`version` must be a whole number"),
        ("bots = {'master': print}", "keys are beginner, tyro or expert"),
        ("public_moves = 3", "`public_moves` must be True, False, or"),
        ("pile = []", "`pile` needs a type, or capitals"),
        ("pile = hidden(dice=6)", "`pile` needs a type"),
        ("pile: list", "does not say what the list holds"),
        ("pile: object", "object cannot be sent as JSON"),
        ("pile: 'Later'", "a type must be defined above the class"),
        ("pile: list[int] | tuple[int, int]", "look alike in JSON"),
        ("pile: list[int] = ['a']", "the default of `pile` is wrong: 'a' is not of type int"),
        ("players: list[str]", "the name `players` is kept for Rules"),
        ("_peek: int = 0", "the name `_peek` is kept for Rules"),
        ("phase: int = 0", "`phase` must be a public str"),
        ("die: int = secret(dice=6)", "`die` has an entry for each seat, so it must be a list"),
        ("die: int = hidden()", "a bot cannot imagine `die`"),
        ("die: int = hidden(dice=6, one_of=[1])", "only one of"),
        ("die: int = hidden(dice=True)", "the number of sides"),
        ("die: int = hidden(dice=6, until='over')", "`until` must be a function"),
        ("die: int = hidden(one_of=[1, None])", "neither None nor"),
        ("die: int = hidden(pack=[[1]])", "must be strings, numbers, tuples"),
        ("size: int = option(3, help='')", "needs `least` and `most`"),
        ("kind: str = option('a', help='', choices=['b'])", "with its default among them"),
        ("kind: str = option('A', help='', choices=['A'])", "one word in lower case"),
        ("seed: bool = option(True, help='')", "an option cannot be called `seed`"),
        ("seats: int = 2", "`seats` is a setting, not a field, so it takes no type"),
        ("def __init__(self): ...", "`__init__` is never called: set the game up in `start`"),
        ("kind: str = option('\\a', help='', choices=['\\a'])", "one word in lower case"),
        ("def spell(self, action): ...", "`spell` must be a @classmethod"),
        ("def start(self):\n self.peek = 1", "line 4 sets `self.peek`, which is not a field"),
    ],
)
def test_a_mistake_in_a_declaration_is_found_when_the_class_is_made(body, message):
    with pytest.raises(DeclarationError, match=re.escape(message)):
        game_with(body)


def test_the_missing_methods_are_named():
    with pytest.raises(DeclarationError, match="`to_act`, `legal`, `scores` and `apply` must be"):
        game_with("seats = 2", base="Rules")


LOSES_A_CARD = """
stock: list[Card] = hidden(list(PACK), pack=PACK)
def apply(self, seat, action):
    self.stock.pop()
    self.moves += 1
"""


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("die: int", "`die` has no value"),
        ("die: list[int] = secret(dice=6)\ndef start(self): self.die[0] = 1", "has no value yet"),
        ("def start(self): setattr(self, 'peek', 1)", "`self.peek`, which is not a field"),
        ("at: tuple[int, int]\ndef start(self): self.at = [1, 2]", "declared as tuple[int, int]"),
        ("def start(self): self.moves = 2**60", "more than the 53 bits"),
        ("bid: list[int] = per_seat(0)\ndef start(self): self.bid = [0]", "one entry for each"),
        ("die: int = hidden(7, dice=6)", "`die` holds 7, which is not a roll"),
        ("top: Card = hidden('XX', pack=PACK)", "'XX' is in `top`, but not in the pack"),
        ("a: Card = hidden('QS', pack=PACK)\nb: Card = public('QS', pack=PACK)", "more often"),
        (LOSES_A_CARD, "The card 'KS' is no longer in any field"),
        ("def to_act(self): return 0", "`to_act` must give a list, not 0"),
        ("def to_act(self): return [2]", "`to_act` must give different seats"),
        ("def legal(self, seat): return []", "Seat 0 must act, but `legal` gives it no move"),
        ("def legal(self, seat): return [1]", "A move must be a line of text, not 1"),
        ("def legal(self, seat): return 'go'", "`legal` must give a list of moves, not 'go'"),
        ("def winners(self): return 0", "`winners` must give a list of seats, not 0"),
        ("def winners(self): return [2]", "`winners` must give different seats, not [2]"),
        ("def scores(self): pass", "`scores` must give a whole number for each seat, not None"),
        ("def scores(self): yield 1", "`scores` must give a whole number for each seat"),
        ("def scores(self): return [0.5, 0.5]", "a whole number for each seat"),
    ],
)
def test_state_that_breaks_its_declaration_is_found_in_play(body, message):
    rules = game_with(body)
    with pytest.raises(DeclarationError, match=re.escape(message)):
        play_out(new_table(rules), at_random(0))


def test_a_mistake_in_a_file_is_one_message_with_its_line(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("from parlour import *\nclass Mine(Rules):\n  x: int = option(1, help='')\n")
    with pytest.raises(Failure, match=r"mine.py, line 3: A number needs `least` and `most`"):
        load_game_file(path)


def test_a_subclass_that_changes_a_default_keeps_the_secret_and_the_option():
    class First(OneMove):
        name = "first"
        size: int = option(1, least=1, most=3, help="")
        die: list[int] = secret(1, dice=6)

    class Second(First):
        version, size, die = 2, 3, 5

    view = seen(new_table(Second), 0)
    assert (view["die"], view["options"]) == ([5, "?"], {"size": 3})
    assert definition_of(Second).rules.version == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cards": 18}, "`options.cards` must be from 1 to 17."),
        ({"card": 3}, "try cards or deals"),
        ({"cards": 13}, "The pack is too small for hands of 13"),
    ],
)
def test_options_are_checked(options, message):
    with pytest.raises(Refusal, match=re.escape(message)) as refusal:
        new_table(example("ohhell"), seats=4, **options)
    assert refusal.value.code == "bad_option"


def test_the_menu_and_the_options_come_from_the_class():
    info = definition_of(example("ohhell")).spec.info()
    assert (info.title, info.seats) == ("Oh Hell", (3, 7))
    assert info.summary == "Bid the exact number of tricks that you will take."
    assert (info.options["cards"].default, info.options["cards"].most) == (5, 17)
    assert max(map(len, info.rules.splitlines())) < 80
