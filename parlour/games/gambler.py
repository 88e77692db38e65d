"""The public names for authors of gambler bots."""

from typing import TYPE_CHECKING, TypeAlias

from parlour.games.prompt_classes import prompt_class
from parlour_engine.games.gambler.dice import bet_wins, ticket_wins
from parlour_protocol.games.gambler import (
    BetTaken,
    CashChanged,
    DiceRolled,
    FortuneTold,
    GamblerDetail,
    GamblerOptions,
    GamblerView,
    RaceRun,
    Staked,
    Standings,
    TicketsBought,
    Tied,
    TurnBegun,
    WheelSpun,
)
from parlour_protocol.games.gambler_wheel import BETS, WHEEL
from parlour_protocol.pushes import Prompt

__all__ = [
    "BETS",
    "WHEEL",
    "BetTaken",
    "CashChanged",
    "DiceRolled",
    "FortuneTold",
    "GamblerDetail",
    "GamblerOptions",
    "GamblerPrompt",
    "GamblerView",
    "RaceRun",
    "Staked",
    "Standings",
    "TicketsBought",
    "Tied",
    "TurnBegun",
    "WheelSpun",
    "bet_wins",
    "ticket_wins",
]

if TYPE_CHECKING:
    GamblerPrompt: TypeAlias = Prompt[GamblerView]
else:
    GamblerPrompt = prompt_class(GamblerView, __name__)
