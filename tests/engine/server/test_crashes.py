"""Killing things: the server, its disk and its house."""

import random
import re
import resource
import signal
import threading
from contextlib import closing, suppress
from functools import partial

import psutil
import pytest

from parlour_engine.store import Store
from tests.servers import ServerProcess, all_end, is_alive


class Player:
    """Plays every seat at several tables, as fast as it can, across restarts."""

    def __init__(self, server, games):
        self.client = server.client()
        self.token = self.client.ok("login")["token"]
        self.prompts, self.acknowledged, self.in_doubt = {}, {}, []
        for game, seats in games:
            options = {"hearts": {"target": 1000}, "gambler": {"goal": 10_000}}[game]
            table = self.client.ok("create", game=game, seats=["me"] * seats, options=options)
            self.acknowledged[table["table"]] = []

    def take_prompts(self):
        self.client.ok("ping")
        fresh = [push for push in self.client.pushes if push["type"] == "prompt"]
        self.client.pushes.clear()
        for prompt in fresh:
            assert self.prompts.setdefault((prompt["table"], prompt["turn"]), prompt) == prompt
        return fresh

    def play(self, prompts, luck):
        """Until the server dies."""
        with suppress(OSError, EOFError):
            while True:
                self.in_doubt = [(prompt, luck.choice(prompt["legal"])) for prompt in prompts]
                self.send_moves()
                prompts = self.take_prompts()

    def send_moves(self):
        for prompt, action in self.in_doubt:
            self.client.send("act", table=prompt["table"], turn=prompt["turn"], action=action)
        while self.in_doubt:
            assert self.client.reply() == {"type": "ok"}
            prompt, action = self.in_doubt.pop(0)
            self.acknowledged[prompt["table"]].append([prompt["seat"], action])

    def come_back(self, server):
        """Sends again whatever had no answer, and returns the prompts that are open after that."""
        self.client = server.client(token=self.token)
        resumed, retried = self.take_prompts(), [prompt for prompt, _ in self.in_doubt]
        self.send_moves()
        return [prompt for prompt in resumed if prompt not in retried] + self.take_prompts()

    def logs(self):
        """Ends the games, and returns the moves in their records."""
        logs = {}
        for table in self.acknowledged:
            self.client.ask("resign", table=table, seat=0)
            log = self.client.ok("record", table=table)["record"]["log"]
            logs[table] = [[entry["seat"], entry["action"]] for entry in log if entry["action"]]
        return logs


def test_kill_9_under_load_loses_no_move_and_plays_none_twice(tmp_path):
    # So short a limit has the caretaker file the journal every 20 ms.
    start = partial(ServerProcess, tmp_path, "--no-bots", config="limits.waiting_table_seconds=0.2")
    luck, server = random.Random(0), start()
    player = Player(server, [("hearts", 4), ("gambler", 3)] * 10)
    prompts = player.take_prompts()
    for _ in range(10):
        threading.Timer(luck.uniform(0.01, 0.15), server.process.kill).start()
        player.play(prompts, luck)
        assert server.process.wait() == -signal.SIGKILL
        server = start()
        prompts = player.come_back(server)
    with server:
        assert player.logs() == player.acknowledged
    assert all(player.acknowledged.values())


def test_kill_9_never_loses_a_rated_result_or_counts_it_twice(tmp_path):
    start = partial(
        ServerProcess, tmp_path, "--no-bots", config="limits.rated_tables_per_player=99"
    )
    luck, server = random.Random(0), start()
    tokens = [server.client().ok("login", name=name, password="x")["token"] for name in "ab"]
    told = set()
    for _ in range(3):
        winner, loser = (server.client(token=token) for token in tokens)
        # The first result loads the model, so the kill comes among later ones.
        timer = threading.Timer(luck.uniform(0.01, 0.05), server.process.kill)
        with suppress(OSError, EOFError):
            while True:
                table = winner.ok("create", game="cribbage", seats=["me", "open"], rated=True)[
                    "table"
                ]
                loser.ok("join", table=table)
                loser.ok("resign", table=table)
                told.add(table)
                if timer.ident is None:
                    timer.start()
        assert server.process.wait() == -signal.SIGKILL
        server = start()
    with server:
        client, finished, page = server.client(token=tokens[0]), [], {"more": True}
        while page["more"]:
            page = client.ok("tables", state="finished", after=finished[-1] if finished else None)
            finished += [each["table"] for each in page["tables"]]
        stats = client.ok("stats")
    assert told <= set(finished)
    assert stats["ratings"]["cribbage"]["games"] == len(finished)
    assert stats["opponents"]["cribbage"][0]["won"] == len(finished)
    with closing(Store(server.data)) as store:
        assert sorted(each.table for each in store.results.rated_after(0, 10**6)) == sorted(
            finished
        )


def test_when_a_commit_fails_the_server_says_nothing_more_and_exits(tmp_path):
    def allow_only_small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))

    server = ServerProcess(tmp_path, "--no-bots", preexec_fn=allow_only_small_files)
    player = Player(server, [("hearts", 4)] * 2)
    player.play(player.take_prompts(), random.Random(0))
    assert server.process.wait() == 1
    assert server.log.read_text().splitlines()[-1].startswith("parlour: cannot write to")
    with ServerProcess(tmp_path, "--no-bots") as server:
        player.come_back(server)
        assert player.logs() == player.acknowledged


def test_with_the_disk_nearly_full_changes_are_refused_and_nothing_is_lost(tmp_path):
    with ServerProcess(tmp_path, "--no-bots") as server:
        client = server.client()
        token = client.ok("login")["token"]
        client.ok("create", game="pairs")
        prompt = client.until("prompt")
        client.close()
    with ServerProcess(
        tmp_path, "--no-bots", config=f"limits.free_disk_bytes = {10**15}"
    ) as server:
        client = server.client(token=token)
        move = {"table": prompt["table"], "turn": prompt["turn"], "action": prompt["legal"][0]}
        assert client.until("prompt") == prompt
        assert client.ask("act", **move)["code"] == "unavailable"
        assert "disk low" in server.log.read_text()
        client.close()


def house_of(server):
    """The house's process, and then any that it has started."""
    return psutil.Process(server.process.pid).children(recursive=True)


def test_a_killed_house_is_started_again_and_its_games_go_on(tmp_path):
    with ServerProcess(tmp_path) as server:
        client = server.client()
        client.ok("create", game="hearts", options={"hands": 1})
        prompt = client.until("prompt")
        house_of(server)[0].kill()
        client.until("away")
        while prompt["type"] == "prompt":
            client.act(prompt)
            prompt = client.until("prompt", "result")
        assert prompt["reason"] == "finished"
        client.close()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_says_goodbye_and_leaves_no_process_behind(tmp_path, stop):
    server = ServerProcess(tmp_path)
    client = server.client(name="ann", password="open-sesame")
    house = house_of(server)
    server.process.send_signal(stop)
    assert list(client.lines) == [b'{"type":"bye","reason":"shutdown"}\n']
    client.close()
    assert server.process.wait() == 0
    assert not is_alive(house[0])
    assert all_end(house)
    assert not re.search("Traceback|error|sesame", server.log.read_text())


def test_the_house_does_not_outlive_a_killed_server(tmp_path):
    server = ServerProcess(tmp_path)
    client = server.client()
    table = client.ok("create", game="gambler")["table"]
    client.ask("hint", table=table, turn=client.until("prompt")["turn"])
    house = house_of(server)
    server.process.kill()
    assert len(house) > 1
    assert all_end(house)
