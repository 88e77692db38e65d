"""Replaces every bot with a fake that tests control. Tests put it on the house's PYTHONPATH.

A fake bot plays the last legal action, unless its table's id names something else to do. If
the id begins with "expert", `tyro` plays the second action. With less effort, it is the third. Each
process that does any work leaves a file in $FAKE_BOTS_FOLDER. A test pauses a search or a compile
by creating a file there that is named after it.
"""

import os
import sys
import time
from pathlib import Path
from types import ModuleType

FOLDER = Path(os.environ["FAKE_BOTS_FOLDER"])


def wait_while(name):
    (FOLDER / f"pid {os.getpid()}").touch()
    while (FOLDER / name).exists():
        (FOLDER / f"reached {name}").touch()
        time.sleep(0.01)


def decide(prompt):
    wait_while(f"thinking {prompt.table}")
    match prompt.table.removeprefix("expert "):
        case "raise":
            raise KeyError(prompt.view.hand)
        case "cheat":
            return "play XX"
        case "crash":
            os._exit(1)
        case "print":
            print("thinking aloud", flush=True)
    return prompt.legal[-1]


def decide_with_effort(prompt, effort):
    return prompt.legal[2]


def decide_as_tyro(prompt):
    return prompt.legal[1] if prompt.table.startswith("expert ") else decide(prompt)


def warm_up(game):
    wait_while(f"compiling {game}")
    if (FOLDER / "no weights").exists():
        raise OSError("the weights are missing")


def evaluate(prompt, focus):
    from parlour_bots.valuation import Valuation

    values = dict.fromkeys([decide(prompt), *prompt.legal], 0)
    return Valuation("points", "move", values, lambda action: f"Not {action}.")


for game in ("hearts", "cribbage", "pairs", "gambler", "chessguess"):
    for bot in ("beginner", "tyro", "expert"):
        fake = sys.modules[f"parlour_bots.{game}.{bot}"] = ModuleType(bot)
        fake.decide = decide_as_tyro if bot == "tyro" else decide
        fake.decide_with_effort = decide_with_effort
        fake.evaluate = evaluate
        fake.warm_up = lambda game=game: warm_up(game)
