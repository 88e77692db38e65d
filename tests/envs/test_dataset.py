"""`parlour dataset`."""

import json

import numpy as np
import pytest

from parlour import envs
from parlour.envs import dataset_files
from parlour.envs.dataset import _action_values
from parlour.envs.episodes import Decision
from parlour.failure import Failure
from tests.bot_commands import parlour, write_program
from tests.countdown import write_game
from tests.servers import run_parlour

ONE_DEAL = "cribbage", "--option=hands=1", "--seed=1", "--workers=1"


def test_a_data_set_has_every_action_of_every_game_and_no_deal_twice(tmp_path, monkeypatch):
    monkeypatch.setattr(dataset_files, "_BYTES_IN_A_FILE", 30_000)
    _, said = parlour("dataset", *ONE_DEAL, "expert", "beginner", "--games=4", "--out", tmp_path)
    rows, encoding = envs.read_dataset(tmp_path), envs.encoding("cribbage", hands=1)
    assert said == f"Wrote {len(rows['action'])} rows from 4 games.\n"
    assert len([*tmp_path.glob("part-*.npz")]) > 1
    assert json.loads((tmp_path / "about.json").read_text())["version"] == encoding.version
    cards = rows["action"] < 52
    assert np.bincount(rows["game"][cards]).tolist() == [12] * 4
    assert (rows["mask"] == ~np.isnan(rows["values"])).all()
    _, firsts = np.unique(rows["game"], return_index=True)
    assert len(np.unique(rows["observation"][firsts], axis=0)) == 4
    taken = np.take_along_axis(rows["values"], rows["action"][:, None], axis=1)[:, 0]
    cost = np.nanmax(rows["values"], axis=1) - taken
    assert cost[rows["bot"] == 0].mean() < 0.01 < cost[rows["bot"] == 1].mean()
    for game in range(4):
        mine = rows["game"] == game
        assert rows["win"][mine][rows["score"][mine].argmax()] >= 0.5


def test_an_action_is_worth_as_much_as_the_best_move_that_it_can_still_be_part_of():
    encoding = envs.encoding("cribbage")
    values = {"discard AC AD": 1, "discard AC AH": 2, "discard AD AH": 3}
    decision = Decision(encoding, list(values))
    assert _action_values(decision, values)[:3].tolist() == [2, 3, 3]
    decision.pick(0)
    assert _action_values(decision, values)[1:3].tolist() == [1, 2]


@pytest.mark.slow
def test_repeated_and_forfeited_games_are_left_out_and_counted(tmp_path):
    bot = write_program(
        tmp_path,
        """
        import json, sys
        for line in sys.stdin:
            print("three" if json.loads(line)["table"] == "2" else "one", flush=True)
        """,
    )
    flags = "--game-file", write_game(tmp_path / "countdown.py"), "--effort=0", "--games=4"
    done = run_parlour("dataset", "countdown", f"odd={bot}", *flags, "--out", tmp_path / "rows")
    wrote, forfeited, repeated = done.stdout.splitlines()
    assert wrote == "Wrote 9 rows from 1 game."
    assert forfeited.startswith("Left out 1 game that odd forfeited. The first: It answered")
    assert repeated.startswith("Left out 2 games that repeated another")
    assert "values" not in envs.read_dataset(tmp_path / "rows")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tyro", "--out=."], "Give --out a new or empty folder"),
        (["tyro", "--out=new", "--observer=policy"], "must be 'standard'"),
        (["player:ann", "--out=new"], "without a server"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_written(arguments, message, tmp_path):
    (tmp_path / "notes").touch()
    with pytest.raises(Failure, match=message):
        parlour("dataset", *ONE_DEAL, *arguments, cwd=tmp_path)
    assert [each.name for each in tmp_path.iterdir()] == ["notes"]
