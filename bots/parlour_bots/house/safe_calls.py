"""Calls a house bot. If it raises or chooses an illegal move, this logs why and returns None."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from attrs import evolve

from parlour_bots import review
from parlour_bots.house.error_log import describe, log
from parlour_bots.valuation import hint
from parlour_protocol.codec import Fields, decode_prompt
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameDefinition, GameRegistry
from parlour_protocol.replies import Advice
from parlour_protocol.reviews import Appraisal


class IllegalAction(Exception):
    """A bot chose something that is not in `legal`."""


def decide(games: GameRegistry, level: str, fields: Fields, effort: float = 1) -> Advice | None:
    def call(bot: Any, prompt: Prompt[object]) -> Advice:
        if effort < 1:
            return Advice(bot.decide_with_effort(prompt, effort), "")
        return Advice(bot.decide(prompt), "")

    return _guarded(games, level, fields, call)


def advise(games: GameRegistry, fields: Fields, about: str | None) -> Advice | None:
    return _guarded(games, "expert", fields, lambda _, p: hint(games[p.game], p, about))


def appraise(games: GameRegistry, fields: Fields, action: str, effort: float) -> Appraisal | None:
    try:
        return review.appraise(games[fields["game"]], decode_prompt(fields, games), action, effort)
    except Exception as error:
        _log_failure(bot="expert", game=fields["game"], table=fields["table"], **describe(error))
        return None


def warm_up(game: GameDefinition) -> bool | None:
    """Loads `expert`, and says whether it can search less."""
    try:
        expert = game.bot("expert")
        expert.warm_up()
    except Exception as error:
        # No table is involved yet, so the message can name no hidden card.
        log("warm_up_failed", game=game.name, message=str(error)[:500], **describe(error))
        return None
    return hasattr(expert, "decide_with_effort")


def _guarded(
    games: GameRegistry, level: str, fields: Fields, call: Callable[[Any, Prompt[object]], Advice]
) -> Advice | None:
    try:
        prompt = decode_prompt(fields, games)
        advice = call(games[prompt.game].bot(level), prompt)
        if advice.action not in fields["legal"]:
            raise IllegalAction
        return evolve(advice, action=str(advice.action), why=str(advice.why))
    except Exception as error:
        _log_failure(bot=level, game=fields["game"], table=fields["table"], **describe(error))
        return None


@lru_cache(maxsize=1000)
def _log_failure(**details: str) -> None:
    """A bot that fails in the same way at every move is logged once for each table."""
    log("bot_failed", **details)
