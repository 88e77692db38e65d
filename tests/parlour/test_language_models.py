"""`describe`, `read_move` and the example bot."""

import random
import re
import runpy
import shlex
import shutil
from itertools import combinations, product
from pathlib import Path

import pytest
from attrs import evolve

from parlour import PACK, describe, new_game, position
from parlour_protocol.codec import plain
from tests.games import GAMES
from tests.servers import run_parlour

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "language_model" / "model_bot.py"
ModelBot = runpy.run_path(str(EXAMPLE))["ModelBot"]
PROMPT = position("hearts", hand="QS 2S 9D", trick="KS")


def moves_offered(text):
    """Expands the patterns at the end of a description."""
    for line in re.split(r"egal moves.*:\n", text)[-1].split("\n"):
        choices = []
        for size, cards, words, word in re.findall(
            r"<any (\d) of: (.+?)>|<one of: (.+?)>|(\S+)", line
        ):
            sets = size and map(" ".join, combinations(cards.split(), int(size)))
            choices.append(sets or (words or word).split(", "))
        yield from map(" ".join, product(*choices))


@pytest.mark.parametrize("name", [*GAMES, ROOT / "examples/games/ohhell.py"])
def test_a_description_has_exactly_the_legal_moves_and_the_cards_of_the_view(name):
    game, luck = new_game(name, seed=1), random.Random(1)
    for _ in range(40):
        if not game.to_act():
            break
        prompt = game.prompt(game.to_act()[0])
        text = describe(prompt)
        assert sorted(moves_offered(text)) == sorted(prompt.legal)
        assert len(text) < 2000
        shown, known = ({*re.findall(r"\w+", t)} & {*PACK} for t in (text, str(plain(prompt.view))))
        assert shown == known or name == "gambler"  # It has no cards, but has a bet called AC.
        game.apply(prompt.seat, luck.choice(prompt.legal))


def test_rules_options_names_and_the_clock_are_told():
    prompt = evolve(new_game("hearts", jack=True).prompt(0), time=9.5)
    text = describe(prompt, rules=True, players=["me", "Ann\x1b[2J", "tyro", "tyro"])
    assert text.startswith(GAMES["hearts"].rules.strip())
    assert "jack=true: The jack of diamonds" in text
    assert "Pass three cards to Ann. You have 9 seconds." in text
    assert GAMES["hearts"].rules.strip() not in describe(prompt)


def test_a_game_that_is_not_installed_is_described_from_its_json():
    text = describe(evolve(PROMPT, game="other", view={"heap": 3}, legal=["take 1"]))
    assert '{"heap": 3}' in text
    assert list(moves_offered(text)) == ["take 1"]


def scripted(*answers):
    questions = []
    bot = ModelBot(lambda question: questions.append(question) or answers[len(questions) - 1])
    return bot, questions


@pytest.mark.parametrize(
    "answer",
    [
        "qs",
        "I could play 2S, but no.\n\n**Move:** `play QS`.",
        "<think>Move: play 2S</think>I'll play the queen of spades, since the king takes it!",
        "My answer is: Q♠",
        "My move is QS.",
        "Move: QS\n\nThis move is the safest.",
    ],
)
def test_the_example_bot_reads_a_chatty_answer(answer):
    bot, _ = scripted(answer)
    assert bot(PROMPT) == "play QS"
    assert +bot.counts == {"decisions": 1}


def test_the_example_bot_tries_again_with_the_reason():
    bot, questions = scripted("Move: play 9D", "Either play QS or play 2S.", "2s")
    assert bot(PROMPT) == "play 2S"
    assert "You must follow suit" in questions[1]
    assert "several moves" in questions[2]
    assert +bot.counts == {"decisions": 1, "retries": 2}


def test_the_example_bot_counts_a_fallback_but_not_a_forced_move(capsys):
    bot, _ = scripted("", "Hello!", "Move: pass")
    assert bot(position("hearts", hand="QS 9D", trick="KS")) == "play QS"
    assert bot(PROMPT) in PROMPT.legal
    assert bot.counts == {"decisions": 1, "retries": 2, "fallbacks": 1}
    assert capsys.readouterr().err == "Fallback to a random move: 1 of 1 decisions.\n"


@pytest.mark.slow
def test_the_guides_model_is_measured_and_reviewed(tmp_path):
    guide = (ROOT / "docs" / "language-models.md").read_text()
    shutil.copy(EXAMPLE, tmp_path)
    (tmp_path / "my_model.py").write_text(re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1])
    arena, review = re.findall(r"^\$ parlour (.+)", guide, re.MULTILINE)
    for command in arena, review:
        run = run_parlour(*shlex.split(command), cwd=tmp_path)
        assert run.returncode == 0, run.stderr
        assert "my_model" in run.stdout
        assert "Fallback" not in run.stderr
