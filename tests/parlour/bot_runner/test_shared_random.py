import random
from contextlib import ExitStack

import numpy as np

from parlour.bot_runner.shared_random import Draws
from tests.bot_commands import PROMPT, loaded, write_bot


def draws_in_turn(folder, *sources):
    draws = Draws(7, [0, 0])
    with ExitStack() as stack:
        files = [write_bot(folder, source, f"bot{n}.py") for n, source in enumerate(sources)]
        bots = [stack.enter_context(loaded(file)) for file in files]
        for bot in bots:
            bot.draws = draws
        return [bot.decide(PROMPT)[0] for bot in bots * 4]


def test_bots_draw_as_if_they_shared_the_global_generators(tmp_path):
    source = """
        import numpy, random
        def decide(prompt): return f"{random.randbytes(1000)[-4:]} {numpy.random.rand(200)[-1]}"
    """
    python, numpy = random.Random(7), np.random.RandomState(7)
    expected = [f"{python.randbytes(1000)[-4:]} {numpy.rand(200)[-1]}" for _ in range(8)]
    assert draws_in_turn(tmp_path, source, source) == expected


def test_a_bot_that_seeds_the_generator_does_not_choose_anothers_numbers(tmp_path):
    seeder = "import random\ndef decide(prompt): random.seed(0); return str(random.random())"
    honest = "import random\ndef decide(prompt): return str(random.random())"
    answers, generator = draws_in_turn(tmp_path, seeder, honest), random.Random(7)
    assert answers[0::2] == [str(random.Random(0).random())] * 4
    assert answers[1::2] == [str(generator.random()) for _ in range(4)]
