import pytest

from parlour_engine.config import HOUR
from parlour_protocol.names import HOUSE
from tests.games import at_random
from tests.ladders import Ladder


@pytest.fixture
def ladder(tmp_path):
    return Ladder(tmp_path)


def test_a_lone_bot_plays_the_house_and_is_told_where_it_stands(ladder):
    ladder.open_house()
    bot = ladder.bot("Ann", version="v1")
    ladder.lose(bot, 30)
    board = ladder.board()
    assert list(board)[-1] == "Ann v1"
    assert [board["tyro"][key] for key in ("low", "rating", "high")] == [1500] * 3
    assert board["Ann v1"]["high"] < 1500
    assert sum(board[level]["games"] for level in HOUSE) == board["Ann v1"]["games"] == 30
    ladder.fit()
    [standing] = bot.got("standing")
    assert (standing["own"], standing["lines"]) == (board["Ann v1"], 4)
    assert standing["others"] == list(board.values())[:3]


def test_only_bots_that_are_on_the_ladder_now_are_seated(ladder):
    ladder.open_house()
    ladder.connect(name="plain").ok("offer", games=["cribbage"])
    ladder.bot("gone").hang_up()
    ladder.bot("withdrawn").ok("offer", games=["cribbage"])
    assert ladder.start() == []


def test_without_the_house_bots_play_when_there_are_enough_and_average_1500(ladder):
    bots = [ladder.bot(name, "hearts") for name in "abc"]
    assert ladder.start() == []
    ladder.bot("d", "hearts")
    ladder.lose(bots[0])
    board = ladder.board("hearts")
    assert sum(line["rating"] for line in board.values()) == pytest.approx(6000, abs=2)
    assert board["a"]["place"] == 4


def test_a_game_is_unlisted_has_no_hints_and_goes_last_with_the_house(ladder):
    ladder.open_house()
    bot = ladder.bot("Ann", "hearts")
    [table] = ladder.start()
    assert sorted(table.players) == sorted(["Ann", *HOUSE])
    assert ladder.connect().ok("tables")["tables"] == []
    assert bot.refused("hint", table=table.id, turn=bot.prompts[0].turn) == "not_allowed"
    assert bot.refused("standin", table=table.id) == "not_allowed"
    expert = ladder.house["expert"]
    assert [(push["seated"], push["share"]) for push in expert.got("attendance")] == [(False, [])]
    assert expert.got("seated")[0]["ladder"] is bot.got("seated")[0]["ladder"] is True


def test_a_finished_table_does_not_open_the_deal_that_its_twin_is_playing(ladder):
    ann, bob = ladder.bot("Ann", "pairs"), ladder.bot("Bob", "pairs")
    ladder.start()
    ann.ok("resign", table=(table := ann.prompts[0].table))
    for type in ("record", "replay", "review", "retry"):
        assert "playing the same deal" in ann.ask(type, table=table, index=0)["message"]
    ladder.play_out(bob)
    ann.ok("record", table=table)


def test_a_bot_cannot_find_the_table_that_has_its_deal(ladder):
    ladder.open_house()
    bot = ladder.bot("Ann", "chessguess")
    own, twin = sorted(ladder.start(), key=lambda table: not table.people)
    bot.ok("tables")
    bot.ok("view", table=own.id)
    assert twin.id[:8] not in repr(bot.messages)


def test_a_dead_bot_gets_one_game_which_it_loses_on_time_while_the_others_play_on(ladder):
    dead, ann = ladder.bot("dead"), ladder.bot("Ann")
    ladder.start()
    ladder.play_out(ann)
    bob = ladder.bot("Bob")
    for _ in range(3):
        ladder.lose(bob)
    while not dead.got("result"):
        ladder.wait(10)
        ann.prompts = [prompt for prompt in ann.prompts if prompt.table in ladder.lobby.tables.live]
        ladder.play_out(ann)
    assert ladder.games() == {"Ann": 4, "dead": 1, "Bob": 3}
    assert ladder.board()["Ann"]["place"] == 1


@pytest.mark.parametrize(("most", "tables"), [(100, 4), (2, 2), (0, 1)])
def test_a_bot_sits_at_only_a_few_tables_at_once(ladder, most, tables):
    ann = ladder.bot("Ann", most=most)
    for number in range(6):
        ladder.bot(f"slow{number}")
        ladder.start()
        ladder.play_out(ann)
    assert len(ann.got("seated")) == tables


def test_a_game_at_which_the_house_never_moves_is_abandoned(ladder):
    ladder.open_house()
    bot = ladder.bot("Ann", most=1)
    ladder.start()
    bot.move()
    ladder.start()
    ladder.wait(311)
    assert ladder.start()
    assert bot.got("result")[0]["reason"] == "abandoned"
    assert ladder.board() == {}


def test_a_game_that_goes_on_for_ever_is_abandoned(ladder, monkeypatch):
    monkeypatch.setattr("parlour_engine.lobby.ladder.matchmaker._MOST_TURNS", 2)
    ann, bob = ladder.bot("Ann"), ladder.bot("Bob")
    for _ in range(2):
        ladder.start()
        assert not ann.got("result")
    ann.move(), bob.move()
    ladder.start()
    assert ann.got("result")[0]["reason"] == "abandoned"


@pytest.mark.parametrize(("game", "best"), [("pairs", max), ("chessguess", min)])
def test_in_a_game_for_one_two_bots_get_the_same_deal_and_are_compared(ladder, game, best):
    bots = {name: ladder.bot(name, game) for name in ("Ann", "Bob")}
    first, second = ladder.start()
    assert (first.config.seed, first.fixed) == (second.config.seed, False)
    ladder.play_out(bots["Ann"], decide=at_random(1))
    assert ladder.board(game) == {}
    ladder.play_out(bots["Bob"], decide=at_random(2))
    scores = {name: bot.got("result")[0]["scores"][0] for name, bot in bots.items()}
    board = ladder.board(game)
    top = max(line["rating"] for line in board.values())
    assert {name: line["rating"] == top for name, line in board.items()} == {
        name: score == best(scores.values()) for name, score in scores.items()
    }
    ladder.store.void(ladder.store.results.of_table(first.id))
    assert ladder.board(game) == {}


def test_a_new_version_starts_afresh_and_an_old_one_can_go_on(ladder):
    ladder.bot("Bob")
    ann = ladder.bot("Ann", version="1")
    for version, games in ("1", 3), ("2", 2), ("1", 1):
        ann.ok("offer", games=["cribbage"], ladder=True, version=version)
        ladder.lose(ann, games)
    assert ladder.games() == {"Bob": 6, "Ann 1": 4, "Ann 2": 2}
    assert [line["version"] for line in ann.got("standing")[-1]["others"]] == ["2"]


def test_a_bots_oldest_version_makes_way(tmp_path):
    ladder = Ladder(tmp_path, ladder_versions_per_bot=2)
    ladder.bot("Bob")
    ann = ladder.connect(name="Ann")
    for version in "1", "2", "1", "3":
        ladder.wait(1)
        ann.ok("offer", games=["cribbage"], ladder=True, version=version)
        ladder.lose(ann)
    assert ladder.games() == {"Bob": 3, "Ann 1": 2, "Ann 3": 1}


def test_on_a_full_ladder_the_absent_bot_with_the_fewest_games_makes_way(tmp_path):
    ladder = Ladder(tmp_path, ladder_versions=3)
    ladder.bot("Ann")
    for name, games in ("Bob", 2), ("Cy", 1):
        bot = ladder.bot(name)
        ladder.lose(bot, games)
        bot.hang_up()
    ladder.bot("Di")
    assert ladder.games() == {"Ann": 2, "Bob": 2}
    ladder.bot("Ed")
    assert ladder.connect(name="Flo").refused("offer", games=["cribbage"], ladder=True) == "limit"


def test_an_address_has_only_so_many_bots_and_new_versions(tmp_path):
    ladder = Ladder(tmp_path, ladder_bots_per_address=1, new_ladder_versions_per_hour=2)
    offer = {"games": ["cribbage"], "ladder": True}
    ann = ladder.bot("Ann", address="203.0.113.9", version="1")
    assert ladder.connect("203.0.113.9", name="Bob").refused("offer", **offer) == "limit"
    codes = [ann.refused("offer", **offer, version=version) for version in "231"]
    assert codes == [None, "limit", None]
    ladder.wait(HOUR)
    ann.ok("offer", **offer, version="3")


@pytest.mark.parametrize(
    ("limits", "login", "offer", "cause"),
    [
        ({}, {}, {}, "needs a name"),
        ({}, {"name": "Ann"}, {"clock": 11}, "clock is 10 s"),
        ({}, {"name": "Ann"}, {"version": "x" * 21}, "`version`"),
        ({"ladder_games_per_second": 0}, {"name": "Ann"}, {}, "turned off"),
    ],
)
def test_an_offer_that_the_ladder_cannot_take_is_refused(tmp_path, limits, login, offer, cause):
    bot = Ladder(tmp_path, **limits).connect(**login)
    assert cause in bot.ask("offer", games=["cribbage"], ladder=True, **offer)["message"]
    assert bot.session.offer is None


def test_a_crash_loses_no_finished_game_and_counts_no_unfinished_one(ladder):
    ladder.bot("Bob")
    ladder.lose(ladder.bot("Ann"), 2)
    [unfinished] = ladder.start()
    ladder.restart()
    assert ladder.store.tables.details(unfinished.id).outcome.reason == "abandoned"
    assert ladder.games() == {"Bob": 2, "Ann": 2}


def test_old_games_leave_the_disk_and_still_count(ladder):
    def rows():
        tables = "tables", "members", "finished", "chapters", "results", "placings"
        return [ladder.store._database.value(f"SELECT count(*) FROM {name}") for name in tables]

    bob, ann = ladder.bot("Bob"), ladder.bot("Ann")
    ann.ok("resign", table=ann.create("cribbage", "me", "Bob"))
    ladder.wait(60)
    before = rows()
    ladder.lose(ann, 3)
    ladder.wait(5 * HOUR)
    assert len(bob.ok("tables", state="finished")["tables"]) == 4
    ladder.wait(HOUR)
    assert rows() == before
    assert ladder.games() == {"Bob": 3, "Ann": 3}


def test_voiding_a_bots_results_reaches_those_that_have_left_the_disk(ladder):
    ladder.bot("Bob")
    ladder.lose(ladder.bot("Ann"))
    ladder.wait(7 * HOUR)
    assert ladder.games() == {"Bob": 1, "Ann": 1}
    ladder.connect().ok("admin", secret=ladder.lobby.admin_secret, command="void", subject="Ann")
    assert ladder.board() == {}


def test_a_void_result_and_a_deleted_player_leave_the_ladder(ladder):
    ladder.bot("Bob")
    ann = ladder.bot("Ann")
    ladder.lose(ann)
    before = ladder.board()
    ladder.lose(ann)
    assert ladder.board() != before
    ladder.store.void(ladder.store.results.of_table(ann.got("result")[-1]["table"]))
    assert ladder.board() == before
    ladder.store.delete_player(ann.session.player_id)
    assert ladder.board() == {}
