"""Several people at one table: on their own connections, or watching."""

import pytest

from tests.text_users import play_out


@pytest.fixture
def ann(club):
    return club.person("name Ann", "host cribbage target=31")


@pytest.fixture
def bob(club, ann):
    return club.person("name Bob", f"join {ann.table}")


def test_the_host_is_told_what_a_friend_must_type(ann):
    assert f"sits down with: join {ann.table}" in ann.seen
    assert ann.prompt == "Waiting for players> "
    assert "The game has not begun" in ann.type("5h kd")


def test_a_guest_is_told_how_to_take_a_name_and_the_friend_then_sees_it(club, ann):
    guest = club.person(f"join {ann.table}")
    assert "To change that: name NAME" in guest.seen
    guest.type("name Bob")
    ann.move()
    assert ann.prompt == "Waiting for Bob> "


def test_the_game_starts_when_the_friend_sits_down(ann, bob):
    assert "Bob sits down." in ann.seen
    assert "Options: target=31" in bob.seen
    assert ann.prompt.startswith("Discard two")
    assert bob.prompt.startswith("Discard two")


def test_a_move_is_refused_while_a_person_is_to_move(ann, bob):
    ann.move()
    assert ann.prompt == "Waiting for Bob> "
    assert "It is not your turn." in ann.type("5h")
    assert ann.translator.idle


def test_talk_breaks_into_a_prompt_which_is_then_put_up_again(ann, bob):
    prompt = ann.prompt
    ann.read()
    assert "You say: good luck" in bob.type("say good luck")
    assert ann.read() == f"\nBob says: good luck\n{prompt}"


def test_talk_can_neither_drive_a_terminal_nor_pass_for_the_servers_own_line(ann, bob):
    bob.type(f"say \x1b[2J\a\u202e{'x' * 68} Game over")
    assert f"Bob says: {'x' * 68}\n    Game over\n" in ann.read()


def test_there_are_no_hints_against_a_person(ann, bob):
    assert "only for games against the house" in ann.type("auto")


def test_both_friends_type_again_and_meet_at_one_table(ann, bob):
    first = ann.table
    play_out(ann, bob)
    assert sorted("Game over: you win!" in person.seen for person in (ann, bob)) == [False, True]
    assert "begins when the others type again" in bob.type("again")
    assert "Bob wants another game of cribbage" in ann.read()
    assert "Your hand" in ann.type("again")
    assert ann.table == bob.table != first


def test_a_friend_is_told_of_going_and_coming_back(club, ann, bob):
    bob.hang_up()
    club.person(f"resume {bob.code}")
    assert ann.seen.index("Bob is away") < ann.seen.index("Bob is back")


def test_somebody_at_the_menu_is_called_back_once(ann, bob):
    ann.move()
    ann.type("leave")
    play_out(bob)
    assert ann.read().count(f"waits for your move. To go back to it: join {ann.table}") == 1
    bob.type("resign")
    assert f"Cribbage has ended: you win! To see how: watch {ann.table}" in ann.read()


def test_fill_gives_the_open_seats_to_the_house(club):
    ann = club.person("name Ann", "host hearts")
    bob = club.person("name Bob", f"join {ann.table}")
    assert "you, Bob, expert1 and expert2." in ann.type("fill expert")
    assert bob.prompt == "Pass three cards to expert1> "
    assert "No seat is open" in ann.type("fill")


@pytest.mark.parametrize(
    ("line", "cause"),
    [("fill target=61", "keeps the options"), ("fill tyro expert", "1 open seat")],
)
def test_fill_drops_nothing_that_was_asked_of_it(ann, line, cause):
    assert cause in ann.type(line)
    assert ann.prompt == "Waiting for players> "


def test_resigning_before_the_start_gives_up_the_seat(club):
    ann = club.person("host hearts")
    bob = club.person("name Bob", f"join {ann.table}", "resign")
    assert bob.prompt == "parlour> "
    assert "Bob gives up the seat." in ann.seen
    assert "has 3 open seats" in ann.type("look")


def test_the_house_takes_over_from_somebody_who_resigns_and_they_watch_on(club):
    ann = club.person("name Ann", "host hearts hands=1 expert expert")
    bob = club.person("name Bob", f"join {ann.table}")
    assert "You resign, and tyro takes the seat." in bob.type("resign")
    assert bob.prompt == "Waiting for Ann> "
    play_out(ann)
    assert "\nGame over" in bob.read()
    assert "begins when the others type again" in bob.type("again")


def test_a_clock_that_runs_out_closes_the_prompt(club):
    ann = club.person("name Ann", "host hearts clock=30 tyro tyro")
    bob = club.person("name Bob", f"join {ann.table}")
    assert ann.prompt.endswith(" [30 s]> ")
    bob.move()
    club.wait(31)
    assert "You run out of time.\r\nYou receive" in ann.seen
    assert "Ann runs out of time." in bob.seen


def test_a_move_that_the_clock_overtakes_is_told_so(club):
    ann = club.person("pairs clock=1 seed=a")
    club.asleep = True
    ann.type("auto")
    club.wait(2)
    club.asleep = False
    club.settle()
    assert "That move came too late." in ann.read()


def test_a_full_table_can_be_watched_but_shows_no_hand(club, ann, bob):
    carol = club.person()
    assert f"To see it: watch {ann.table}" in carol.type(f"join {ann.table}")
    assert "hand" not in carol.type(f"watch {ann.table}")
    assert carol.prompt == "Waiting for Ann and Bob> "
    assert "only watching" in carol.type("resign")


def test_a_watcher_who_leaves_is_sent_no_more(club, ann, bob):
    carol = club.person(f"watch {ann.table}", "leave")
    before = len(carol.guest.pushes)
    play_out(ann, bob)
    assert len(carol.guest.pushes) == before
