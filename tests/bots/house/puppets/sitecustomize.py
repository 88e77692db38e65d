"""Put on the path of the house and its workers, this swaps every bot for one that tests can steer.

A puppet plays the last legal action, unless its table's id names something else to do. The folder
in $PUPPETS has a file for each process that did any work, and may have one that holds up a game.
"""

import os
import sys
import time
from pathlib import Path
from types import ModuleType

FOLDER = Path(os.environ["PUPPETS"])


def wait_while(name):
    (FOLDER / f"pid {os.getpid()}").touch()
    while (FOLDER / name).exists():
        (FOLDER / f"reached {name}").touch()
        time.sleep(0.01)


def decide(prompt):
    wait_while(f"thinking {prompt.table}")
    match prompt.table:
        case "raise":
            raise KeyError(prompt.view.hand)
        case "cheat":
            return "play XX"
        case "crash":
            os._exit(1)
        case "print":
            print("thinking aloud", flush=True)
    return prompt.legal[-1]


def advise(prompt):
    from parlour_protocol.replies import Advice

    return Advice(decide(prompt), "It is the last.")


for game in ("hearts", "cribbage", "pairs", "gambler", "chessguess"):
    for bot in ("beginner", "tyro", "expert"):
        puppet = sys.modules[f"parlour_bots.{game}.{bot}"] = ModuleType(bot)
        puppet.decide = decide
        puppet.advise = advise
        puppet.warm_up = lambda game=game: wait_while(f"compiling {game}")
