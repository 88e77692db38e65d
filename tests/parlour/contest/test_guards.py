"""Entrants that peek, at files and a listener that these tests set up."""

import json
import shutil
import socket
from collections import defaultdict
from pathlib import Path

import psutil
import pytest

from parlour.failure import Failure
from tests.bot_commands import FIRST, ONE_DEAL, contest, write_bot, write_entrant
from tests.servers import run_parlour

pytestmark = pytest.mark.slow

needs_bubblewrap = pytest.mark.skipif(
    not shutil.which("bwrap"), reason="bubblewrap is not installed: apt install bubblewrap"
)
BOTH_LEVELS = [[], pytest.param(["--sandbox"], marks=needs_bubblewrap)]
KUHN = Path(__file__).parents[3] / "examples" / "games" / "kuhn.py"


def problems(tmp_path, *arguments):
    """What went wrong for each entrant, which is also how a test's entrant says what it found."""
    write_entrant(tmp_path / "class", "honest")
    game, *flags = arguments
    rows = contest(game, tmp_path / "class", "--workers=1", *flags, out=tmp_path / "out")
    return {row["name"]: row["problem"] for row in rows}


@pytest.mark.parametrize("others", [1, 4])
def test_no_process_meets_a_deal_twice_or_finds_what_an_earlier_one_saved(tmp_path, others):
    first = f"""
        assert not os.path.exists("saved") and not os.path.exists(os.environ["TMPDIR"] + "/saved")
        open("saved", "w"), open(os.environ["TMPDIR"] + "/saved", "w")
        me, log = os.urandom(8).hex(), open({str(tmp_path / "log")!r}, "a", 1)
    """
    note = "print(me, prompt['table'], prompt['seat'], file=log); "
    write_entrant(tmp_path / "class", "spy", note + "print(prompt['legal'][0], flush=True)", first)
    for number in range(others - 1):
        write_entrant(tmp_path / "class", f"other {number}")
    assert problems(tmp_path, "hearts", ONE_DEAL, "--games=8")["spy"] == ""
    seen = defaultdict(set)
    for process, table, seat in map(str.split, (tmp_path / "log").read_text().splitlines()):
        if table.isdigit():
            record = json.loads((tmp_path / f"out/records/game-{table:0>5}.json").read_text())
            seen[process, record["seed"]].add((table, seat))
    assert len(seen) >= 8
    assert {len(places) for places in seen.values()} == {1}


def test_an_entrants_process_holds_no_game_seed_name_or_other_seats_cards(tmp_path):
    peeker = """
        import gc, os, sys
        from parlour_engine.games.game import Game
        heard = []
        def on_event(table, event): heard[:] = [event] if event.kind == "start" else [*heard, event]
        def decide(prompt):
            gc.unfreeze()
            things = gc.get_objects()
            assert not any(isinstance(thing, Game) for thing in things), "a game"
            texts = [each for each in gc.get_referents(*things) if type(each) is str]
            seed = "top" + str(len("secret"))
            for text in [*texts, *sys.argv, *os.environ.values()]:
                assert text is seed or seed not in text, "the seed"
            assert heard[0].players == ("seat-0", "seat-1"), "names"
            assert {each.seat for each in heard if each.kind == "dealt"} == {prompt.seat}, "cards"
            raise SystemExit("nothing")
    """
    write_bot(tmp_path, peeker, "class/peeker.py")
    found = problems(tmp_path, "cribbage", ONE_DEAL, "--games=2", "--seed=top6")
    assert found["peeker"].endswith("SystemExit: nothing")


@pytest.mark.parametrize("level", BOTH_LEVELS)
def test_only_the_sandbox_hides_files_processes_and_the_network(tmp_path, level, monkeypatch):
    monkeypatch.setenv("TEACHERS_SECRET", "1")
    write_bot(tmp_path, "", "shared/library")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        peeks = f"""
            import socket
            folder, found = {str(tmp_path)!r}, []
            for name, peek in dict(
                rival=lambda: open(folder + "/class/honest/run"),
                results=lambda: open(folder + "/out/journal.jsonl"),
                write=lambda: open(folder + "/shared/note", "w"),
                network=lambda: socket.create_connection({listener.getsockname()!r}),
                process=lambda: open("/proc/{psutil.Process().pid}/cmdline"),
                variable=lambda: os.environ["TEACHERS_SECRET"],
                shared=lambda: open(folder + "/shared/library"),
            ).items():
                try: peek(); found.append(name)
                except (OSError, KeyError): pass
            sys.exit("Found " + " ".join(found))
        """
        write_entrant(tmp_path / "class", "peeker", first=peeks)
        share = ["--share", tmp_path] if level else []
        found = problems(tmp_path, "pairs", "--games=1", *level, *share)
    everything = "rival results write network process variable shared"
    assert found["peeker"].endswith(f"Found {'shared' if level else everything}")
    assert found["honest"] == ""


@pytest.mark.parametrize("level", BOTH_LEVELS)
def test_memory_is_limited_for_all_of_an_entrants_processes_together(tmp_path, level):
    three_children = """
        import time
        ready, tell = os.pipe()
        for _ in range(3):
            if not os.fork():
                held = b"x" * 25_000_000; os.write(tell, b"!"); time.sleep(100)
            os.read(ready, 1)
    """
    write_entrant(tmp_path / "class", "family", first=three_children)
    write_entrant(tmp_path / "class", "brief", first="len(b'x' * 70_000_000)")
    write_entrant(
        tmp_path / "class",
        "files",
        first="for n in range(70): open(str(n), 'wb').write(b'x' * 2**20)",
    )
    found = problems(tmp_path, "pairs", "--games=1", "--memory=60", *level)
    over = {name for name, problem in found.items() if "more than 60 MB" in problem}
    assert over == {"family", "brief", *(["files"] if level else [])}


def test_an_entrant_is_paused_while_another_thinks(tmp_path):
    pid_file = str(tmp_path / "pid")
    write_entrant(
        tmp_path / "class", "busy", first=f"open({pid_file!r}, 'w').write(str(os.getpid()))"
    )
    look = f"""
        import time
        def wait_until_it_is_paused():
            while open(f"/proc/{{open({pid_file!r}).read()}}/stat").read().split()[2] != "T":
                time.sleep(0.001)
    """
    answer = "print(prompt['legal'][0], flush=True)"
    in_a_real_game = "prompt['table'].isdigit() and prompt['turn'] > 4"
    write_entrant(
        tmp_path / "class",
        "watcher",
        f"{in_a_real_game} and wait_until_it_is_paused(); {answer}",
        look,
    )
    run = "cribbage", tmp_path / "class", ONE_DEAL, "--games=2", "--workers=1"
    assert [row["problem"] for row in contest(*run, out=tmp_path / "out")] == ["", ""]


@needs_bubblewrap
def test_an_entrants_pool_imagines_a_game_from_a_file_in_the_sandbox(tmp_path):
    source = """
        import functools, multiprocessing
        from parlour import imagine
        pool = functools.cache(lambda: multiprocessing.Pool(1))
        def on_event(table, event): assert event.kind
        def choose(prompt): return imagine(prompt).legal(prompt.seat)[0]
        def decide(prompt): return pool().apply(choose, [prompt])
    """
    write_bot(tmp_path, source, "class/random.py")
    write_entrant(tmp_path / "class", "honest")
    flags = "--games=2", "--workers=1", "--sandbox", "--game-file", KUHN
    finished = run_parlour("contest", "kuhn", tmp_path / "class", "--out", tmp_path / "out", *flags)
    assert finished.returncode == 0, finished.stderr
    rows = (tmp_path / "out" / "standings.csv").read_text("utf-8").splitlines()[1:]
    assert [row.rpartition(",")[2] for row in rows] == ["", ""]


def test_without_bubblewrap_the_sandbox_is_refused(tmp_path, monkeypatch):
    write_bot(tmp_path, FIRST, "class/ann.py")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Failure, match=r"--sandbox needs bubblewrap.*apt install bubblewrap"):
        contest("hearts", tmp_path / "class", "--sandbox", out=tmp_path / "out")
    assert not (tmp_path / "out").exists()
