"""Playing games with no server."""

import random

from parlour.game_files import load_game_file
from parlour.installed_games import installed_games
from parlour_engine.running_game import GameConfig, RunningGame
from parlour_protocol.registry import GameRegistry

REGISTRY = installed_games()
GAMES = {name: game.spec for name, game in REGISTRY.items()}
RULES = {name: game.rules for name, game in REGISTRY.items()}


def new_table(game, *, seed="test", seats=None, setup=None, **options):
    return RunningGame(
        "test", REGISTRY, GameConfig(game, seats or GAMES[game].seats[0], seed, options, setup)
    )


def play(table, *actions):
    """Makes each move for the first seat that must act, and returns all the events."""
    return [event for action in actions for event in table.act(min(table.turns), action)]


def at_random(seed):
    """A `decide` that plays any legal action."""
    luck = random.Random(seed)
    return lambda prompt: luck.choice(prompt.legal)


def play_out(table, *deciders):
    """Finishes the game with one `decide` for each seat, or one for all. Returns all the events."""
    events = []
    while table.turns:
        seat = min(table.turns)
        events += table.act(seat, deciders[seat % len(deciders)](table.prompt(seat)))
    return events


def of_kind(events, kind):
    return [event for event in events if event.kind == kind]


def registry_with(*files):
    return GameRegistry([*REGISTRY.values(), *(g for file in files for g in load_game_file(file))])
