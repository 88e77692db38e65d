import pytest
from attrs import evolve

from parlour.arena.journal import Journal
from parlour.arena.plan import Plan, WorkerConfig
from parlour.arena.results import GameResult, ThinkingTime
from parlour.bot_runner.spec import BotSpec, read_bot
from parlour.failure import Failure

BOT = BotSpec("python", "a.py", ["a.py"], "a", b"pass")
PLAN = Plan("cribbage", 1, {}, 2, "seed", WorkerConfig([BOT, read_bot("tyro")], ".", 10.0))
EDITED = [evolve(BOT, source=b"edited"), read_bot("tyro")]
GAMES = [GameResult(id, (0, 1), (121, 90), (0,), (ThinkingTime(),) * 2, ()) for id in "123"]


def add(path, games, plan=PLAN):
    """Returns the games that were there before."""
    journal = Journal(path)
    try:
        earlier = list(journal.resume(plan))
        for result in games:
            journal.add(plan, result)
        return earlier
    finally:
        journal.close(finished=True)


def test_a_game_that_was_half_written_is_played_again(tmp_path):
    path = tmp_path / "journal"
    add(path, GAMES[:2])
    path.write_bytes(path.read_bytes()[:-9])
    assert add(path, GAMES[1:]) == GAMES[:1]
    assert add(path, []) == GAMES


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (evolve(PLAN, seed="other"), "differs in seed"),
        (
            evolve(PLAN, worker_config=evolve(PLAN.worker_config, bots=EDITED)),
            "differs in code",
        ),
    ],
)
def test_the_games_of_another_run_are_not_mixed_in(tmp_path, plan, cause):
    add(tmp_path / "journal", GAMES)
    with pytest.raises(Failure, match=cause):
        add(tmp_path / "journal", [], plan)


def test_a_file_that_is_not_a_journal_is_left_untouched(tmp_path):
    (tmp_path / "bot.py").write_text("precious")
    with pytest.raises(Failure, match="not an arena's journal"):
        add(tmp_path / "bot.py", GAMES)
    assert (tmp_path / "bot.py").read_text() == "precious"


def test_a_missing_game_is_reported_by_its_line(tmp_path):
    add(tmp_path / "journal", GAMES[::2])
    with pytest.raises(Failure, match="damaged at line 3"):
        add(tmp_path / "journal", [])


def test_two_runs_cannot_share_a_journal(tmp_path):
    first = Journal(tmp_path / "journal")
    with pytest.raises(Failure, match="Another run is using"):
        Journal(tmp_path / "journal")
    first.close(finished=True)
