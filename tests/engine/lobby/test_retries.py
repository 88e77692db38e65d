"""`retry`: a new table at a decision of a finished game."""

import pytest

from parlour_engine.record_verification import verify
from parlour_protocol.records import Record
from parlour_protocol.validation import structure
from tests.appraisers import reviewed
from tests.games import GAMES, REGISTRY

SHORT = {"hearts": {"hands": 1}, "cribbage": {"hands": 2}, "gambler": {"goal": 400}}


def record_of(guest, table):
    return verify(structure(guest.ok("record", table=table)["record"], Record), REGISTRY)


@pytest.fixture
def ann(parlour):
    return parlour.connect(name="ann", password="x")


@pytest.fixture
def friendly(parlour, ann):
    """A deal of hearts with a salt, a timeout, and a seat that was handed over."""
    bob = parlour.connect(name="bob")
    table = ann.create("hearts", "me", "open", "expert", "tyro", options={"hands": 1}, clock=5)
    bob.ok("join", table=table, salt="pepper")
    bob.ok("resign", table=table)
    ann.prompts.clear()
    parlour.wait(5)
    parlour.play_out(ann)
    return table


@pytest.mark.parametrize("game", GAMES)
def test_the_same_moves_after_a_retry_and_a_restart_give_the_same_game(parlour, ann, game):
    table = ann.create(game, options=SHORT.get(game), seed="once more")
    parlour.play_out(ann)
    old = record_of(ann, table)
    index = [n for n, entry in enumerate(old.log) if entry.seat == 0][1]
    view = ann.got("prompt")[1]["view"]
    retry = ann.ok("retry", table=table, index=index)["table"]
    assert ann.got("prompt")[-1]["view"] == view
    parlour.restart()
    parlour.open_house()
    parlour.play_out(back := parlour.connect(name="ann", password="x"))
    new = record_of(back, retry)
    assert (new.result, new.inherited, new.commit) == (old.result, index, None)


def test_a_retry_has_the_same_cards_but_no_clock_and_no_resignation(parlour, ann, friendly):
    old = record_of(ann, friendly)
    assert {"timeout", "hand_over"} < {entry.cause for entry in old.log[:10]}
    index = next(n for n, entry in enumerate(old.log) if n > 10 and entry.seat == 1)
    retry = ann.ok("retry", table=friendly, index=index)["table"]
    parlour.play_out(ann)
    new = record_of(ann, retry)
    assert new.players == ("tyro", "ann", "expert", "tyro")
    assert (new.result.scores, new.result.resigned) == (old.result.scores, ())
    assert {entry.cause for entry in new.log} == {"act"}


def test_a_retry_is_the_askers_secret_and_counts_for_nothing(parlour, ann, friendly):
    cy = parlour.connect(name="cy")
    retry = cy.ok("retry", table=friendly, index=20)["table"]
    assert ann.ok("tables")["tables"] == []
    parlour.play_out(cy)
    ann.ok("watch", table=retry)
    assert ann.got("result")[-1]["seed"] is None
    for type in ("record", "review", "retry", "replay"):
        assert ann.refused(type, table=retry, index=0) == "not_allowed"
    assert cy.ok("stats")["stats"]["hearts"]["played"] == 0


def test_a_rematch_of_a_retry_has_new_cards_from_the_start(parlour, ann, friendly):
    retry = ann.ok("retry", table=friendly, index=20)["table"]
    parlour.play_out(ann)
    rematch = ann.ok("again", table=retry)["table"]
    parlour.play_out(ann)
    record = record_of(ann, rematch)
    assert record.seed != record_of(ann, friendly).seed
    assert (record.inherited, set(record.salts)) == (0, {""})


def test_the_review_of_a_retry_begins_where_the_retry_did(parlour, ann, friendly):
    retry = ann.ok("retry", table=friendly, index=20)["table"]
    parlour.play_out(ann)
    review = reviewed(ann, retry)
    assert min(each["index"] for each in review["decisions"]) >= 19
    assert review["seats"][0]["luck"] is None


def test_a_stacked_game_is_stacked_again(parlour, ann):
    table = ann.create("cribbage", setup={"decks": [["5H", "JS"]], "scores": [30, 40]})
    ann.move()
    ann.ok("resign", table=table)
    ann.ok("resign", table=(retry := ann.ok("retry", table=table, index=0)["table"]))
    assert record_of(ann, retry).setup == record_of(ann, table).setup


def test_an_index_that_is_not_a_move_gets_its_cause(ann, friendly):
    log = record_of(ann, friendly).log
    for index in (-1, len(log)):
        message = ann.ask("retry", table=friendly, index=index)["message"]
        assert message == f"`index` must be from 0 to {len(log) - 1} in this game."
    assert "its cause is `hand_over`" in ann.ask("retry", table=friendly, index=0)["message"]
