"""`parlour review` and `parlour.read_record`, with the real `expert`."""

import json
import random
import re
from pathlib import Path

import pytest

import parlour as api
from parlour.failure import Failure
from parlour.review.players import mean_cost
from tests.bot_commands import parlour
from tests.games import REGISTRY
from tests.servers import run_parlour

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "reviewing-a-bot.md").read_text("utf-8")


def review(*arguments):
    return json.loads(parlour("review", *arguments, "--json", "--workers=1")[1])


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    """Runs the manual's commands. Gives the folder, the last output, and what the manual shows."""
    folder = tmp_path_factory.mktemp("example")
    _, *steps = re.split(r"(?m)^\$ parlour ", re.search(r"```console\n(.*?)```", PAGE, re.S)[1])
    for step in steps:
        command, _, shown = step.partition("\n")
        output = parlour(*command.split(), "--workers=1", cwd=folder)[1]
    return folder, output, shown


@pytest.fixture
def file(example):
    return min((example[0] / "games").iterdir())


def test_the_manual_shows_what_the_command_prints(example):
    _, output, shown = example
    assert re.fullmatch("(?s:.*)".join(map(re.escape, shown.split("...\n"))), output), output


def test_a_worst_position_is_a_test_that_expert_passes_and_the_player_fails(example, monkeypatch):
    monkeypatch.chdir(example[0])
    test = re.search(r"    (prompt = .*\n)    (assert .*)", example[1]).expand(r"\1\2")
    bot = REGISTRY["cribbage"].bot
    exec(test, {"parlour": api, "decide": bot("expert").decide})
    with pytest.raises(AssertionError):
        exec(test, {"parlour": api, "decide": bot("tyro").decide})


def test_the_manuals_python_runs(example, monkeypatch):
    monkeypatch.chdir(example[0])
    exec(re.search(r"```python\n(.*?)```", PAGE, re.S)[1], found := {})
    assert found["examples"]
    assert all(action in prompt.legal for prompt, action in found["examples"])


def test_json_has_a_review_for_each_file_and_one_players_costs(file):
    found, record = review(file, "--player=beginner"), api.read_record(file)
    (made,), (player,) = found["reviews"], found["players"]
    seat = made["players"].index("beginner")
    choices = [action for prompt, action in record.decisions(seat) if len(prompt.legal) > 1]
    assert [each["action"] for each in made["decisions"]] == choices
    total = sum(each["cost"] for each in made["decisions"])
    assert player["cost"]["mean"] * player["decisions"] == pytest.approx(total)
    assert [kind["kind"] for kind in player["kinds"]] == ["discard", "pegging"]
    worst = player["worst"][0]
    assert api.read_prompt(worst["prompt"]) == record.prompt(worst["index"])
    assert worst["cost"] == max(each["cost"] for each in made["decisions"])


def test_workers_review_an_added_game_and_a_proved_loss_is_a_mistake(tmp_path):
    log = [{"cause": "act", "seat": n % 2, "action": a} for n, a in enumerate(["b2", "b1", "a1"])]
    record = {"table": "t", "game": "tictactoe", "rules": 1, "options": {}, "setup": None}
    record |= {"players": ["x", "o"], "commit": None, "seed": "", "salts": ["", ""]}
    result = {"reason": "abandoned", "scores": [0, 0], "winners": [], "resigned": [], "detail": {}}
    record |= {"log": [*log, {"cause": "abandon"}], "result": result}
    flags = "--json", "--workers=2", f"--game-file={ROOT}/examples/games/tictactoe.py"
    done = run_parlour("review", "-", *flags, input=json.dumps(record))
    assert done.returncode == 0, done.stderr
    decisions = json.loads(done.stdout)["reviews"][0]["decisions"]
    assert [each["mistake"] for each in decisions] == [False, True, False]


def test_a_bad_file_or_name_stops_the_command_with_its_cause(file, tmp_path):
    with pytest.raises(Failure, match="has no record"):
        review(tmp_path)
    with pytest.raises(Failure, match=r"Nobody in these records is called 'ann': try .*'tyro'"):
        review(file, "--player=ann")
    forged = json.loads(file.read_text())
    forged["log"][0]["action"] = "go"
    (tmp_path / "forged.json").write_text(json.dumps(forged))
    with pytest.raises(Failure, match=r"forged.json does not hold. `log\[0\]` is wrong"):
        review(file, tmp_path)
    with pytest.raises(ValueError, match="Cannot read"):
        api.read_record(tmp_path / "missing.json")


def test_intervals_hold_the_true_cost_although_a_games_decisions_go_together():
    luck, hits = random.Random(0), 0
    for _ in range(200):
        forms = [luck.expovariate(1) for _ in range(15)]
        games = [[form * luck.expovariate(1) for _ in range(luck.randint(5, 25))] for form in forms]
        interval = mean_cost(games)
        hits += interval.low < 1 < interval.high
    assert 180 <= hits < 200


def test_the_house_and_the_command_make_the_same_review(server, tmp_path):
    client = server.client()
    table = client.ok("create", game="cribbage", options={"hands": 1})["table"]
    while (push := client.until("prompt", "result"))["type"] == "prompt":
        client.act(push, push["legal"][-1])
    (file := tmp_path / "game.json").write_text(json.dumps(client.ok("record", table=table)))
    from_the_house = client.ok("review", table=table)["review"]
    assert from_the_house["decisions"]
    assert review(file)["reviews"] == [{"file": str(file), **from_the_house}]
