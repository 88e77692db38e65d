"""Reading a game file, and the one message for each thing that can be wrong with it."""

import random
import re

import pytest

from parlour.failure import Failure
from parlour.game_files import load_game_file
from tests.countdown import AS_VERSION_2, SOURCE, write_game
from tests.games import registry_with


def fingerprint_of(path):
    (game,) = load_game_file(path)
    return game.fingerprint


@pytest.mark.parametrize(
    "saved",
    [
        SOURCE.encode(),
        SOURCE.encode("utf-8-sig"),
        SOURCE.encode("utf-16"),
        SOURCE.replace("\n", "\r\n").encode(),
        SOURCE.replace("    ", "\t").replace('"', "'").rstrip().encode(),
        SOURCE.replace("nought.", "z\xe9ro.").replace("= 9", "= (9)  # Odd.").encode(),
        SOURCE.replace("    left:", "    version = 7\n    left:").encode(),
    ],
)
def test_a_stored_fingerprint_still_fits_however_the_file_is_saved(tmp_path, saved):
    (tmp_path / "any name.v1.py").write_bytes(saved)
    assert fingerprint_of(tmp_path / "any name.v1.py") == "7b32b2f88674"


def test_an_edit_to_the_file_or_to_a_module_that_it_imports_changes_the_fingerprint(tmp_path):
    seen = set()
    for start, step in (9, 1), (8, 1), (9, 2):
        (tmp_path / "sizes.py").write_text(f"STEP = {step}")
        edits = ("import sys", "import sizes"), ("= 9", f"= {start}")
        seen.add(fingerprint_of(write_game(tmp_path / "game.py", *edits)))
    assert len(seen) == 3


def test_files_with_one_stem_have_their_own_modules_and_shadow_no_library(tmp_path):
    files = []
    for name, start in ("short", 3), ("long", 30):
        edits = ("import sys", "import random\nfrom parts.sizes import START"), ("countdown", name)
        files.append(write_game(tmp_path / name / "random.py", *edits, ("= 9", "= START")))
        (tmp_path / name / "parts").mkdir()
        (tmp_path / name / "parts/sizes.py").write_text("from .base import START")
        (tmp_path / name / "parts/base.py").write_text(f"START = {start}")
    registry = registry_with(*files)
    modules = [registry[name].rules.authored.legal.__globals__ for name in ("short", "long")]
    assert [(each["START"], each["random"]) for each in modules] == [(3, random), (30, random)]


def test_a_game_that_a_variant_imports_is_not_loaded_twice(tmp_path):
    base, variant = write_game(tmp_path / "base.py"), tmp_path / "quick.py"
    variant.write_text("from base import Countdown\nclass Quick(Countdown):\n    name = 'quick'")
    assert list(registry_with(base, variant).added) == ["countdown", "quick"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("def legal(self, seat):", "def legal(self, seat)", "line 14: SyntaxError: expected ':'"),
        ("import sys", "import nowhere", "line 2: ModuleNotFoundError: No module named 'nowhere'"),
        ("import sys", "import sys; sys.exit(3)", "line 2: It exits the program."),
        ("import sys", "import sys\0", "line 2: .*null bytes"),
        ("import sys", "return", "line 2: SyntaxError: 'return' outside function"),
        ("import sys", "raise OSError('a\\n\\x1b[2Jb')", "line 2: OSError: a b"),
        ("= 9", "= 9 // 0", "line 8: ZeroDivisionError"),
        ('", 2', '", "two"', "line 6: .*`seats` must be a number"),
        ("def scores", "def points", "line 6: .*`scores` must be written"),
        ('"countdown"', '"help"', "line 6: Players type 'help' for something else"),
        ('"countdown"', '"expert"', "line 6: Players type 'expert' for something else"),
        ('"countdown"', '"Count Down"', "line 6: A game's name is up to 20 small letters"),
        ('name, seats = "countdown", 2', "seats = 2", "line 6: Countdown needs a `name`"),
        ("= 9", "= 9; lowest_win = True", "line 6: .*`lowest_win`. Did you mean `lowest_wins`"),
        ("= 9", "= 9\n    def setup(self): ...", "line 6: .*`setup`. Did you mean `start`"),
        ("= 9", "= 9\n    def winner(self): ...", "line 6: .*`winner`. Did you mean `winners`"),
        ("(Rules)", "", "has no game in it"),
    ],
)
def test_a_mistake_gets_one_line_with_the_file_and_the_line(tmp_path, old, new, message):
    with pytest.raises(Failure) as raised:
        load_game_file(write_game(tmp_path / "game.py", (old, new)))
    assert re.fullmatch(rf"\S*game\.py,? {message}.*", str(raised.value))


def test_a_field_or_a_method_that_is_used_can_have_a_name_like_one_of_parlours(tmp_path):
    own = "= 9\n    score: int = 0\n    def winner(self): return 1 - self.turn"
    edits = ("= 9", own), ("seat != self.turn", "seat == self.winner()")
    (game,) = load_game_file(write_game(tmp_path / "game.py", *edits))
    assert game.name == "countdown"


@pytest.mark.timeout(method="thread")
def test_a_file_that_never_finishes_loading_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr("parlour.game_files._SECONDS_TO_LOAD", 0.1)
    with pytest.raises(Failure, match=r"game\.py, line 2: .*ran for more than 0.1 s"):
        load_game_file(write_game(tmp_path / "game.py", ("import sys", "while True: pass")))


def test_a_mistake_in_a_module_beside_the_file_names_that_module(tmp_path):
    (tmp_path / "sizes.py").write_text("\nSTART = FINISH")
    with pytest.raises(Failure, match=r"sizes\.py, line 2: NameError"):
        load_game_file(write_game(tmp_path / "game.py", ("import sys", "import sizes")))


def test_a_clash_names_both_games_unless_they_are_versions_of_one(tmp_path):
    old, copy = write_game(tmp_path / "old.py"), write_game(tmp_path / "copy.py")
    with pytest.raises(ValueError, match=r"copy.py, line 6: Two .*old.py, line 6.*version = 2"):
        registry_with(old, copy)
    with pytest.raises(ValueError, match=r"h.py, line 6: Two games are called hearts.* built in"):
        registry_with(write_game(tmp_path / "h.py", ("countdown", "hearts"), AS_VERSION_2))
    registry = registry_with(write_game(tmp_path / "new.py", AS_VERSION_2), old)
    assert list(registry).count("countdown") == 1
    assert [registry[name].rules.version for name in ("countdown", "countdown@1")] == [2, 1]
