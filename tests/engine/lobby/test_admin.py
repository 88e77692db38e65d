"""The operator's commands."""

import pytest

from parlour_engine.games.cribbage import Cribbage
from tests.stores import all_rows

HOME, CAFE = "192.0.2.1", "2001:db8::7"


@pytest.fixture
def admin(parlour):
    def ask(command, subject=None, **fields):
        secret = parlour.lobby.admin_secret
        guest = parlour.connect()
        return guest.ask("admin", secret=secret, command=command, subject=subject, **fields)

    return ask


@pytest.fixture
def ann(parlour):
    return parlour.connect(HOME, name="Ann", password="a")


@pytest.fixture
def troll(parlour):
    return parlour.connect(CAFE, name="Troll", password="t")


def shared(ann, troll, game="cribbage", *others, **fields):
    table = troll.create(game, "me", "open", *others, **fields)
    ann.ok("join", table=table)
    return table


def test_nothing_works_without_the_secret_of_this_start(parlour, troll):
    old = parlour.lobby.admin_secret
    parlour.restart()
    for secret in "", "guess", old:
        refused = parlour.connect().refused("admin", secret=secret, command="players")
        assert refused == "bad_credentials"


def test_players_are_listed_in_pages_with_their_addresses_and_tables(parlour, admin, ann, troll):
    table = ann.create("pairs")
    for number in range(60):
        parlour.connect(name=f"bot{number:02}").hang_up()
    admin("mute", "troll")
    first = admin("players")
    rest = admin("players", after=first["players"][-1]["name"])
    assert (first["more"], rest["more"]) == (True, False)
    assert len({each["name"] for each in first["players"] + rest["players"]}) == 62
    here = admin("players", connected=True)["players"]
    assert [(p["name"], p["address"], p["tables"], p["sanctions"]) for p in here] == [
        ("Ann", HOME, [table], []),
        ("Troll", CAFE, [], ["mute"]),
    ]
    assert [each["name"] for each in admin("players", "BOT5")["players"]][::9] == ["bot50", "bot59"]


def test_a_reset_password_replaces_the_old_one_and_every_token(parlour, admin, ann):
    token = ann.ok("login")["token"]
    password = admin("reset_password", "ann")["text"].split()[-1]
    assert ann.got("bye") == [{"type": "bye", "reason": "removed"}]
    newcomer = parlour.connect()
    assert newcomer.refused("login", token=token) == "bad_credentials"
    assert newcomer.refused("login", name="Ann", password="a") == "bad_credentials"
    newcomer.ok("login", name="Ann", password=password)


def test_a_muted_player_plays_on_but_reaches_nobody_until_the_time_is_up(
    parlour, admin, ann, troll
):
    table, waiting = shared(ann, troll), troll.create("cribbage", "me", "open")
    assert admin("mute", "Troll", seconds=600)["text"] == "Troll is muted for 10 minutes."
    for type, fields in (
        ("say", {"table": table, "text": "hi"}),
        ("tell", {"player": "Ann", "text": "hi"}),
        ("invitation", {"player": "Ann", "table": waiting}),
    ):
        assert troll.ask(type, **fields)["message"] == "The operator has muted you for 10 minutes."
    troll.move()
    parlour.wait(600)
    troll.ok("say", table=table, text="sorry")
    assert [push["text"] for push in ann.got("say")] == ["sorry"]
    assert admin("sanctions")["sanctions"] == []


def test_a_ban_frees_the_players_seats_and_outlasts_a_restart(parlour, admin, ann, troll):
    token, playing = troll.ok("login")["token"], shared(ann, troll)
    waiting = shared(ann, troll, "gambler", "open")
    assert CAFE in admin("ban", "Troll")["text"]
    assert [(r["table"], r["winners"]) for r in ann.got("result")] == [(playing, [1])]
    assert ann.ok("view", table=waiting)["players"] == [None, "Ann", None]
    parlour.restart()
    for login in {"token": token}, {"name": "Troll", "password": "t"}:
        assert parlour.connect().ask("login", **login)["message"] == "The operator has banned you."
    admin("unban", "Troll")
    parlour.connect(token=token)


def test_a_ban_on_an_address_keeps_out_new_guests_from_its_whole_network(parlour, admin):
    guest = parlour.connect("2001:db8::", name="one")
    admin("ban", " 2001:DB8::99")
    assert guest.got("bye")
    assert parlour.connect("2001:db8::").refused("create", game="pairs") == "not_allowed"
    assert admin("sanctions")["sanctions"] == [
        {"kind": "ban", "subject": "2001:db8::", "until": None}
    ]
    parlour.connect(HOME).create("pairs")


def test_a_removed_players_name_is_nowhere_in_the_store(parlour, admin, ann, troll):
    finished = shared(ann, troll, rated=True)
    ann.ok("resign", table=finished)
    alone, deserted = troll.create("cribbage"), shared(ann, troll, "gambler", "tyro")
    troll.ok("ignore", player="Ann")
    troll.hang_up()
    ann.ok("standin", table=deserted)
    rating = ann.ok("leaderboard", game="cribbage")["players"][-1]["rating"]

    assert admin("remove", "troll")["text"] == "Troll is removed."
    for name, rows in all_rows(parlour.store).items():
        assert "troll" not in str(rows).lower(), name
    assert ann.ok("record", table=finished)["record"]["players"] == ["(removed)", "Ann"]
    assert ann.refused("view", table=alone) == "unknown_table"
    board = ann.ok("leaderboard", game="cribbage")["players"]
    assert [(each["name"], each["rating"]) for each in board] == [("Ann", rating)]
    parlour.connect(name="Troll", password="new")


def test_a_removal_that_fails_says_so_and_can_be_finished(parlour, admin, ann, troll, monkeypatch):
    shared(ann, troll)
    with monkeypatch.context() as patch:
        patch.setattr(Cribbage, "detail", lambda _: 1 / 0)
        assert admin("remove", "Troll")["code"] == "internal"
    assert admin("remove", "Troll")["text"] == "Troll is removed."
    assert len(ann.got("result")) == 1


def test_an_ended_table_counts_for_nobody(parlour, admin, ann, troll):
    table = shared(ann, troll, rated=True)
    admin("end", table=table.upper())
    assert ann.got("result")[0]["reason"] == "abandoned"
    assert ann.ok("leaderboard", game="cribbage")["players"] == []


def test_voided_results_leave_the_ratings_as_if_never_played(parlour, admin, ann, troll):
    def board():
        parlour.wait(0)
        return ann.ok("leaderboard", game="cribbage")["players"]

    ann.ok("resign", table=ann.create("cribbage", rated=True))
    before, tables = board(), [shared(ann, troll, rated=True) for _ in range(3)]
    for table in tables:
        ann.ok("resign", table=table)
    assert admin("void", table=tables[0])["text"].startswith("1 result voided.")
    assert admin("void", "Troll")["text"].startswith("2 results voided.")
    assert board() == before


@pytest.mark.parametrize(
    ("command", "fields", "cause"),
    [
        ("ban", {}, "`subject` is missing"),
        ("ban", {"subject": "nobody"}, "nobody called 'nobody'"),
        ("ban", {"subject": "expert"}, "expert is the house"),
        ("ban", {"subject": "127.0.0.1"}, "this machine"),
        ("unmute", {"subject": "Ann"}, "no mute on Ann"),
        ("end", {"table": "zzzz"}, "no table 'zzzz'"),
        ("void", {"table": "zzzz"}, "no result"),
    ],
)
def test_a_mistake_is_named(admin, ann, command, fields, cause):
    assert cause in admin(command, **fields)["message"]
