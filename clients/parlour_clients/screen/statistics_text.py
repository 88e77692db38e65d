"""Formats a player's statistics in one game as text."""

from parlour_protocol.games.spec import GameStats
from parlour_protocol.registry import GameRegistry
from parlour_protocol.settings import Settings
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.wording import counted


def played_and_won(figures: GameStats) -> str:
    return f"{counted(figures.played, 'game')} played, {figures.won:,} won."


def describe_statistics(registry: GameRegistry, game: str, figures: GameStats) -> str:
    summary = played_and_won(figures)
    if not figures.played or type(figures) is GameStats:
        return summary
    return f"{summary}\n{registry[game].text(Scene((), (), Settings())).statistics(figures)}"
