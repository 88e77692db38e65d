"""`review` and `history`, mostly with an `expert` whose prices can be worked out by hand."""

import pytest

from parlour_bots.review import appraise
from parlour_protocol.codec import plain
from tests.appraisers import appraise_all, appraise_one, by_place, reviewed
from tests.games import REGISTRY
from tests.lobbies import Parlour


def last(prompt):
    return prompt.legal[-1]


def finished(guest, game="cribbage", *seats, **fields):
    table = guest.create(game, *seats, options={"hands": 1}, **fields)
    guest.parlour.play_out(guest, decide=last)
    return table


def replies(guest):
    return [plain(each.body) for each in guest.messages if hasattr(each, "body")]


@pytest.fixture
def ann(parlour):
    return parlour.connect(name="ann", password="x")


def test_a_review_prices_every_choice_at_its_place_in_the_log_and_no_forced_move(parlour, ann):
    table = finished(ann, "hearts")
    log, review = ann.ok("record", table=table)["record"]["log"], reviewed(ann, table)
    prompts = [m for guest in (ann, parlour.house["tyro"]) for m in guest.got("prompt")]
    choices = sorted(len(each["legal"]) - 1 for each in prompts if len(each["legal"]) > 1)
    assert sorted(each["cost"] for each in review["decisions"]) == choices
    assert len(choices) < len(log)
    for each in review["decisions"]:
        assert log[each["index"]] == {
            "cause": "act",
            "seat": each["seat"],
            "action": each["action"],
        }


def test_the_house_is_asked_only_what_each_seat_was_shown(parlour, ann):
    table = finished(ann)
    reviewed(ann, table)
    shown = [m for guest in (ann, parlour.house["tyro"]) for m in guest.got("prompt")]
    asked = [
        push["prompt"] | {"type": "prompt"} for push in parlour.house["expert"].got("appraise")
    ]
    assert asked
    assert [prompt for prompt in asked if prompt not in shown] == []


def test_a_brief_review_of_one_seat_has_its_ten_costliest_mistakes_with_their_views(ann):
    table = ann.create("hearts", options={"hands": 3}, seed="brief")
    ann.parlour.play_out(ann, decide=last)
    whole, brief = reviewed(ann, table, seat=0), reviewed(ann, table, seat=0, brief=True)
    costs = sorted(each["cost"] for each in whole["decisions"] if each["mistake"])
    assert sorted(each["cost"] for each in brief["decisions"]) == costs[-10:] != costs
    assert brief["decisions"][0]["view"] == ann.got("prompt")[0]["view"]
    assert [seat["seat"] for seat in brief["seats"]] == [0]


def test_a_grade_weighs_the_mistakes_against_moves_made_at_random(parlour, ann):
    table = ann.create("cribbage")
    ann.move(lambda prompt: prompt.legal[2])
    parlour.house["tyro"].move(lambda prompt: prompt.legal[1])
    ann.ok("resign", table=table)
    mine, theirs = (seat["grades"] for seat in reviewed(ann, table)["seats"])
    grade = {"kind": "discard", "decisions": 1}
    assert mine == [grade | {"mistakes": 1, "cost": 2, "accuracy": 0.714, "letter": "C"}]
    assert theirs == [grade | {"mistakes": 0, "cost": 1, "accuracy": 1, "letter": "A"}]


def test_what_no_move_explains_is_luck(ann):
    review = reviewed(ann, finished(ann, "hearts"))
    scores, (mine, *others) = review["scores"], review["seats"]
    luck = mine["luck"]
    assert luck["result"] == sum(scores) / 4 - scores[0]
    assert luck["own"] == -mine["cost"]
    assert luck["others"] == pytest.approx(sum(seat["cost"] for seat in others) / 3)
    assert luck["cards"] + luck["own"] + luck["others"] == pytest.approx(luck["result"], abs=1e-5)


def test_a_puzzle_is_measured_against_par(parlour, ann):
    table = ann.create("chessguess")
    parlour.play_out(ann, decide=last)
    review = reviewed(ann, table)
    assert (review["par"], review["seats"][0]["luck"]["result"]) == (9, 9 - review["scores"][0])


@pytest.mark.parametrize(("variant", "mean"), [("classic", 3.34), ("attacks", 0)])
def test_expert_makes_no_mistake_at_chess_guess_and_par_is_near_its_mean(ann, variant, mean):
    table = ann.create("chessguess", options={"variant": variant}, seed="par")
    ann.parlour.play_out(ann, decide=REGISTRY["chessguess"].bot("expert").decide)
    review = reviewed(ann, table, appraise)
    assert (review["par"], review["seats"][0]["mistakes"]) == (pytest.approx(mean, abs=0.3), 0)


def test_moves_by_the_clock_and_by_a_successor_are_nobodys_decisions(parlour, ann):
    bob = parlour.connect(name="bob")
    table = ann.create("hearts", "me", "open", "tyro", "tyro", options={"hands": 1}, clock=5)
    bob.ok("join", table=table)
    ann.move()
    bob.prompts.clear()
    parlour.wait(5)
    ann.ok("resign", table=table)
    parlour.play_out(bob)
    review = reviewed(ann, table)
    assert review["players"][:2] == ["ann", "bob"]
    assert [each["kind"] for each in review["decisions"] if each["seat"] == 0] == ["pass"]
    assert "pass" not in [each["kind"] for each in review["decisions"] if each["seat"] == 1]
    assert [seat["timeouts"] for seat in review["seats"]] == [0, 1, 0, 0]


def test_the_moves_of_a_stand_in_are_not_the_absent_players(parlour, ann):
    bob, table = parlour.connect(), ann.create("cribbage", "me", "open", options={"hands": 1})
    bob.ok("join", table=table)
    bob.move()
    bob.hang_up()
    ann.ok("standin", table=table)
    parlour.play_out(ann)
    assert reviewed(ann, table)["seats"][1]["decisions"] == 1


def test_a_game_that_was_given_up_at_once_has_an_empty_review_and_no_luck(ann):
    ann.ok("resign", table=(table := ann.create("cribbage")))
    review = ann.ok("review", table=table)["review"]
    assert (review["decisions"], review["seats"][0]["luck"]) == ([], None)


def test_askers_share_one_review_and_each_is_told_its_progress(parlour, ann):
    table, bob = finished(ann, "hearts"), parlour.connect()
    assert ann.ask("review", table=table, id=7) is None
    appraise_one(parlour)
    assert bob.ask("review", table=table, seat=2) is None
    assert ann.session.has_unfinished_work
    appraise_all(parlour)
    whole, part = replies(ann)[-1], replies(bob)[-1]
    assert (ann.messages[-1].id, whole["mine"], part["mine"]) == (7, [0], [])
    decisions = whole["review"]["decisions"]
    assert part["review"]["decisions"] == [each for each in decisions if each["seat"] == 2]
    assert len(parlour.house["expert"].got("appraise")) == len(decisions)
    done = [push["done"] for push in ann.got("progress")]
    assert (done[0], len(done), bob.got("progress")[0]["done"]) == (0, 20, 1)
    assert not ann.session.has_unfinished_work


def test_a_review_outlives_its_asker_and_the_server_and_goes_with_its_table(tmp_path):
    parlour = Parlour(tmp_path, finished_game_seconds=100)
    parlour.open_house()
    ann = parlour.connect()
    ann.ask("review", table=(table := finished(ann)))
    ann.hang_up()
    appraise_all(parlour)
    parlour.restart()
    assert parlour.connect().ok("review", table=table)["review"]["decisions"]
    parlour.wait(101)
    assert parlour.store.reviews.fields(table) is None


def test_a_new_house_is_sent_only_the_moves_that_the_old_one_lost(parlour, ann):
    ann.ask("review", table=finished(ann))
    appraise_one(parlour)
    lost = parlour.house["expert"].to_appraise
    parlour.house["expert"].hang_up()
    parlour.wait(10)
    parlour.open_house()
    parlour.wait(2)
    assert parlour.house["expert"].to_appraise == lost
    appraise_all(parlour)
    assert "review" in replies(ann)[-1]


def test_a_review_that_stalls_or_fails_is_an_error_and_can_be_asked_for_again(parlour, ann):
    ann.ask("review", table=(table := finished(ann)))
    parlour.wait(120)
    assert replies(ann)[-1]["code"] == "unavailable"
    ann.ask("review", table=table)
    appraise_all(parlour, lambda *_: None)
    assert "The expert failed at `log[0]`" in replies(ann)[-1]["message"]
    assert reviewed(ann, table)["decisions"]


@pytest.mark.parametrize("limit", ["open_reviews", "open_reviews_per_address"])
def test_new_players_cannot_get_round_the_limits(tmp_path, limit):
    parlour = Parlour(tmp_path, open_reviews_per_player=1, **{limit: 2})
    parlour.open_house()
    ann, bob, cy = (parlour.connect("192.0.2.1", name=name) for name in ("ann", "bob", "cy"))
    first, second, third = (finished(ann) for _ in range(3))
    assert ann.ask("review", table=first) is None
    assert ann.refused("review", table=second) == "limit"
    assert bob.ask("review", table=second) is None
    assert cy.refused("review", table=third) == "limit"
    appraise_all(parlour)
    assert reviewed(cy, third)


def test_a_very_long_game_is_neither_reviewed_nor_retried_late(tmp_path):
    parlour = Parlour(tmp_path, reviewed_moves=5)
    parlour.open_house()
    table = finished(ann := parlour.connect())
    assert "no game of over 5 moves" in ann.ask("review", table=table)["message"]
    assert ann.refused("retry", table=table, index=5) == "limit"
    ann.ok("retry", table=table, index=4)


@pytest.mark.parametrize("type", ["review", "retry"])
def test_nothing_is_told_of_a_running_game_or_of_anothers_fixed_table(parlour, ann, type):
    bob, running = parlour.connect(), ann.create("hearts", "me", "me", "me", "me")
    ann.move()
    fixed = ann.create("cribbage", "me", "open", seed="for the next guest too")
    bob.ok("join", table=fixed)
    bob.move()
    bob.ok("resign", table=fixed)
    reviewed(ann, fixed)
    for guest, table, cause in (ann, running, "until the game is over"), (bob, fixed, "creator"):
        answers = [guest.ask(type, table=table, index=n, seat=n) for n in (0, 1, 999)]
        assert answers == [answers[0]] * 3
        assert (answers[0]["code"], cause in answers[0]["message"]) == ("not_allowed", True)


def test_a_bad_request_gets_its_cause(parlour, ann):
    table, unstarted = finished(ann), ann.create("cribbage", "open", "open")
    ann.ok("abandon", table=unstarted)
    assert ann.refused("review", table="none") == "unknown_table"
    assert "from 0 to 1" in ann.ask("review", table=table, seat=2)["message"]
    assert "never started" in ann.ask("review", table=unstarted)["message"]
    parlour.house["expert"].hang_up()
    assert "house is not running" in ann.ask("review", table=table)["message"]


def test_a_game_whose_rules_have_changed_is_neither_reviewed_nor_retried(ann, monkeypatch):
    reviewed(ann, table := finished(ann))
    monkeypatch.setattr(REGISTRY["cribbage"].rules, "version", 99)
    for type in ("review", "retry"):
        assert "rules of cribbage have changed" in ann.ask(type, table=table, index=0)["message"]


def test_only_the_house_appraises(parlour, ann):
    ann.ask("review", table=(table := finished(ann)))
    asked = parlour.house["expert"].to_appraise[0]
    forged = by_place(None, asked.prompt, asked.action)
    assert ann.refused("appraised", table=table, index=0, appraisal=forged) == "not_allowed"


def test_history_has_the_players_own_finished_games_with_dates_and_results(parlour, ann):
    first, began = finished(ann, "cribbage", "tyro", "me"), parlour.now
    parlour.wait(3600)
    ann.ok("resign", table=(second := ann.create("pairs", seed="x")))
    ann.create("hearts")
    finished(parlour.connect())
    newer, older = ann.ok("history")["games"]
    assert (newer["table"], newer["resigned"], newer["fixed"]) == (second, [0], True)
    assert (older["ended"], newer["ended"]) == (began, began + 3600)
    assert (older["players"], older["mine"]) == (["tyro", "ann"], [1])
    assert older["scores"] == ann.got("result")[0]["scores"]
    for fields in {"after": second}, {"game": "cribbage"}:
        assert [each["table"] for each in ann.ok("history", **fields)["games"]] == [first]
    assert parlour.connect().ok("history")["games"] == []
