"""Playing a subclass of `Rules` that no registry has."""

import random
import runpy
import socket
from functools import cache
from pathlib import Path

from parlour import Rules
from parlour.authoring import definition_of
from parlour_engine.chance import Chance
from parlour_engine.running_game import GameConfig, RunningGame
from parlour_protocol import codec
from parlour_protocol.events import PrivateEvent
from parlour_protocol.registry import GameRegistry
from parlour_protocol.settings import Settings
from parlour_protocol.text.reader_context import Scene

EXAMPLES = Path(__file__).parent.parent / "examples/games"


@cache
def example(name):
    defined = runpy.run_path(EXAMPLES / f"{name}.py").values()
    return next(each for each in defined if getattr(each, "name", None) == name)


class OneMove(Rules):
    """A base for small games: each seat in turn says `go`, and then the game is over."""

    seats = 2
    moves: int = 0

    def to_act(self):
        return self.players[self.moves : self.moves + 1]

    def legal(self, seat):
        return ["go"]

    def apply(self, seat, action):
        self.moves += 1

    def scores(self):
        return [0 for _ in self.players]


def registry_of(rules):
    return GameRegistry([definition_of(rules)])


def new_table(rules, seed="test", seats=None, **options):
    seats = seats or definition_of(rules).spec.seats[0]
    return RunningGame(
        "test", registry_of(rules), GameConfig(rules.name, seats, str(seed), options)
    )


def random_prompts(table, seed):
    """Plays at random, and yields each prompt before answering it."""
    luck = random.Random(seed)
    while table.turns:
        prompt = table.prompt(min(table.turns))
        yield prompt
        table.act(prompt.seat, luck.choice(prompt.legal))


def as_a_bot_gets(table, seat):
    line = codec.encode(table.prompt(seat))
    return codec.decode_prompt(codec.parse(line), registry_of(table.game.authored))


def imagined(table, seat, times):
    """The states of games that are imagined from the seat's prompt."""
    view = as_a_bot_gets(table, seat).view
    return [table.game.imagine(view, seat, Chance(str(n))).state for n in range(times)]


def seen(table, seat):
    return codec.plain(table.game.view(seat))


def sent_to(seat, events):
    mine = (each for each in events if not isinstance(each, PrivateEvent) or each.seat == seat)
    return [(each.kind, *codec.plain(each).values()) for each in mine]


def renderer(rules, *mine, **settings):
    return definition_of(rules).text(Scene(["Ann", "Bob", "Cy"], mine, Settings(**settings)))


def narration(rules, seat, events):
    reader = renderer(rules, seat)
    return [beat.text for event in events for beat in reader.narrate(event)]


def screen_after(server, *lines):
    with server.connect() as sock:
        sock.sendall("".join(f"{line}\n" for line in lines).encode())
        sock.shutdown(socket.SHUT_WR)
        return sock.makefile().read()
