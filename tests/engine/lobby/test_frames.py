"""A client that asks for frames can draw a table without knowing any rules."""

import pytest

from parlour_protocol import codec
from tests.games import GAMES, REGISTRY, at_random

SHORT = {"hearts": {"hands": 1}, "cribbage": {"hands": 2}, "gambler": {"goal": 400}}


def with_frames(parlour, **login):
    guest = parlour.connect(**login)
    guest.ok("frames")
    return guest


def words(guest):
    return [line for frame in guest.got("frame") for line in frame["words"]]


def test_a_client_that_has_not_asked_gets_no_frames(parlour):
    ann, bob = parlour.connect(), with_frames(parlour)
    bob.ok("frames", on=False)
    bob.ok("watch", table=ann.create("pairs"))
    ann.move()
    assert ann.got("frame") == bob.got("frame") == []


@pytest.mark.parametrize("game", GAMES)
def test_after_each_move_the_last_frame_is_the_table_as_it_stands(parlour, game):
    ann, watcher = with_frames(parlour), with_frames(parlour)
    table = ann.create(game, options=SHORT.get(game), seed="frames")
    watcher.ok("watch", table=table)
    decide = at_random(1)
    while movers := [each for each in (ann, *parlour.house.values()) if each.prompts]:
        movers[0].move(decide)
        for guest, seat in (ann, 0), (watcher, None):
            frame, seen = guest.got("frame")[-1], guest.ok("view", table=table)
            assert frame["seat"] == seat
            assert (frame["view"], frame["to_act"]) == (seen["view"], seen["waiting"])
    assert [push["type"] for push in ann.pushes[-3:]] == ["event", "frame", "result"]
    drawn = [line for line in words(ann) + words(watcher) if set(line) & set("|#=[\x1b")]
    assert drawn == []


def test_the_words_speak_to_each_reader(parlour):
    ann, watcher = with_frames(parlour, name="Ann"), with_frames(parlour)
    setup = {"decks": [["5H", "5S"]]}
    watcher.ok("watch", table=ann.create("pairs", setup=setup))
    ann.move()
    assert words(ann)[-1].startswith("You take 5♥ and 5♠.")
    assert words(watcher)[-1].startswith("Ann takes 5♥ and 5♠.")


def test_the_words_say_what_the_text_dialect_only_draws(parlour):
    ann = with_frames(parlour)
    ann.create("gambler", seed="16")
    ann.move(lambda prompt: "spin")
    assert "The wheel stops at lose a turn." in words(ann)


def test_a_player_who_returns_gets_a_frame_before_the_prompt(parlour):
    ann = parlour.connect(name="Ann", password="x")
    ann.create("cribbage")
    parlour.restart()
    again = with_frames(parlour)
    again.ok("login", name="Ann", password="x")
    assert [push["type"] for push in again.pushes] == ["seated", "frame", "prompt"]
    assert again.pushes[1]["view"] == again.pushes[2]["view"]


def test_a_waiting_table_has_frames_with_no_view(parlour):
    ann = with_frames(parlour, name="Ann")
    parlour.connect(name="Bob").ok("join", table=ann.create("gambler", "me", "open", "open"))
    alone, frame = ann.got("frame")
    assert (alone["seat"], alone["players"]) == (0, ["Ann", None, None])
    assert (frame["players"], frame["view"]) == (["Ann", "Bob", None], None)
    assert frame["words"] == ["Bob sits down."]


def test_frames_and_replays_name_the_players_as_their_words_do(parlour):
    ann = with_frames(parlour, name="Ann")
    table = ann.create("gambler", "me", "tyro", "tyro")
    assert "tyro1 and tyro2" in words(ann)[0]
    ann.ok("resign", table=table)
    for message in ann.got("frame")[0], ann.ok("replay", table=table):
        assert message["players"] == ["Ann", "tyro1", "tyro2"]


def test_a_python_client_reads_a_frames_view_as_the_games_own_class(parlour):
    ann = with_frames(parlour)
    ann.create("hearts")
    assert codec.decode_push(ann.got("frame")[0], REGISTRY).view == ann.prompts[0].view
