import attrs
import pytest

from parlour.game_check import other_processes, playout
from parlour.game_check.sections import moves
from parlour_engine.games.hearts import game as hearts
from parlour_protocol.games.hearts import Passed
from tests.game_checks import report_on, verdicts_on
from tests.parlour.game_check.planted_faults import DICE, FAULTS, KUHN, LIARS


@pytest.fixture(autouse=True)
def _less_patience(monkeypatch):
    monkeypatch.setattr(other_processes, "_HASH_SEEDS", ("1", "2"))
    monkeypatch.setattr(moves, "LONGEST_GAME", 2000)
    monkeypatch.setattr(moves, "SLOWEST_MOVE", 0.02)


def edited(folder, file, old, new):
    code = file.read_text()
    assert code.count(old) == 1
    (folder / file.name).write_text(code.replace(old, new))
    return folder / file.name


def test_the_game_that_faults_are_planted_in_is_sound():
    assert {verdict.outcome for verdict in verdicts_on(DICE, moves=60)} == {"passed"}


@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_caught_and_placed(tmp_path, monkeypatch, name):
    fault = FAULTS[name]
    if name == "an endless move":
        monkeypatch.setattr(playout, "SECONDS_TO_RETURN", 0.5)
    file = edited(tmp_path, fault.file, fault.old, fault.new)
    report = report_on(file, fault.check, moves=100)
    assert f"FAIL  {fault.check}" in report
    assert fault.says in report
    if fault.line:
        [number] = [
            n for n, code in enumerate(file.read_text().splitlines(), 1) if fault.line in code
        ]
        assert f"At {file}, line {number}, in " in report
    if fault.moves is not None:
        assert f" and {fault.moves or 'no'} move" in report


def test_hearts_cannot_tell_everybody_what_was_passed(monkeypatch):
    told = attrs.make_class("Told", ["cards"], (Passed,), frozen=True)
    usual = hearts.Hearts._pass
    monkeypatch.setattr(
        hearts.Hearts,
        "_pass",
        lambda game, seat, cards: [told(seat, cards), *usual(game, seat, cards)[1:]],
    )
    assert "`event.passed.cards` gives away `passed[" in report_on("hearts", "5.2")


def test_a_secret_that_was_never_declared_is_reported_as_seen_by_everybody(tmp_path):
    file = edited(tmp_path, LIARS, " = secret(dice=6)", "")
    report = report_on(file, "5.1")
    assert "No draw is hidden" in report
    assert "seen at once by EVERYBODY, in `view.cup`" in report


def test_a_public_copy_of_a_secret_is_pointed_out(tmp_path):
    file = edited(
        tmp_path, KUHN, "    betting: list[str]\n", "    betting: list[str]\n    top: str\n"
    )
    file = edited(tmp_path, file, "[:2]\n", "[:2]\n        self.top = self.card[0]\n")
    assert "WARNING: the public `top` varies with the secret `card`." in report_on(
        file, "5.1", moves=60
    )


def test_a_game_that_declares_nothing_is_told_that_its_views_were_trusted(tmp_path):
    file = edited(tmp_path, DICE, "def may_know", "def unused")
    assert "its views were trusted" in report_on(file, "5.1")
    file = edited(tmp_path, file, "Moved(seat, verb)", "Moved(seat, action)")
    assert "gives away `pledges[" in report_on(file, "5.2")


def test_a_crash_is_reported_once(tmp_path):
    file = edited(tmp_path, DICE, "self.raises.append", "self.raises.add")
    outcomes = [verdict.outcome for verdict in verdicts_on(file, "moves", moves=60)]
    assert outcomes == ["failed", *["skipped"] * 4]
