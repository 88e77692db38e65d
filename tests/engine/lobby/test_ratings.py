"""Rated tables, and what they do to ratings, leaderboards and records."""

import pytest
from attrs import evolve

from parlour_engine.config import DAY
from parlour_engine.rating_model import NEWCOMER, rate
from parlour_engine.store.ladder import Fitted
from tests.countdown import write_game
from tests.games import registry_with
from tests.lobbies import Parlour


@pytest.fixture
def ann(parlour):
    return parlour.connect(name="ann", password="x")


@pytest.fixture
def bob(parlour):
    return parlour.connect(name="bob", password="x")


def sit(game, first, *others, house=(), **fields):
    table = first.create(game, "me", *["open"] * len(others), *house, rated=True, **fields)
    for other in others:
        other.ok("join", table=table)
    return table


def beat(winner, loser):
    loser.ok("resign", table=(table := sit("cribbage", winner, loser)))
    return table


def changes(guest):
    """By how much the last result moved each seat's rating."""
    ratings = guest.got("result")[-1]["ratings"]
    return [each and each["after"] - each["before"] for each in ratings]


def board(guest, game="cribbage", **fields):
    return guest.ok("leaderboard", game=game, **fields)["players"]


def test_a_rated_result_moves_both_ratings_and_tells_the_players(parlour, ann, bob):
    table = beat(ann, bob)
    gain, loss = changes(bob)
    assert gain == -loss > 0
    assert ann.got("seated")[0]["rated"]
    parlour.restart()
    watcher = parlour.connect()
    watcher.ok("watch", table=table)
    assert changes(watcher) == [gain, loss]
    first, second = board(watcher)
    assert (first["name"], first["rating"], second["name"]) == ("ann", 1200 + gain, "bob")
    assert first["low"] < first["rating"] < first["high"]
    stats = watcher.ok("stats", name="bob")
    assert stats["ratings"]["cribbage"]["course"] == [1200, 1200 + loss]
    assert stats["opponents"] == {"cribbage": [{"name": "ann", "won": 0, "drawn": 0, "lost": 1}]}


def test_a_table_is_unrated_unless_it_asks_to_be(parlour, ann):
    table = ann.create("cribbage")
    ann.ask("hint", table=table, turn=ann.prompts[0].turn)
    assert parlour.house["expert"].got("consult")
    ann.ok("resign", table=table)
    assert "ratings" not in ann.got("result")[0]
    assert board(ann) == []
    assert ann.ok("stats")["opponents"]["cribbage"][0]["lost"] == 1


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"game": "pairs"}, "needs an opponent"),
        ({"seed": "known"}, "secret seed"),
        ({"setup": {}}, "secret seed"),
        ({"options": {"target": 61}}, "`target` cannot be changed"),
        ({"seats": ["me", "me"]}, "several seats"),
        ({"seats": ["tyro", "expert"]}, "besides the house"),
        ({"seats": ["me", "robot"]}, "robot has none"),
    ],
)
def test_a_table_that_cannot_be_rated_is_refused_with_the_reason(parlour, ann, fields, reason):
    parlour.connect(name="robot").ok("offer", games=["cribbage"])
    reply = ann.ask("create", **{"game": "cribbage", "rated": True} | fields)
    assert reply["code"] == "not_allowed"
    assert reason in reply["message"]


def test_nobody_gets_round_the_conditions_by_sitting_down_later(parlour, ann):
    table = ann.create("cribbage", "me", "open", rated=True, options={"target": 121})
    robot = parlour.connect(name="robot")
    robot.ok("offer", games=["cribbage"])
    assert ann.ok("tables")["tables"][0]["rated"]
    assert ann.refused("join", table=table) == "not_allowed"
    assert ann.refused("invite", table=table, player="robot") == "not_allowed"
    assert robot.ask("join", table=table)["message"].endswith("and you have none.")
    assert parlour.connect().refused("create", game="cribbage", rated=True) == "not_allowed"


def test_a_rated_game_and_its_rematch_have_no_hints_and_cannot_be_abandoned(ann):
    table = ann.create("cribbage", rated=True)
    for _ in range(2):
        assert ann.refused("hint", table=table, turn=ann.prompts[-1].turn) == "not_allowed"
        assert ann.refused("abandon", table=table) == "not_allowed"
        ann.ok("resign", table=table)
        assert changes(ann)[0] < 0
        table = ann.ok("again", table=table)["table"]
    assert ann.ok("stats", reset=True)["ratings"]["cribbage"]["games"] == 2


def test_running_out_of_time_is_a_loss(parlour, ann):
    ann.create("cribbage", rated=True, clock=5)
    while not ann.got("result"):
        parlour.play_out()
        parlour.wait(5)
    assert changes(ann)[0] < 0


@pytest.mark.parametrize("against_the_house", [True, False])
def test_a_rated_game_that_is_left_is_lost_by_the_one_who_is_to_move(
    parlour, ann, bob, against_the_house
):
    table = ann.create("cribbage", rated=True) if against_the_house else sit("cribbage", ann, bob)
    parlour.play_out(bob)
    parlour.restart()
    for _ in range(3):
        parlour.wait(DAY - 60)
    assert board(parlour.connect()) == []
    parlour.wait(31 * DAY)
    assert parlour.store.tables.details(table).outcome.resigned == (0,)
    assert board(parlour.connect())[-1]["name"] == "ann"


def test_a_rated_game_that_waits_for_the_house_is_not_lost(parlour, ann):
    table = ann.create("cribbage", rated=True)
    ann.move()
    for _ in range(3):
        parlour.wait(31 * DAY)
    assert parlour.store.tables.details(table).state == "playing"


def test_a_game_with_a_stand_in_has_a_result_but_is_in_no_rating_or_record(parlour, ann, bob):
    table = sit("cribbage", ann, bob)
    bob.hang_up()
    parlour.wait(119)
    assert "has 1 more second to return" in ann.ask("standin", table=table)["message"]
    parlour.wait(1)
    ann.ok("standin", table=table)
    ann.ok("resign", table=table)
    assert parlour.store.results.of_table(table).had_stand_in
    assert not ann.ok("stats").keys() & {"ratings", "opponents"}


def test_a_player_can_keep_only_so_many_rated_games_waiting(tmp_path):
    parlour = Parlour(tmp_path, rated_tables_per_player=1)
    ann, bob = (parlour.connect(name=name, password="x") for name in ("ann", "bob"))
    _, bobs = (each.create("cribbage", "me", "open", rated=True) for each in (ann, bob))
    assert ann.refused("create", game="cribbage", seats=["me", "open"], rated=True) == "limit"
    assert ann.refused("join", table=bobs) == "limit"
    ann.create("cribbage", "me", "open")


def test_those_who_resign_come_last_and_the_first_of_them_last_of_all(parlour, ann, bob):
    table = sit("hearts", ann, bob, house=["tyro", "expert"])
    ann.ok("resign", table=table)
    bob.ok("resign", table=table)
    placings = parlour.store.results.of_table(table).placings
    assert [each.rank for each in placings] == [4, 3, 1, 1]
    assert placings[0].player == ann.session.player_id
    assert changes(ann)[0] < min(0, changes(ann)[1])


def test_resigning_while_the_others_are_level_costs_as_much_as_finishing_last(parlour, ann):
    table = ann.create("hearts", "me", "beginner", "tyro", "expert", rated=True)
    ann.ok("resign", table=table)
    result, id = parlour.store.results.of_table(table), ann.session.player_id
    in_order = [p._replace(rank=4 - n, resigned=False) for n, p in enumerate(result.placings)]
    last = rate(evolve(result, placings=in_order, played_out=True), {id: NEWCOMER})[id]
    assert changes(ann)[0] == round(last.mu - NEWCOMER.mu)


def test_a_resignation_that_cuts_a_game_short_rates_the_others_only_against_it(parlour, ann, bob):
    beat(ann, bob)
    against_one = changes(ann)[0]
    table = sit("hearts", ann, bob, house=["expert", "expert"])
    parlour.house["tyro"].hang_up()
    bob.ok("resign", table=table)
    assert changes(ann)[0] == against_one


@pytest.mark.parametrize(
    ("game", "options", "sign"), [("hearts", {"hands": 1}, 1), ("gambler", {"goal": 400}, -1)]
)
def test_ranks_follow_the_way_that_the_scores_run(parlour, ann, game, options, sign):
    table = ann.create(game, "me", "tyro", "tyro", "expert", options=options, seed="ranks")
    parlour.play_out(ann, decide=lambda prompt: prompt.legal[-1])
    scores = ann.got("result")[0]["scores"]
    result = parlour.store.results.of_table(table)
    assert len(set(scores)) > 2
    assert [each.rank for each in result.placings] == [
        1 + sum(sign * other < sign * own for other in scores) for own in scores
    ]
    assert result.ended == parlour.now
    assert "opponents" not in ann.ok("stats"), "a fixed table is in nobody's record"


@pytest.mark.parametrize("drawn", [False, True])
def test_an_added_game_is_rated_too(parlour, tmp_path, drawn):
    edits = [("int(self.left < 1 and seat != self.turn)", "0")] * drawn
    parlour.registry = registry_with(write_game(tmp_path / "game.py", *edits))
    parlour.restart()
    ann, bob = (parlour.connect(name=name, password="x") for name in ("ann", "bob"))
    sit("countdown", ann, bob)
    parlour.play_out(ann, bob)
    [record] = ann.ok("stats")["opponents"]["countdown"]
    assert (record["won"], record["drawn"], changes(ann)[0] > 0) == (not drawn, drawn, not drawn)


def test_a_leaderboard_is_paged_and_shows_the_sender_their_place(parlour, ann):
    others = [parlour.connect(name=f"p{number}", password="x") for number in range(5)]
    for other in others * 2:
        beat(ann, other)
    whole = board(ann)
    assert [line["place"] for line in whole] == [1, 2, 3, 4, 5, 6]
    assert [line["rating"] for line in whole] == sorted(line["rating"] for line in whole)[::-1]
    assert [line["provisional"] for line in whole] == [False] + [True] * 5
    pages = [others[0].ok("leaderboard", game="Cribbage", start=n, count=3) for n in (0, 3, 6)]
    assert [line for page in pages for line in page["players"]] == whole
    assert [page["more"] for page in pages] == [True, False, False]
    assert pages[0]["own"] == whole[-1]
    assert pages[0]["house"]["tyro"] == 1500


def test_the_ladder_is_its_last_stored_fit(parlour, ann):
    id, save = ann.session.player_id, parlour.store.ladder.save_fit
    save("hearts", [Fitted(id, "gone", 1, 0, 2, 3)])
    save("hearts", [Fitted(2, "", 1500, 1500, 1500, 40), Fitted(id, "v2", 1600.4, 1550, 1650, 9)])
    bot, tyro = board(ann, "hearts", bots=True)
    assert (bot["name"], bot["version"], bot["rating"], bot["provisional"]) == (
        "ann",
        "v2",
        1600,
        True,
    )
    assert (tyro["name"], tyro.get("version")) == ("tyro", None)
    assert board(ann, "hearts") == board(ann, "pairs") == []


def test_leaderboards_have_a_limit_on_their_rate(tmp_path):
    guest = Parlour(tmp_path, leaderboards_per_ten_seconds=1).connect("192.0.2.1")
    assert guest.refused("leaderboard", game="bridge") == "unknown_game"
    assert [guest.refused("leaderboard", game="hearts") for _ in range(2)] == [None, "limit"]
