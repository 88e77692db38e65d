"""Formats a player's statistics in one game as text."""

from typing import cast

from parlour_protocol.games.spec import GameStats
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Statistics
from parlour_protocol.settings import Settings
from parlour_protocol.text.rating_wording import rating_lines
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.wording import counted


def played_and_won(figures: GameStats) -> str:
    return f"{counted(figures.played, 'game')} played, {figures.won:,} won."


def describe_statistics(registry: GameRegistry, game: str, reply: Statistics) -> str:
    figures = cast(GameStats, reply.stats[game])
    rating, opponents = (reply.ratings or {}).get(game), (reply.opponents or {}).get(game, ())
    lines = [played_and_won(figures), *rating_lines(rating, ())]
    if figures.played and type(figures) is not GameStats:
        lines.append(registry[game].text(Scene((), (), Settings())).statistics(figures))
    return "\n".join([*lines, *rating_lines(None, opponents)])
