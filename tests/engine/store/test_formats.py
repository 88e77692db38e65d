"""A database of every released format still opens, whole.

Each `formats/N.db` was written by the release that brought in format N, and `formats/N.json` is
what that release answered when it was opened. Neither is ever changed. For a new format, run
`python -m tests.engine.store.test_formats`.
"""

import json
import shutil
import tempfile
from pathlib import Path

import pytest

from parlour_engine.store import back_up
from parlour_engine.store.ladder import Fitted
from parlour_engine.store.migrations import MIGRATIONS
from tests.appraisers import reviewed
from tests.games import GAMES, at_random
from tests.lobbies import Parlour

FORMATS = Path(__file__).parent / "formats"


def answers(database, folder, token):
    shutil.copy(database, folder / "parlour.db")
    return answers_of(Parlour(folder), token)


def answers_of(parlour, token):
    """All that two returning players can learn."""
    said = []
    for login in ({"name": "Zoë", "password": "open sesame"}, {"token": token}):
        guest = parlour.connect(**login)
        finished = guest.ok("tables", state="finished")["tables"]
        said += [guest.pushes[:], guest.ok("settings"), guest.ok("stats"), guest.ok("tables")]
        for table in finished:
            said += [guest.ask(type, table=table["table"]) for type in ("record", "view")]
    return said


def has_all_of(now, then):
    """A later release may add fields and games."""
    if isinstance(then, dict):
        return all(key in now and has_all_of(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(has_all_of, now, then))
    return now == then


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_database_of_a_released_format_opens_whole(tmp_path, version):
    then = json.loads((FORMATS / f"{version}.json").read_text())
    now = answers(FORMATS / f"{version}.db", tmp_path, then["token"])
    for answer, released in zip(now, then["answers"], strict=True):
        assert has_all_of(answer, released), released


def test_a_stored_review_opens_with_no_house(tmp_path):
    shutil.copy(FORMATS / "6.db", tmp_path / "parlour.db")
    zoe = Parlour(tmp_path).connect(name="Zoë", password="open sesame")
    table = next(g["table"] for g in zoe.ok("history")["games"] if "Guest" in g["players"])
    review = zoe.ok("review", table=table, seat=1)["review"]
    assert review["players"] == ["Zoë", "Guest", "tyro", "tyro"]
    assert len(review["decisions"]) == review["seats"][0]["decisions"] > 0


def play_some_of_everything(parlour):
    parlour.open_house()
    zoe, guest = parlour.connect(name="Zoë", password="open sesame"), parlour.connect()
    zoe.ok("settings", set={"speed": 0, "options": {"hearts": {"jack": True}}})
    short = {"hearts": {"hands": 2}, "cribbage": {"target": 61}, "gambler": {"goal": 400}}
    for game in GAMES:
        zoe.create(game, options=short.get(game))
    shared = zoe.create("hearts", "me", "open", "tyro", "tyro", options={"hands": 1}, clock=5)
    guest.ok("join", table=shared, salt="pepper", label="Guest")
    zoe.prompts.pop()
    zoe.ok("resign", table=shared)
    parlour.wait(5)
    parlour.play_out(zoe, guest, decide=lambda prompt: prompt.legal[-1])
    reviewed(zoe, shared)
    zoe.ok("retry", table=shared, index=10)
    parlour.wait(60)

    rival = parlour.connect(name="Rival", password="x")
    for loser in (rival, zoe, rival):
        rated = zoe.create("cribbage", "me", "open", rated=True)
        rival.ok("join", table=rated)
        loser.ok("resign", table=rated)
    zoe.prompts.clear()
    store = parlour.store
    store.void(store.results.of_table(rated))
    store.ladder.save_fit("hearts", [Fitted(rival.session.player_id, "1", 1600, 1500, 1700, 12)])
    parlour.wait(0)
    zoe.create("hearts", "me", "open", "tyro", "tyro", rated=True)

    store.sanctions.impose("mute", rival.session.player_id, parlour.now + 3600)
    store.sanctions.impose("ban", "192.0.2.9", float("inf"))
    bot = parlour.connect(name="climber")
    bot.ok("offer", games=["pairs"], ladder=True, version="1")
    parlour.in_background(parlour.lobby.ladder_matchmaker.start_match)
    parlour.play_out(bot)

    zoe.ok("ignore", player=guest.session.player.name)
    leaver, deserted = parlour.connect(), guest.create("cribbage", "me", "open")
    leaver.ok("join", table=deserted)
    leaver.hang_up()
    guest.ok("standin", table=deserted)
    guest.create("cribbage", "me", "open", private=True)
    zoe.create("cribbage", seed="fixed", setup={"decks": [["5H", "JS"]], "scores": [3, 4]})
    for variant in ("full", "hidden", "attacks"):
        zoe.create("chessguess", options={"variant": variant})
    for game in GAMES:
        zoe.create(game)
    for _ in range(15):
        zoe.move(at_random(0))
    logs = parlour.store.logs
    logs.compact(logs.uncompacted()[-3:], parlour.now)
    for _ in range(5):
        zoe.move(at_random(0))
    return guest.ok("login")["token"]


if __name__ == "__main__":
    database = FORMATS / f"{len(MIGRATIONS)}.db"
    assert not database.exists(), "a released format's database is never written again"
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        token = play_some_of_everything(Parlour(Path(first)))
        back_up(Path(first), database)
        released = {"token": token, "answers": answers(database, Path(second), token)}
    database.chmod(0o644)
    database.with_suffix(".json").write_text(json.dumps(released, separators=(",", ":")) + "\n")
