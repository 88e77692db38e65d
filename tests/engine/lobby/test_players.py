import re

import pytest

from parlour_protocol.requests import Login
from tests.lobbies import Parlour
from tests.stores import sqlite_only


def test_a_login_with_no_fields_makes_a_guest_who_can_come_back(parlour):
    first = parlour.connect().ok("login")
    assert re.fullmatch(r"guest-\d+", first["name"])
    typed = f" {first['token'].upper().replace('-', ' ')} "
    assert parlour.connect().ok("login", token=typed)["name"] == first["name"]


@pytest.mark.parametrize("name", ["me", "OPEN", "Guest-1", "tyro", "ｅｘｐｅｒｔ"])  # noqa: RUF001
def test_reserved_names_are_taken(parlour, name):
    assert parlour.connect().refused("login", name=name) == "name_taken"
    assert parlour.connect().refused("login", name=name, password="x") == "name_taken"


@pytest.mark.parametrize("name", ["", "a b", "x" * 21, "a\x1b[2J", "=1+1", "a'--;"])
def test_a_name_has_only_letters_digits_and_dashes(parlour, name):
    assert parlour.connect().refused("login", name=name) == "bad_request"


def test_names_of_any_script_are_compared_in_any_case_and_form(parlour):
    parlour.connect(name="Straße_हिन्दी_é")
    assert parlour.connect().refused("login", name="STRASSE_हिन्दी_E\u0301") == "name_taken"


def test_a_name_is_held_by_a_connection_a_seat_or_a_password(parlour):
    parlour.connect(name="here")
    seated, locked = parlour.connect(name="seated"), parlour.connect(name="locked", password="x")
    seated.create("hearts")
    seated.hang_up()
    locked.hang_up()
    for name in ("here", "seated", "locked"):
        assert parlour.connect().refused("login", name=name) == "name_taken"


def test_taking_a_free_name_gives_nothing_of_its_last_holder(parlour):
    first = parlour.connect()
    token = first.ok("login", name="ann")["token"]
    first.ok("resign", table=first.create("hearts"))
    first.hang_up()
    second = parlour.connect(name="Ann")
    assert second.ok("stats")["stats"]["hearts"]["played"] == 0
    assert second.ok("tables", state="finished")["tables"] == []
    back = parlour.connect(token=token)
    assert back.ok("stats")["stats"]["hearts"]["played"] == 1


def test_a_guest_who_takes_a_name_keeps_the_seat_and_is_shown_by_it(parlour):
    guest = parlour.connect()
    table = guest.create("hearts")
    guest.ok("login", name="ann")
    parlour.restart()
    assert parlour.connect().ok("view", table=table)["players"][0] == "ann"


def test_a_login_resumes_seats_and_prompts_and_replaces_the_older_connection(parlour):
    old = parlour.connect(name="ann", password="x")
    old.create("hearts", "me", "me", "tyro", "tyro")
    new = parlour.connect(name="ANN", password="x")
    assert new.pushes == old.got("seated") + old.got("prompt")
    assert old.pushes[-1] == {"type": "bye", "reason": "replaced"}


def test_the_player_that_a_connection_was_before_keeps_its_seats(parlour):
    parlour.connect(name="ann", password="x").hang_up()
    guest = parlour.connect()
    table, token = guest.create("hearts"), guest.ok("login")["token"]
    guest.ok("login", name="ann", password="x")
    assert guest.refused("resign", table=table) == "not_seated"
    assert parlour.connect(token=token).got("seated")[0]["table"] == table


def test_the_table_hears_that_a_player_is_away_and_back(parlour):
    ann, bob = parlour.connect(), parlour.connect(name="bob", password="x")
    bob.ok("join", table=ann.create("cribbage", "me", "open"))
    bob.hang_up()
    parlour.connect(name="bob", password="x")
    assert [(push["kind"], push["seat"]) for push in ann.pushes[-2:]] == [("away", 1), ("back", 1)]


def test_setting_a_password_revokes_the_other_tokens(parlour):
    ann = parlour.connect()
    old = ann.ok("login", name="ann")["token"]
    new = ann.ok("login", name="ann", password="x")["token"]
    assert parlour.connect().refused("login", token=old) == "bad_credentials"
    assert parlour.connect().ok("login", token=new)["name"] == "ann"


def test_the_twenty_last_used_tokens_are_kept(parlour):
    ann = parlour.connect()
    tokens = [ann.ok("login")["token"] for _ in range(20)]
    ann.ok("login", token=tokens[0])
    ann.ok("login")
    assert ann.refused("login", token=tokens[1]) == "bad_credentials"
    assert [ann.refused("login", token=token) for token in (tokens[0], tokens[2])] == [None, None]


def test_ten_wrong_passwords_a_minute_lock_out_that_address_alone(parlour):
    parlour.connect(name="ann", password="right").hang_up()
    guesser = parlour.connect()
    codes = [guesser.refused("login", name="ann", password="wrong") for _ in range(11)]
    assert codes == ["bad_credentials"] * 10 + ["limit"]
    assert guesser.refused("login", name="ann", password="right") == "limit"
    for _ in range(11):
        parlour.connect("192.0.2.1", name="ann", password="right")
    parlour.wait(60)
    guesser.ok("login", name="ann", password="right")


def test_a_name_that_is_taken_while_a_password_is_hashed_is_not_taken_over(parlour):
    slow, lobby = parlour.connect(), parlour.lobby
    lobby.handle(slow.session, None, Login("ann", "mine"), parlour.now)
    parlour.connect(name="ann", password="theirs")
    while slow.session.job:
        parlour.deliver(lobby.finish_job(slow.session, slow.session.job.work, parlour.now))
    assert slow.messages[0].body.code == "bad_credentials"


@sqlite_only
def test_no_token_or_password_is_stored(parlour):
    token = parlour.connect().ok("login", name="ann", password="open-sesame")["token"]
    stored = b"".join(file.read_bytes() for file in parlour.folder.iterdir())
    assert b"ann" in stored
    for secret in (token, token.replace("-", ""), "open-sesame"):
        assert secret.encode() not in stored


def test_a_player_with_no_password_is_forgotten_after_a_year_away(parlour):
    guest, here = parlour.connect(), parlour.connect(name="here")
    table, token = guest.create("hearts"), guest.ok("login")["token"]
    guest.hang_up()
    parlour.connect(name="kept", password="x").hang_up()
    parlour.wait(364 * 86_400)
    assert here.ok("view", table=table)["waiting"]
    parlour.wait(2 * 86_400)
    assert here.ok("record", table=table)["record"]["result"]["reason"] == "abandoned"
    assert parlour.connect().refused("login", token=token) == "bad_credentials"
    assert [here.refused("stats", name=name) for name in ("here", "kept")] == [None, None]


def test_settings_are_merged_checked_and_kept(parlour):
    ann = parlour.connect(name="ann", password="x")
    ann.ok("settings", set={"speed": 0, "options": {"Hearts": {"moon": "SUBTRACT"}}})
    ann.ok("settings", set={"bell": True, "opponents": {"cribbage": [{"player": "expert"}]}})
    for bad, code in [
        ({"bell": False, "sped": 1}, "bad_request"),
        ({"bell": False, "options": {"hearts": {"target": 0}}}, "bad_option"),
        ({"opponents": {"cribbage": [{"player": "tyro"}] * 2}}, "bad_option"),
        ({"options": {"snap": {}}}, "unknown_game"),
    ]:
        assert ann.refused("settings", set=bad) == code
    parlour.restart()
    kept = parlour.connect(name="ann", password="x").ok("settings")["settings"]
    assert (kept["speed"], kept["bell"], kept["colour"]) == (0, True, False)
    assert kept["options"] == {"hearts": {"moon": "subtract"}}
    assert kept["opponents"] == {"cribbage": [{"player": "expert", "label": None}]}


def test_a_table_counts_once_for_a_player_unless_it_is_fixed(parlour):
    ann = parlour.connect(name="ann")
    ann.create("hearts", *["me"] * 4, options={"hands": 1})
    ann.create("hearts", options={"hands": 1}, seed="fixed")
    parlour.play_out(ann)
    stats = parlour.connect().ok("stats", name="Ann")["stats"]["hearts"]
    assert (stats["played"], stats["won"], stats["deals"]) == (1, 0, 1), "nobody beats themselves"


def test_only_its_owner_can_reset_statistics(parlour):
    ann = parlour.connect(name="ann")
    for game in ("hearts", "cribbage"):
        ann.ok("resign", table=ann.create(game))
    assert parlour.connect().refused("stats", name="ann", reset=True) == "not_allowed"
    stats = ann.ok("stats", reset="hearts")["stats"]
    assert (stats["hearts"]["played"], stats["cribbage"]["played"]) == (0, 1)
    assert ann.ok("stats", reset=True)["stats"]["cribbage"]["played"] == 0


def test_who_lists_the_connected_a_hundred_at_a_time(tmp_path):
    parlour, names = Parlour(tmp_path), [f"p{number:03}" for number in range(101)]
    guests = [parlour.connect(name=name) for name in reversed(names)]
    first = guests[0].ok("who")
    rest = guests[0].ok("who", after=first["players"][-1]["name"])
    assert [player["name"] for player in first["players"] + rest["players"]] == names
    assert (first["more"], rest["more"]) == (True, False)
