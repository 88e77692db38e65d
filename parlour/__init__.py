"""Five classic games, for people and for bots. `__all__` is the whole public API.

A bot is one function, which is given a prompt and returns one of `prompt.legal`:

    def decide(prompt: HeartsPrompt) -> str:
        return prompt.legal[0]

Importing this loads the messages and the pure rules. The network code and `Rules` are loaded when
they are first used, and the server and the house only by the commands that run them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from parlour.checked_game import Game
from parlour.games import chessguess, cribbage, gambler, hearts, pairs
from parlour.games.chessguess import ChessGuessPrompt, ChessGuessView
from parlour.games.cribbage import CribbagePrompt, CribbageView
from parlour.games.gambler import GamblerPrompt, GamblerView
from parlour.games.hearts import HeartsPrompt, HeartsView
from parlour.games.pairs import PairsPrompt, PairsView
from parlour_protocol.cards import PACK, RANKS, SUITS, Card, card_name, read_card
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Away, Back, Event, Joined, Left, Resigned, Said, Start, TimedOut
from parlour_protocol.pushes import Prompt, Result
from parlour_protocol.replies import Advice

if TYPE_CHECKING:
    from parlour import envs as envs
    from parlour.authoring import DeclarationError, Rules
    from parlour.authoring.fields import hidden, option, per_seat, public, secret
    from parlour.authoring.value_types import HIDDEN, Seat
    from parlour.bot_client import play_game, run_bot
    from parlour.description import describe, read_move
    from parlour.evaluation import evaluate
    from parlour.house_levels import beginner, expert, tyro
    from parlour.positions.writing import position
    from parlour.prompt_parser import read_prompt
    from parlour.replay.record_file import read_record
    from parlour.simulation import imagine, new_game
    from parlour_clients.bot.runner import Finish
    from parlour_clients.connection import Disconnected

__all__ = [  # noqa: RUF022
    # Prompts and views
    "Prompt", "HeartsPrompt", "CribbagePrompt", "PairsPrompt", "GamblerPrompt", "ChessGuessPrompt",
    "HeartsView", "CribbageView", "PairsView", "GamblerView", "ChessGuessView", "read_prompt",
    # Each game's options, events and scoring functions
    "hearts", "cribbage", "pairs", "gambler", "chessguess",
    # Events and results of any game
    "Event", "Joined", "Left", "Start", "Said", "TimedOut", "Resigned", "Away", "Back", "Result",
    # Cards
    "Card", "PACK", "RANKS", "SUITS", "card_name", "read_card",
    # Looking ahead
    "imagine", "Game", "evaluate",
    # Games with no server
    "new_game", "position", "beginner", "tyro", "expert",
    # Playing in words
    "describe", "read_move",
    # Looking back
    "read_record",
    # Running a bot
    "play_game", "run_bot", "Finish", "Disconnected", "Refusal",
    # Writing a game
    "Rules", "option", "public", "per_seat", "secret", "hidden", "Seat", "HIDDEN", "Advice",
    "DeclarationError",
]  # fmt: skip

_ON_DEMAND = {
    "parlour.authoring": ("Rules", "DeclarationError"),
    "parlour.authoring.fields": ("option", "public", "per_seat", "secret", "hidden"),
    "parlour.authoring.value_types": ("Seat", "HIDDEN"),
    "parlour.bot_client": ("play_game", "run_bot"),
    "parlour.description": ("describe", "read_move"),
    "parlour.evaluation": ("evaluate",),
    "parlour.house_levels": ("beginner", "tyro", "expert"),
    "parlour.positions.writing": ("position",),
    "parlour.prompt_parser": ("read_prompt",),
    "parlour.replay.record_file": ("read_record",),
    "parlour.simulation": ("imagine", "new_game"),
    "parlour_clients.bot.runner": ("Finish",),
    "parlour_clients.connection": ("Disconnected",),
}

# Hidden from type checkers, which would otherwise accept any name at all.
if not TYPE_CHECKING:

    def __getattr__(name):
        if name == "envs":
            return import_module("parlour.envs")
        for module, names in _ON_DEMAND.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
