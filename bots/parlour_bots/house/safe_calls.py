"""Calls a house bot, and plays the first legal move if it raises or chooses an illegal one."""

from parlour_bots.house.error_log import log_exception
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameDefinition
from parlour_protocol.replies import Advice


class IllegalAction(Exception):
    """A bot chose something that is not in `legal`."""


def decide(game: GameDefinition, level: str, prompt: Prompt[object]) -> str:
    try:
        return _checked(game.bot(level).decide(prompt), prompt)
    except Exception as error:
        return _fall_back(level, prompt, error).action


def advise(game: GameDefinition, prompt: Prompt[object]) -> Advice:
    try:
        advice: Advice = game.bot("expert").advise(prompt)
        _checked(advice.action, prompt)
    except Exception as error:
        return _fall_back("expert", prompt, error)
    return advice


def warm_up(game: GameDefinition) -> None:
    try:
        game.bot("expert").warm_up()
    except Exception as error:
        log_exception("warm_up_failed", error, game=game.name)


def fallback_advice(prompt: Prompt[object]) -> Advice:
    return Advice(prompt.legal[0], "The expert failed here, so this is only the first legal move.")


def _checked(action: str, prompt: Prompt[object]) -> str:
    if action not in prompt.legal:
        raise IllegalAction
    return action


def _fall_back(level: str, prompt: Prompt[object], error: Exception) -> Advice:
    where = {"game": prompt.game, "table": prompt.table, "turn": prompt.turn}
    log_exception("bot_failed", error, bot=level, **where)
    return fallback_advice(prompt)
