"""Starting games, finding tables, and the help."""

import pytest

from parlour_protocol.requests import Create
from parlour_protocol.text.commands import COMMANDS
from parlour_protocol.text.commands.help_pages import HELP_PAGES
from parlour_protocol.text.table_state import told_apart
from tests.text_users import play_out


@pytest.mark.parametrize(
    ("line", "players"),
    [
        ("hearts", ["Ann", "tyro", "tyro", "tyro"]),
        ("play hearts Expert", ["Ann", "expert", "expert", "expert"]),
        ("hearts expert:Alice beginner", ["Ann", "Alice", "beginner", "tyro"]),
        ("hearts me me:Bob", ["Ann", "Player 2", "Bob", "tyro"]),
        ("crib me", ["Ann", "Player 2"]),
        ("cribbage me:Bob me:Carol", ["Bob", "Carol"]),
        ("gambler me:Bob", ["Ann", "Bob", "tyro"]),
        ("gambler me:Bob expert", ["Ann", "Bob", "expert"]),
        ("chess guess", ["Ann"]),
        ("host hearts", ["Ann", None, None, None]),
        ("host hearts expert tyro", ["Ann", "expert", "tyro", None]),
        ("host gambler", ["Ann", None, "tyro"]),
        ("host gambler open open open", ["Ann", None, None, None, "tyro"]),
    ],
)
def test_the_players_named_take_the_other_seats(club, line, players):
    assert club.person("name Ann", line).players == players


def test_options_a_seed_and_a_clock_reach_the_table(club):
    ann = club.person(
        "host hearts Target=50 jack subtract break_hearts=off seed=Ab clock=2.5 private"
    )
    [create] = [request for request in ann.requests if isinstance(request, Create)]
    assert create.options == {"target": 50, "jack": True, "moon": "subtract", "break_hearts": False}
    assert (create.seed, create.clock, create.private) == ("Ab", 2.5, True)


def test_a_number_can_be_typed_as_the_screen_writes_it(club):
    assert "Options: start=50 goal=1500" in club.person().type("gambler goal=$1,500 start=$50")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play", "Say which game"),
        ("play harts", "Did you mean hearts?"),
        ("haerts", "Did you mean hearts?"),
        ("hlep", "Did you mean help?"),
        ("help qiut", "Did you mean help quit?"),
        ("hearts taget=5", "'taget' is not a known option"),
        ("hearts target=0", "'target' must be from 1 to 1,000"),
        ("hearts target=high", "'target' must be a whole number."),
        (f"hearts target={'9' * 30}", "'target' must be a whole number."),
        ("hearts jack=perhaps", "'jack' must be on or off."),
        ("hearts clock=soon", "as in clock=30"),
        ("hearts clock=999999999999", "'clock' must be from 0"),
        (f"hearts seed={'x' * 65}", "at most 64 characters"),
        ("hearts exprt", "'exprt' offers to play hearts. The house plays as beginner"),
        (f"hearts tyro:{'x' * 21}", "a label has 1 to 20"),
        ("cribbage tyro tyro", "2 seats, not 3"),
        ("pairs expert", "a game for one, with no opponent"),
        ("chess hiden", "no option called\n'hiden'"),
        ("host pairs", "a game for one"),
        ("join", "Say which table"),
        ("watch zzzz", "There is no table 'zzzz'"),
        ("hint", "You are not at a table"),
        ("again", "You have not finished a game"),
        ("stats nobody", "There is no player 'nobody'"),
    ],
)
def test_a_mistake_is_told_its_cause_and_starts_nothing(club, line, cause):
    ann = club.person()
    assert cause in ann.type(line)
    assert (ann.prompt, ann.guest.got("seated")) == ("parlour> ", [])


def test_every_command_has_a_page_and_a_place_in_the_overview(club):
    ann = club.person()
    overview = ann.type("help")
    assert HELP_PAGES.keys() == COMMANDS.keys()
    for command, page in HELP_PAGES.items():
        assert command in overview
        assert page.usage in ann.type(f"help {command}")


def test_at_a_table_help_and_rules_are_about_its_game(club):
    ann = club.person("gambler")
    assert "Type s to spin" in ann.type("help")
    assert "goal=1000" in ann.type("rules")
    assert ann.type("rules horse race") == ann.type("rules gambler Horse  Race")


def test_hint_says_and_auto_does(club):
    ann = club.person("hearts seed=a")
    turn = ann.turn
    assert "So says tyro." in ann.type("hint")
    assert ann.turn is turn
    assert "You receive" in ann.type("auto")


def test_auto_asks_a_busy_expert_once_more(club):
    ann = club.person("hearts seed=a")
    club.asleep = True
    ann.type("auto")
    club.wait(11)
    club.asleep = False
    club.settle()
    assert "You receive" in ann.read()


def test_a_single_letter_gets_no_suggestion(club):
    assert "Type help" in club.person("pairs").type("z")


def test_leave_keeps_the_seat_and_join_returns_to_it(club):
    ann = club.person("hearts", "auto")
    table = ann.type("look")
    assert f"join {ann.table}  hearts  with tyro1, tyro2 and tyro3; your move" in ann.type("leave")
    assert ann.type(f"join {ann.table.upper()}") == table


def test_a_move_after_the_end_starts_no_game_from_the_menu(club):
    ann = club.person("cribbage", "resign")
    assert "The game is over" in ann.type("5")
    assert "Chess guess at table" in ann.type("", "5")


def test_again_repeats_the_options_and_the_opponents(club):
    ann = club.person("hearts hands=1 expert:Alice")
    first = ann.table
    assert "not over" in ann.type("again")
    play_out(ann)
    assert "Options: hands=1" in ann.type("again")
    assert (ann.players[1], ann.table != first) == ("Alice", True)


def test_tables_lists_those_with_an_open_seat_first(club):
    host, player = club.person("host cribbage"), club.person("hearts")
    hidden = club.person("host hearts private")
    listing = club.person().type("tables")
    assert listing.index(host.table) < listing.index(player.table)
    assert hidden.table not in listing
    assert host.table not in player.type("tables mine") + player.type("tables hearts")


def test_who_lists_people_apart_from_bots(club):
    text = club.person("name Ann").type("who")
    assert "Here now: Ann.\nReady to be named as opponents: beginner, expert, tyro." in text


def test_statistics_can_be_read_by_others_and_reset_by_their_owner(club):
    ann = club.person("name Ann", "pairs", "resign", "cribbage", "resign", "stats reset pairs")
    seen = club.person().type("stats ann")
    assert "Cribbage: 1 game played" in seen
    assert "Pairs: 0 games played" in seen
    assert "1 game" not in ann.type("stats reset", "stats")


@pytest.mark.parametrize(
    ("players", "names"),
    [
        (["Ann", "tyro", "expert"], ["Ann", "tyro", "expert"]),
        (["tyro", "Tyro", "tyro1"], ["tyro2", "Tyro3", "tyro1"]),
        (["guest-12", "guest-12", None], ["guest-12#1", "guest-12#2", "(open)"]),
        (["You"], ["You1"]),
    ],
)
def test_no_two_seats_have_the_same_name(players, names):
    assert told_apart(players) == names
