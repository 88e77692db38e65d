from hashlib import sha256

import pytest

from parlour_engine.chance import Chance
from parlour_engine.games.hearts import Hearts
from parlour_protocol.games.hearts import in_order
from parlour_protocol.replies import ActionValue, Advice
from parlour_protocol.requests import Advise
from tests.lobbies import Parlour


@pytest.fixture
def ann(parlour):
    return parlour.connect(name="ann", password="x")


@pytest.fixture
def bob(parlour):
    return parlour.connect(name="bob", password="x")


def answer(guest, prompt, action=None):
    return guest.ask("act", table=prompt.table, turn=prompt.turn, action=action or prompt.legal[0])


def test_a_reply_comes_before_the_pushes_that_it_caused(ann):
    ann.messages.clear()
    ann.create("hearts")
    kinds = [type(message).__name__ for message in ann.messages]
    assert kinds == ["Reply", "Seated", "TableEvent", "TableEvent", "TableEvent", "Prompt"]
    assert ann.got("start")[0]["players"] == ["ann", "tyro", "tyro", "tyro"]


def test_a_refused_create_makes_no_guest(parlour, ann):
    before = ann.ok("who")
    assert parlour.connect().refused("create", game="hearts", seats=["me"]) == "bad_option"
    assert ann.ok("who") == before


def test_the_game_starts_when_the_last_seat_is_filled(ann, bob):
    table = ann.create("hearts", "me", "open", "open", {"player": "expert", "label": "\x1b[1mEve"})
    assert bob.ok("join", table=table.upper(), seat=2, label="B")["seat"] == 2
    assert bob.ok("view", table=table)["view"] is None
    assert bob.refused("invite", table=table, player="tyro") == "not_allowed"
    assert bob.refused("join", table=table, seat=2) == "table_full"
    assert ann.ok("invite", table=table, player="Tyro")["seat"] == 1
    assert bob.got("start")[0]["players"] == ["ann", "tyro", "B", "Eve"]
    assert bob.refused("join", table=table) == "table_full"


def test_a_seat_can_be_left_before_the_start_but_not_after(ann, bob):
    table = ann.create("hearts", "me", "open", "open", "tyro")
    bob.ok("join", table=table)
    bob.ok("leave", table=table)
    assert ann.got("left")[0]["seat"] == 1
    assert [ann.ok("join", table=table)["seat"] for _ in "ab"] == [1, 2]
    assert ann.refused("leave", table=table) == "not_allowed"
    assert not bob.got("start")


def test_one_seats_move_leaves_the_other_seats_prompts_open(ann):
    ann.create("hearts", *["me"] * 4)
    assert [answer(ann, prompt)["type"] for prompt in ann.prompts[::-1]] == ["ok"] * 4
    assert len(ann.got("passed")) == 4


def test_an_act_is_checked_for_table_seat_turn_and_action_in_that_order(parlour, ann, bob):
    table = ann.create("hearts")
    tyros_turn = parlour.house["tyro"].prompts[0].turn
    assert bob.refused("act", table="none", turn=0, action="x") == "unknown_table"
    assert bob.refused("act", table=table, turn=0, action="x") == "not_seated"
    assert ann.refused("act", table=table, turn=tyros_turn, action="x") == "stale_turn"
    assert answer(ann, ann.prompts[0], "x")["code"] == "illegal_action"
    assert answer(ann, ann.prompts[0])["type"] == "ok"


def test_a_retried_move_is_not_played_twice_even_after_the_end_and_a_restart(parlour, ann):
    table, prompt = ann.create("hearts"), ann.prompts[0]
    answer(ann, prompt)
    assert answer(ann, prompt, prompt.legal[0].lower())["type"] == "ok"
    assert answer(ann, prompt, prompt.legal[1])["code"] == "stale_turn"
    ann.ok("resign", table=table)
    parlour.restart()
    ann = parlour.connect(name="ann", password="x")
    assert answer(ann, prompt)["type"] == "ok"
    assert [e["cause"] for e in ann.ok("record", table=table)["record"]["log"]] == ["act", "resign"]


def test_a_watcher_sees_the_public_game_and_no_hand(parlour, ann, bob):
    table = ann.create("hearts", options={"hands": 2})
    assert bob.ok("watch", table=table)["view"]["hand"] == []
    assert bob.refused("view", table=table, seat=0) == "not_seated"
    parlour.play_out(ann)
    assert bob.got("played") == ann.got("played")
    assert not any(push.get("private") or push["type"] == "prompt" for push in bob.pushes)
    latecomer = parlour.connect()
    latecomer.ok("watch", table=table)
    assert latecomer.pushes == bob.pushes[-1:] == ann.got("result")


def test_the_commitment_and_the_salts_prove_the_deal(ann, bob):
    created = ann.ok("create", game="hearts", seats=["me", "open", "tyro", "tyro"])
    bob.ok("join", table=created["table"], salt="pepper")
    assert bob.refused("record", table=created["table"]) == "not_allowed"
    for guest in (bob, ann):
        guest.ok("resign", table=created["table"])
    seed, salts = (bob.got("result")[0][name] for name in ("seed", "salts"))
    assert (sha256(seed.encode()).hexdigest(), salts) == (created["commit"], ["", "pepper", "", ""])
    assert bob.got("dealt")[0]["cards"] == in_order(Chance(seed, salts).deck(1)[1::4])


def test_only_its_creator_learns_the_seed_of_a_fixed_table(ann, bob):
    for salt in ("", "pepper"):
        table = ann.create("cribbage", "me", "open", seed="again")
        bob.ok("join", table=table, salt=salt)
        bob.ok("resign", table=table)
    assert bob.prompts[0].view == bob.prompts[1].view
    assert (bob.got("seated")[0]["fixed"], bob.got("seated")[0]["commit"]) == (True, None)
    assert (ann.got("result")[0]["seed"], bob.got("result")[0]["seed"]) == ("again", None)
    assert bob.refused("record", table=table) == "not_allowed"
    assert ann.ok("record", table=table)["record"]["seed"] == "again"


def test_resigning_against_the_house_ends_the_game_and_the_best_of_the_rest_win(ann):
    ann.ok("resign", table=ann.create("hearts", setup={"scores": [0, 5, 9, 5]}))
    result = ann.pushes[-1]
    assert (result["reason"], result["resigned"], result["winners"]) == ("resigned", [0], [1, 3])


def test_tyro_takes_over_a_resigned_seat_while_another_person_plays(parlour, ann, bob):
    setup = {"scores": [-200, 50, 50, 50]}
    table = ann.create("hearts", "me", "open", "tyro", "tyro", setup=setup, options={"hands": 2})
    bob.ok("join", table=table)
    ann.ok("resign", table=table)
    assert answer(ann, ann.prompts[0])["code"] == "not_seated"
    parlour.play_out(bob)
    result = ann.pushes[-1]
    assert (result["reason"], result["resigned"], result["players"][0]) == ("finished", [0], "tyro")
    assert result["winners"]
    assert 0 not in result["winners"]
    assert len(ann.got("dealt")) == len(ann.got("prompt")) == 1


def test_a_player_with_several_seats_must_say_which_resigns(ann):
    table = ann.create("cribbage", "me", "me")
    assert ann.refused("resign", table=table) == "bad_request"
    ann.ok("resign", table=table, seat=1)
    assert ann.pushes[-1]["winners"] == [0]


def test_talk_reaches_everybody_once_as_plain_text(parlour, ann, bob):
    table = ann.create("cribbage", "me", "me")
    bob.ok("watch", table=table)
    ann.ok("say", table=table, text="\x1b[2Jhello\nthere")
    assert [said["text"] for said in ann.got("say") + bob.got("say")] == ["hello there"] * 2
    assert bob.refused("say", table=table, text="hi") == "not_seated"


def test_tables_are_listed_newest_first_a_page_at_a_time_and_private_ones_are_not(ann, bob):
    public = [ann.create("cribbage", "me", "open") for _ in range(101)]
    private, finished = ann.create("hearts", private=True), ann.create("hearts")
    ann.ok("resign", table=finished)

    def ids(guest, **filters):
        return [table["table"] for table in guest.ok("tables", **filters)["tables"]]

    assert ids(bob) + ids(bob, after=public[1]) == public[::-1]
    assert (bob.ok("tables")["more"], bob.ok("tables", after=public[-1])["more"]) == (True, False)
    assert ids(ann, state="playing") == ids(ann, game="hearts", mine=True) == [private]
    assert (ids(ann, state="finished"), ids(bob, state="finished")) == ([finished], [])
    assert ids(bob, mine=True) == []


def test_an_offer_holds_only_on_its_own_terms(parlour, ann, bob):
    def seat_bob(asker, game="cribbage", **terms):
        return asker.refused("create", game=game, seats=["me", "bob"], **terms)

    bob.ok("offer", games=["cribbage"], to=["ANN"], most=1, clock=5)
    assert seat_bob(parlour.connect()) == seat_bob(ann, "gambler") == "unknown_player"
    assert seat_bob(ann, clock=4.9) == "not_allowed"
    assert [seat_bob(ann), seat_bob(ann)] == [None, "limit"]
    bob.ok("offer", games=[])
    assert seat_bob(ann) == "unknown_player"


def test_the_house_cannot_be_seated_while_it_is_down(tmp_path):
    guest = Parlour(tmp_path).connect()
    assert guest.ok("info")["house"] == []
    assert guest.refused("create", game="hearts") == "unavailable"


def test_a_hint_is_experts_answer_to_the_askers_own_prompt(parlour, ann, bob):
    expert, table = parlour.house["expert"], ann.create("hearts")
    assert ann.ask("hint", table=table, turn=ann.prompts[0].turn) is None
    consult = expert.messages[-1]
    assert consult.prompt == ann.prompts[0]
    assert bob.request(Advise(consult.ticket, "pass", "Trust me.")).code == "not_allowed"
    expert.request(Advise(consult.ticket, "pass 2C 3C 4C", "Low."))
    assert ann.messages[-1].body == Advice("pass 2C 3C 4C", "Low.")


def test_a_hint_about_a_move_carries_values_and_marks_the_game_for_good(parlour, ann):
    expert, table = parlour.house["expert"], ann.create("cribbage")
    turn, (best, other, *_) = ann.prompts[0].turn, ann.prompts[0].legal
    assert ann.refused("hint", table=table, turn=turn, action="go") == "illegal_action"
    assert "assisted" not in ann.ok("tables")["tables"][0]
    ann.ask("hint", table=table, turn=turn, action=other.lower())
    consult, values = expert.messages[-1], (ActionValue(best, 1), ActionValue(other, 0, 0.5))
    expert.request(Advise(consult.ticket, best, "Low.", "points", values))
    assert consult.action == other
    assert ann.messages[-1].body == Advice(best, "Low.", "points", values, other)
    ann.ok("resign", table=table)
    assert ann.ok("tables", mine=True, state="finished")["tables"][0]["assisted"] is True
    assert ann.ok("record", table=table)["record"]["assisted"] is True


def test_a_hint_is_given_up_after_ten_seconds(parlour, ann):
    ann.ask("hint", table=ann.create("hearts"), turn=1, id="h")
    parlour.wait(10)
    assert (ann.messages[-1].id, ann.messages[-1].body.code) == ("h", "unavailable")


def test_there_are_no_hints_against_another_person(ann, bob):
    table = ann.create("cribbage", "me", "open")
    bob.ok("join", table=table)
    assert ann.refused("hint", table=table, turn=ann.prompts[0].turn) == "not_allowed"


def test_again_brings_the_same_players_to_one_new_table(ann, bob):
    old = ann.create("gambler", "open", "me", "expert", options={"goal": 500}, private=True)
    bob.ok("join", table=old, label="B")
    assert bob.refused("again", table=old) == "not_allowed"
    for guest in (ann, bob):
        guest.ok("resign", table=old)
    new = bob.ok("again", table=old)["table"]
    assert ann.got("rematch")[0]["table"] == ann.ok("again", table=old)["table"] == new
    view = ann.ok("view", table=new)
    assert (view["players"], view["view"]["options"]["goal"]) == (["B", "ann", "expert"], 500)


def test_a_record_and_a_rematch_need_no_replay_of_the_old_game(ann, monkeypatch):
    old = ann.create("hearts")
    ann.move()
    ann.ok("resign", table=old)
    monkeypatch.setattr(Hearts, "apply", None)
    assert len(ann.ok("record", table=old)["record"]["log"]) == 2
    assert ann.ok("again", table=old)["table"] != old


def test_a_bug_in_the_rules_changes_nothing_and_harms_no_other_move(ann, monkeypatch):
    table = ann.create("hearts")
    before = ann.ok("view", table=table)
    with monkeypatch.context() as patch:
        patch.setattr(Hearts, "_pass", None)
        assert answer(ann, ann.prompts[0])["code"] == "internal"
    assert ann.ok("view", table=table) == before
    assert answer(ann, ann.prompts[0])["type"] == "ok"
