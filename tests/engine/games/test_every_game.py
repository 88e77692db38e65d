"""Every registered game passes `parlour check game`, and meets a few stricter standards."""

import random

import pytest

from parlour.game_check import other_processes, run
from parlour.game_check.sections import SECTIONS
from parlour.game_check.sections.moves import may_be_long
from parlour_engine.chance import Chance
from parlour_protocol import codec
from parlour_protocol.errors import Refusal
from tests.game_checks import verdicts_on
from tests.games import REGISTRY, at_random, new_table, play_out

TABLES = [
    each for game in REGISTRY.values() for each in run.tables_of(game) if not may_be_long(each)
]


@pytest.mark.parametrize("section", [section.name for section in SECTIONS])
@pytest.mark.parametrize("game", REGISTRY)
def test_the_game_passes_its_checks(monkeypatch, game, section):
    """To be quick, this leaves out the extremes of numbers, and looks for leaks at one table."""
    tables = [table for table in TABLES if table.game == game]
    monkeypatch.setattr(run, "tables_of", lambda _: tables[:1] if section == "leaks" else tables)
    monkeypatch.setattr(other_processes, "_HASH_SEEDS", ["1"])
    assert [each for each in verdicts_on(game, section) if each.outcome != "passed"] == []


@pytest.fixture(params=TABLES, ids=lambda table: f"{table.game}-{table.seats}-{table.options}")
def make_table(request):
    table = request.param
    return lambda seed: new_table(
        table.game, seed=str(seed), seats=table.seats, **table.options or {}
    )


def decisions(table, seed, most):
    """Plays at random, and yields each prompt before answering it."""
    rng = random.Random(seed)
    for _ in range(most):
        if not table.turns:
            return
        prompt = table.prompt(rng.choice(sorted(table.turns)))
        yield prompt
        table.act(prompt.seat, rng.choice(prompt.legal))


def test_nonsense_is_never_taken_for_a_move_and_is_refused_in_a_whole_sentence(make_table):
    actions = {action for prompt in decisions(make_table(3), 3, 120) for action in prompt.legal}
    verbs = sorted({action.split()[0] for action in actions})
    mangled = [f"{verb} {tail}" for verb in verbs for tail in ("x", "0 0 0 0", "\x1b[2J", "²")]
    table, rng, actions = make_table(4), random.Random(4), sorted(actions)
    for prompt in decisions(table, 4, most=60):
        others = rng.sample(actions, min(10, len(actions)))
        for action in {*others, *verbs, *mangled, "", "dance"} - set(prompt.legal):
            with pytest.raises(Refusal, match=r"[.?]$"):
                table.act(prompt.seat, action)


def test_the_seed_decides_the_whole_game(make_table):
    def history(seed):
        table = make_table(seed)
        return codec.dumps([table.opening, play_out(table, at_random(5)), table.outcome])

    assert history(5) == history(5) != history(6)


def test_an_imagined_game_can_be_played_to_the_end(make_table):
    table, rng = make_table(12), random.Random(12)
    *_, prompt = decisions(table, 12, most=9)
    imagined = table.game.imagine(prompt.view, prompt.seat, Chance("twin"))
    while seats := imagined.to_act():
        imagined.apply(seats[0], rng.choice(imagined.legal(seats[0])))
    assert imagined.view(None).phase == "over"
