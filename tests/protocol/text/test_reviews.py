"""`history`, `review` and `retry`, as they are typed."""

import re
from types import SimpleNamespace

import pytest

from parlour_bots.review import appraise
from parlour_protocol.settings import Settings
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.review_wording import mistakes_in_brief
from tests.games import GAMES, REGISTRY
from tests.protocol.text.test_docs import DOCS, blocks
from tests.text_users import disguised, play_out


def blunders(person, moves):
    """Plays the last legal move so many times, and resigns."""
    for _ in range(moves):
        if person.turn:
            person.type(person.turn.legal[-1])
    return person.type("resign")


def test_the_manual_shows_what_the_screen_does(club):
    club.appraise, ann = appraise, club.person()
    [example] = blocks((DOCS / "reviews.md").read_text("utf-8"), "screen")
    screen = ann.prompt + "".join(map(ann.keys, re.findall(r"> (.+)", example)))
    assert re.fullmatch(
        re.escape(example).replace(r"\.\.\." + "\\\n", "(?s:.*?)"), disguised(screen).rstrip()
    )


@pytest.mark.parametrize("game", ["hearts", "cribbage", "gambler", "chessguess"])
def test_a_retry_shows_the_position_of_the_mistake(club, game):
    ann = club.person(f"{game} seed=wrong")
    assert "type review" in blunders(ann, 5)
    position = re.search(r"Mistake 1 [^\n]*\n(.*?)\n\n  You chose", ann.type("review"), re.S)[1]
    assert re.sub(r"(?m)^  ", "", position) in ann.type("retry 1")
    assert ann.turn
    assert GAMES[game].title in ann.type("look")
    assert re.fullmatch(r"([ -~]{0,80}\r\n)*[ -~]{0,78}> ", ann.seen)


def test_a_later_mistake_is_listed_in_brief_and_can_be_shown_and_retried(club):
    ann = club.person("hearts seed=wrong")
    blunders(ann, 28)
    chose = re.search(r"\n +4 .* you chose (play ..); better", ann.type("review"))[1]
    assert re.search(rf"Mistake 4 .*You chose +{chose}", ann.type("review 4"), re.S)
    assert f"Back at mistake 4, where you chose {chose}." in ann.type("retry 4")


@pytest.mark.parametrize(("game", "shown"), [("gambler", "AC"), ("hearts", "A♣")])
def test_a_move_is_drawn_as_a_card_only_in_a_game_of_cards(game, shown):
    renderer = REGISTRY[game].text(Scene(["ann"], [0], Settings(suits="symbols")))
    decision = SimpleNamespace(seat=0, kind="bet", action="bet AC", best="bet CE", cost=1)
    assert f"you chose bet {shown};" in mistakes_in_brief(1, [decision], "points", renderer)


def test_a_long_review_shows_its_progress(club):
    ann = club.person("hearts hands=2")
    play_out(ann)
    assert re.search(r"at \d+ decisions...\n  2\d%\n  5\d%\n  7\d%\n", ann.type("review"))


def test_a_player_who_comes_back_finds_the_game_in_history_and_reviews_it(club):
    ann = club.person("cribbage seed=wrong")
    blunders(ann, 1)
    back = club.person(f"resume {ann.code}")
    row = f"{ann.table}   2027-01-15  cribbage  resigned (fixed)  tyro"
    assert row in back.type("history")
    assert f"Review of cribbage at table {ann.table}" in back.type("review")


def test_a_long_history_comes_in_pages(club):
    ann = club.person(*["pairs", "resign"] * 21)
    more = re.search(r"For more: (.*)", ann.type("history pairs"))[1]
    assert ann.type(more).count("resigned") == 1


def test_somebody_elses_game_is_reviewed_for_every_seat(club):
    ann = club.person("name ann", "cribbage")
    blunders(ann, 1)
    review = club.person().type(f"review {ann.table.upper()}")
    assert all(words in review for words in ("ann chose", "ann's play", "tyro's play"))


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (["review"], "You have not finished a game yet."),
        (["history"], "You have not finished a game yet."),
        (["review zzzz"], "There is no table 'zzzz'. For a list: history"),
        (["pairs", "review"], "This game is not over."),
        (["retry 1"], "Type review first."),
        (["pairs", "resign", "review"], "there is nothing to review"),
        (["pairs", "resign", "review", "retry 1"], "The last review found no mistake."),
        (["chessguess seed=a", "e4", "resign", "review", "retry 2"], "give the number 1."),
        (["chessguess seed=a", "e4", "resign", "review", "retry ²"], "give the number 1."),
    ],
)
def test_a_command_that_cannot_be_done_says_why(club, lines, answer):
    assert answer in club.person(*lines[:-1]).type(lines[-1])
