"""The public names for authors of cribbage bots."""

from typing import TYPE_CHECKING, TypeAlias

from parlour.games.prompt_classes import prompt_class
from parlour_engine.games.cribbage.counting import VALUE, pegs, show, worth
from parlour_protocol.games.cribbage import (
    CribbageDetail,
    CribbageOptions,
    CribbageView,
    Cut,
    Dealt,
    Discarded,
    Item,
    Muggins,
    NewDeal,
    Pegged,
    Played,
    SaidGo,
    Showing,
    Shown,
    StarterTurned,
)
from parlour_protocol.pushes import Prompt

__all__ = [
    "VALUE",
    "CribbageDetail",
    "CribbageOptions",
    "CribbagePrompt",
    "CribbageView",
    "Cut",
    "Dealt",
    "Discarded",
    "Item",
    "Muggins",
    "NewDeal",
    "Pegged",
    "Played",
    "SaidGo",
    "Showing",
    "Shown",
    "StarterTurned",
    "pegs",
    "show",
    "worth",
]

if TYPE_CHECKING:
    CribbagePrompt: TypeAlias = Prompt[CribbageView]
else:
    CribbagePrompt = prompt_class(CribbageView, __name__)
