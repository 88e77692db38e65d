"""A folder of submissions, as students hand them in."""

import os

import pytest

from parlour.contest.entrants import read_entrants
from parlour.failure import Failure
from tests.bot_commands import FIRST, write_bot


def read(folder):
    return {entrant.name: entrant.bot for entrant in read_entrants(folder, folder / "out")}


def test_every_entrant_gets_a_name_of_its_own_and_litter_gets_none(tmp_path):
    odd_names = "Zoe\u0308.py", os.fsdecode(b"caf\xe9.py"), "\x1b[2Jeve.py", "eve.py", "J. Doe.PY"
    litter = ".DS_Store", "__MACOSX/._ann.py", "Thumbs.db", "out/index.html"
    for name in "ann.py", "ann/bot.py", "v1.2/homework/Main.py", *odd_names, *litter:
        write_bot(tmp_path, FIRST, name)
    bots = read(tmp_path)
    names = {"Zoë", "caf\ufffd", "eve.py", "eve.py (2)", "J. Doe", "ann", "ann.py", "v1.2"}
    assert {*bots} == names
    assert {bot.kind for bot in bots.values()} == {"python"}


def test_what_cannot_be_run_has_its_problem(tmp_path):
    for name in "ann.zip", "bob.py.txt", "cy/one.py", "cy/two.py", "eve.py":
        write_bot(tmp_path, FIRST, name)
    (tmp_path / "dan").mkdir()
    (tmp_path / "dan" / "bot.py").symlink_to("../eve.py")
    problems = read(tmp_path)
    assert "Unpack it" in problems["ann"]
    assert "bob.py.txt is not a .py file" in problems["bob.py"]
    assert "needs a bot.py or a run. It has one.py and two.py." in problems["cy"]
    assert "link to a file outside its folder" in problems["dan"]


@pytest.mark.parametrize(("name", "cause"), [(".", "no submissions"), ("typo", "Cannot read")])
def test_a_folder_without_entrants_is_a_mistake(tmp_path, name, cause):
    with pytest.raises(Failure, match=cause):
        read(tmp_path / name)
