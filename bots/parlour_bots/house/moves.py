"""Calling a house bot so that, whatever it does, the game goes on."""

from functools import cache
from importlib import import_module
from types import ModuleType

from parlour_bots.house.faults import log_exception
from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice


class IllegalAction(Exception):
    """A bot chose something that is not in `legal`."""


def decide(bot: str, prompt: Prompt[object]) -> str:
    try:
        return _checked(_module(bot, prompt.game).decide(prompt), prompt)
    except Exception as error:
        return _fall_back(bot, prompt, error).action


def advise(prompt: Prompt[object]) -> Advice:
    try:
        advice: Advice = _module("expert", prompt.game).advise(prompt)
        _checked(advice.action, prompt)
    except Exception as error:
        return _fall_back("expert", prompt, error)
    return advice


def warm_up(game: str) -> None:
    try:
        _module("expert", game).warm_up()
    except Exception as error:
        log_exception("warm_up_failed", error, game=game)


def last_resort(prompt: Prompt[object]) -> Advice:
    return Advice(prompt.legal[0], "The expert failed here, so this is only the first legal move.")


@cache
def _module(bot: str, game: str) -> ModuleType:
    return import_module(f"parlour_bots.{game}.{bot}")


def _checked(action: str, prompt: Prompt[object]) -> str:
    if action not in prompt.legal:
        raise IllegalAction
    return action


def _fall_back(bot: str, prompt: Prompt[object], error: Exception) -> Advice:
    where = {"game": prompt.game, "table": prompt.table, "turn": prompt.turn}
    log_exception("bot_failed", error, bot=bot, **where)
    return last_resort(prompt)
