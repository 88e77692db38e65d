"""`set`."""

import pytest


def test_set_lists_the_settings_as_they_start(club):
    rows = [line.split()[:2] for line in club.person(paced=True).type("set").splitlines()[:6]]
    assert dict(rows) == {
        "speed": "400", "bell": "off", "colour": "off",
        "suits": "letters", "step": "off", "board": "chequered",
    }  # fmt: skip


def test_the_bell_rings_at_mistakes_only_when_it_is_on(club):
    ann = club.person("hearts", "zz")
    assert "\a" not in ann.seen + ann.type("set bell on", "look", "hint")
    assert ann.type("zz", "play 2c").count("\a") == 2


def test_colour_and_symbols_apply_at_once_to_the_game_on_the_screen(club):
    ann = club.person("hearts seed=a")
    assert "\x1b[31m4♦\x1b[0m" in ann.type("set Color ON", "set suits=symbols", "look")
    assert "\nGame over" in ann.type("resign")


def test_a_games_defaults_apply_until_they_are_overridden_or_reset(club):
    ann = club.person("set hearts target=50 expert:Alice tyro:Bob", "set hearts jack on")
    assert "hearts  target=50 jack=on expert:Alice tyro:Bob" in ann.type("set")
    assert "Options: target=50 jack=on" in ann.type("hearts")
    assert ann.players[1:] == ["Alice", "Bob", "tyro"]
    assert "Options: target=70 jack=on" in ann.type("hearts target=70 beginner")
    assert ann.players[1:] == ["beginner"] * 3
    assert "Options" not in ann.type("set hearts reset", "hearts")
    assert ann.players[1:] == ["tyro"] * 3


def test_default_opponents_fill_a_hosted_table(club):
    ann = club.person("set hearts expert:Alice tyro:Bob", "host hearts")
    assert "you, Alice, Bob and tyro." in ann.type("fill")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("set sped 1", "Did you mean speed?"),
        ("set speed fast", "'speed' must be a whole number."),
        ("set speed -1", "'speed' must be from 0 to 10,000."),
        ("set bell loud", "set bell on, or set bell off"),
        ("set board round", "must be chequered or plain"),
        ("set hearts target=0 expert", "'target' must be from 1"),
        ("set hearts clock=5", "belongs to one table"),
        ("set hearts me", "computer players"),
        ("set hearts exprt", "exprt"),
        ("set cribbage tyro expert", "room for 1 opponent"),
    ],
)
def test_a_bad_setting_is_told_its_cause_and_changes_nothing(club, line, cause):
    ann = club.person()
    before = ann.type("set")
    assert cause in ann.type(line)
    assert ann.type("set") == before
