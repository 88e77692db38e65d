"""The real house process, with fake bots and a scripted server."""

import json
import os
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from subprocess import PIPE, Popen

import psutil
import pytest
import trio

from parlour_protocol.codec import encode
from parlour_protocol.names import HOUSE
from tests.games import REGISTRY, new_table
from tests.scripted_server import open_scripted_server
from tests.servers import is_alive, until


def prompt(table, game="hearts"):
    position = new_table(game)
    return {**json.loads(encode(position.prompt(min(position.turns)))), "table": table}


def seated(table, fixed=False, **more):
    seat = {"game": "hearts", "seat": 0, "players": [], "commit": None, "fixed": fixed}
    return {"type": "seated", "table": table, **seat, **more}


def attended(table, person):
    return {"type": "attendance", "table": table, "seated": True, "share": ["127.0.0.1", person]}


def result(table):
    lists = dict.fromkeys(["players", "scores", "winners", "resigned", "salts"], ())
    end = {"game": "hearts", "reason": "resigned", "detail": {}, "seed": None}
    return {"type": "result", "table": table, **end, **lists}


FIRST, TYROS, HURRIED, *_, LAST = prompt("any")["legal"]


class House:
    def __init__(self, process, folder):
        self.process = process
        self.folder = folder
        self.peers = {}

    async def move(self, bot, table, game="hearts"):
        await self.peers[bot].say(prompt(table, game))
        act = await self.peers[bot].grant("act")
        assert act["table"] == table
        return act["action"]

    async def hold(self, step, *pushes):
        """Sends `expert` the pushes, and waits until it is stuck at that step of its work."""
        (self.folder / step).touch()
        await self.peers["expert"].say(*pushes)
        await until((self.folder / f"reached {step}").exists)

    async def queue_up(self, *pushes):
        """Sends `expert` the pushes while it is stuck at the table "slow", which is answered."""
        expert = self.peers["expert"]
        await self.hold("thinking slow", prompt("slow"))
        await expert.say(*pushes, {**prompt("forced"), "legal": [FIRST]})
        assert (await expert.grant("act"))["table"] == "forced"

    async def let_go(self):
        (self.folder / "thinking slow").unlink()
        assert (await self.peers["expert"].grant("act"))["table"] == "slow"

    def workers(self):
        pids = {int(file.name.split()[1]) for file in self.folder.glob("pid *")}
        return pids - {self.process.pid}

    def log(self):
        return (self.folder / "log").read_text()


@asynccontextmanager
async def open_house(folder):
    fake_bots = {
        "PYTHONPATH": str(Path(__file__).with_name("fake_bots")),
        "FAKE_BOTS_FOLDER": str(folder),
    }
    with (folder / "log").open("w") as log:
        process = await trio.lowlevel.open_process(
            [sys.executable, "-P", "-m", "parlour.house_main"],
            stdin=PIPE,
            stdout=PIPE,
            stderr=log,
            env=os.environ | fake_bots,
        )
    async with open_scripted_server() as server, process.stdin, process.stdout:
        tokens = {name: f"{name}-secret" for name in HOUSE}
        settings = {"host": "127.0.0.1", "port": server.port, "tokens": tokens}
        settings |= {"log_format": "json", "workers": 1}
        await process.stdin.send_all(json.dumps(settings).encode() + b"\n")
        house = House(process, folder)
        for _ in HOUSE:
            peer = await server.accept()
            login = await peer.grant("login", name="house", token="new")
            assert (await peer.grant("offer"))["games"] == list(REGISTRY)
            house.peers[login["token"].removesuffix("-secret")] = peer
        yield house
        await process.stdin.aclose()
        await process.wait()


def is_running(pid):
    try:
        return is_alive(psutil.Process(pid))
    except psutil.NoSuchProcess:
        return False


async def test_a_bot_that_fails_plays_the_first_legal_action_and_no_card_is_logged(tmp_path):
    async with open_house(tmp_path) as house:
        for bot in HOUSE:
            moves = [await house.move(bot, table) for table in ("raise", "cheat", "print")]
            assert moves == [FIRST, FIRST, LAST]
    # Two for each level, and two for the tyro that stood in for the expert.
    assert house.log().count('"event": "bot_failed"') == 8
    assert "KeyError" in house.log()
    assert f"'{FIRST.split()[1]}'" not in house.log()
    assert "secret" not in house.log()


@pytest.mark.slow
async def test_a_dead_worker_is_replaced(tmp_path):
    async with open_house(tmp_path) as house:
        assert await house.move("expert", "crash") == FIRST
        await house.hold("thinking slow", prompt("slow"))
        for pid in filter(is_running, house.workers()):
            os.kill(pid, signal.SIGKILL)
        (tmp_path / "thinking slow").unlink()
        assert (await house.peers["expert"].grant("act"))["action"] == LAST


def test_a_worker_that_fails_exits_with_its_error_and_does_not_abort():
    command = [sys.executable, "-m", "parlour.house_main", "--worker"]
    with Popen(command, stdin=PIPE, stderr=PIPE, bufsize=0) as worker:
        worker.stdin.write(b'["nonsense"]\n')
        assert worker.stderr.read().splitlines()[-1].startswith(b"KeyError")
        assert worker.wait() == 1


async def test_neither_quick_bots_nor_other_games_wait_for_a_compile(tmp_path):
    other = list(REGISTRY)[-1]
    async with open_house(tmp_path) as house:
        await house.hold("compiling hearts", prompt("cold"))
        assert await house.move("tyro", "quick") == LAST
        assert await house.move("expert", "other", other) == prompt("any", other)["legal"][-1]
        (tmp_path / "compiling hearts").unlink()
        assert (await house.peers["expert"].grant("act"))["table"] == "cold"


@pytest.mark.slow
async def test_every_game_is_compiled_at_the_lowest_priority_until_it_is_wanted(tmp_path):
    async with open_house(tmp_path) as house:
        game = list(REGISTRY)[-1]
        await house.hold(f"compiling {game}")
        [background_worker] = house.workers()
        assert os.getpriority(os.PRIO_PROCESS, background_worker) == 19
        await house.peers["expert"].say(prompt("wanted", game))
        await until(lambda: not is_running(background_worker))
        (tmp_path / f"compiling {game}").unlink()
        assert (await house.peers["expert"].grant("act"))["table"] == "wanted"


async def test_a_third_game_waits_for_one_of_two_compiles(tmp_path):
    first, second, *_, third = REGISTRY
    async with open_house(tmp_path) as house:
        expert = house.peers["expert"]
        await house.hold(f"compiling {first}", prompt("first", first))
        await house.hold(f"compiling {second}", prompt("second", second))
        await expert.say(prompt("third", third), {**prompt("forced"), "legal": [FIRST]})
        assert (await expert.grant("act"))["table"] == "forced"
        await house.move("tyro", "meanwhile")
        assert len(psutil.Process(house.process.pid).children()) == 2
        (tmp_path / f"compiling {second}").unlink()
        assert {(await expert.grant("act"))["table"] for _ in "ab"} == {"second", "third"}


async def test_people_are_served_in_turn_before_empty_tables_and_ended_ones_never(tmp_path):
    tables = {"a1": "ann", "a2": "ann", "a3": "ann", "b1": "bob", "ended": "dan"}
    consult = {"type": "consult", "ticket": 7, "player": "cy", "prompt": prompt("c1")}
    async with open_house(tmp_path) as house:
        await house.queue_up(
            *map(prompt, ["empty", *tables]),
            *map(attended, tables, tables.values()),
            {**consult, "share": ["127.0.0.1", "cy"]},
            result("ended"),
        )
        await house.let_go()
        types = ["act"] * 2 + ["advise"] + ["act"] * 3
        answers = [await house.peers["expert"].grant(type) for type in types]
    assert [each.get("table") for each in answers] == ["a1", "b1", None, "a2", "a3", "empty"]
    assert (answers[2]["ticket"], answers[2]["why"]) == (7, f"Not {answers[2]['action']}.")


async def test_a_house_that_is_behind_searches_less_but_never_where_strength_counts(tmp_path):
    tables = ["fixed", "ladder", "rated", *map(str, range(9))]
    async with open_house(tmp_path) as house:
        seats = [seated(each) | {kind: each == kind for kind in tables[:3]} for each in tables]
        await house.queue_up(*seats, *map(prompt, tables))
        # The prompts must have waited, by the house's own clock.
        await trio.sleep(0.3)
        await house.let_go()
        moves = [(await house.peers["expert"].grant("act"))["action"] for _ in tables]
        await until(lambda: "house_behind" in house.log())
        reports = map(json.loads, (await house.process.stdout.receive_some()).splitlines())
    assert moves == [LAST, LAST, LAST, HURRIED, *[LAST] * 8]
    assert sum(each["decisions"]["0"] for each in reports) == 1


async def test_a_hint_is_about_the_move_asked_for_and_fits_the_servers_line(tmp_path):
    asked = prompt("any")["legal"][200]
    consult = {"type": "consult", "ticket": 7, "player": "cy", "prompt": prompt("any")}
    async with open_house(tmp_path) as house:
        await house.peers["expert"].say(consult | {"action": asked, "line_bytes": 1000})
        hint = await house.peers["expert"].grant("advise")
    assert (hint["why"], hint["values"][-1]["action"]) == (f"Not {asked}.", asked)
    assert 800 < len(json.dumps(hint, separators=",:")) < 1000


async def test_an_expert_that_fails_says_why_and_tyro_moves_for_it(tmp_path):
    consult = {"type": "consult", "ticket": 7, "player": "cy", "prompt": prompt("expert raise")}
    async with open_house(tmp_path) as house:
        for table in ("expert raise", "expert cheat"):
            assert await house.move("expert", table) == TYROS
        await house.peers["expert"].say(consult)
        hint = await house.peers["expert"].grant("advise")
        (tmp_path / "no weights").touch()
        tyros = prompt("any", "cribbage")["legal"][1]
        assert await house.move("expert", "expert unloaded", "cribbage") == tyros
    assert (hint["action"], "only what tyro would do" in hint["why"]) == (TYROS, True)
    for cause in ("KeyError", "IllegalAction", "the weights are missing"):
        assert cause in house.log()


async def test_moves_do_not_wait_for_replies_and_one_that_found_no_disk_is_made_again(tmp_path):
    async with open_house(tmp_path) as house:
        tyro = house.peers["tyro"]
        await tyro.say(prompt("unanswered"), prompt("stale"), prompt("refused"))
        await tyro.expect("act")
        await tyro.refuse("act", "stale_turn")
        await tyro.refuse("act", "unavailable")
        assert (await tyro.grant("act"))["table"] == "refused"


@pytest.mark.parametrize("ending", ["pipe", "connection", "kill"])
async def test_the_house_leaves_no_worker_behind(tmp_path, ending):
    async with open_house(tmp_path) as house:
        await house.hold("compiling hearts", prompt("cold"))
        if ending == "kill":
            house.process.kill()
        else:
            await (house.process.stdin if ending == "pipe" else house.peers["tyro"].stream).aclose()
        await house.process.wait()
    await until(lambda: not any(map(is_running, house.workers())))
    assert "Traceback" not in house.log()
