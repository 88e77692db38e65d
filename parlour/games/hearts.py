"""The public names for authors of hearts bots."""

from typing import TYPE_CHECKING, TypeAlias

from parlour.games.prompt_classes import prompt_class
from parlour_engine.games.hearts.hidden_cards import possible_holders
from parlour_engine.games.hearts.tricks import card_points, trick_points
from parlour_protocol.games.hearts import (
    LOW_TO_HIGH,
    DealScored,
    Dealt,
    HeartsDetail,
    HeartsOptions,
    HeartsView,
    NewDeal,
    Passed,
    Played,
    Received,
    TrickTaken,
    trick_winner,
)
from parlour_protocol.pushes import Prompt

__all__ = [
    "LOW_TO_HIGH",
    "DealScored",
    "Dealt",
    "HeartsDetail",
    "HeartsOptions",
    "HeartsPrompt",
    "HeartsView",
    "NewDeal",
    "Passed",
    "Played",
    "Received",
    "TrickTaken",
    "card_points",
    "possible_holders",
    "trick_points",
    "trick_winner",
]

if TYPE_CHECKING:
    HeartsPrompt: TypeAlias = Prompt[HeartsView]
else:
    HeartsPrompt = prompt_class(HeartsView, __name__)
