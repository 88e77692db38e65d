"""A player's statistics in one game, in words."""

from parlour_protocol.games.spec import GameStats
from parlour_protocol.settings import Settings
from parlour_protocol.text.games import RENDERERS
from parlour_protocol.text.scene import Scene
from parlour_protocol.wording import counted


def record_of(game: str, figures: object) -> str:
    assert isinstance(figures, GameStats), "the codec keeps only the games that it knows"
    summary = f"{counted(figures.played, 'game')} played, {figures.won:,} won."
    if not (figures.played and game in RENDERERS):
        return summary
    return f"{summary}\n{RENDERERS[game](Scene((), (), Settings())).statistics(figures)}"
