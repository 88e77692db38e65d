"""Decides which games an arena plays, with which seeds and which bot in each seat.

Games come in groups that share a seed. For each group the bots are shuffled into a ring, and the
ring is rotated by one place after each game. So every bot plays the same cards from every seat,
once. This gives A B then B A in cribbage, A B A B then B A B A in hearts, the same deal to each bot
in a solitaire, and new opponents in each group when there are more bots than seats.
"""

import os
from collections.abc import Mapping, Sequence
from hashlib import sha256

from attrs import field, frozen

from parlour.arena.results import Move
from parlour.bot_runner.conditions import Conditions
from parlour.bot_runner.spec import BotSpec
from parlour.game_source import GameSource
from parlour.installed_games import game_sources, installed_games
from parlour_engine.chance import Stream
from parlour_engine.running_game import GameConfig
from parlour_protocol.fields import Json
from parlour_protocol.wording import printable

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # So that a bot that loops over a set plays the same every time.
    "OMP_NUM_THREADS": "1",  # There is already a worker for each core.
    "OPENBLAS_NUM_THREADS": "1",
}


@frozen
class ScheduledGame:
    """One game to be played."""

    id: str
    config: GameConfig
    lineup: Sequence[int]
    """For each seat, the index of its bot in `WorkerConfig.bots`."""
    moves: Sequence[Move] = ()
    """Moves to make first, when the game does not start from the beginning."""
    stop_after: int | None = None
    """If given, the game is abandoned after this many moves in all."""


@frozen
class WorkerConfig:
    """What a worker needs to know: the bots, and the conditions under which it runs them."""

    bots: Sequence[BotSpec]
    folder: str
    """The worker's working directory."""
    clock: float | None
    servers: Sequence[tuple[str, int]] = ()
    keeps_records: bool = False
    conditions: Conditions = field(factory=Conditions)
    environment: Mapping[str, str] = field(
        factory=lambda: {name: os.environ.get(name, value) for name, value in _ENVIRONMENT.items()}
    )
    """It is settled where the run starts, since Dask sets these variables in its own way."""
    game_sources: Sequence[GameSource] = field(factory=game_sources)
    """The code of the game files, which a worker on another machine does not have."""

    def label(self, bot: int) -> str:
        """A bot's name for display, with its number if the same bot is entered twice."""
        name = self.bots[bot].name
        is_shared = sum(other.name == name for other in self.bots) > 1
        return printable(name) + (f" #{bot + 1}" if is_shared else "")

    def is_remote(self, bot: int) -> bool:
        return self.bots[bot].kind == "player"

    @property
    def is_contest(self) -> bool:
        return self.conditions.confinement is not None


@frozen
class Plan:
    """A run's settings, from which each of its games can be computed."""

    game: str
    rules_version: int
    options: Mapping[str, Json]
    seats: int
    seed: str
    worker_config: WorkerConfig

    @property
    def group_size(self) -> int:
        return len(self.worker_config.bots)

    def total_games(self, games_each: int) -> int:
        """The number of games, in whole groups, that gives every bot at least `games_each`."""
        return -(-games_each // min(self.seats, self.group_size)) * self.group_size

    def scheduled_game(self, number: int) -> ScheduledGame:
        """The run's game with this index, counting from 0."""
        group, rotation = divmod(number, self.group_size)
        seed = f"{self.seed}/{group + 1}"
        ring = Stream(seed, "ring").shuffled(range(self.group_size))
        lineup = tuple(ring[(rotation + seat) % len(ring)] for seat in range(self.seats))
        return ScheduledGame(
            str(number + 1), GameConfig(self.game, self.seats, seed, self.options), lineup
        )

    def defining_settings(self) -> dict[str, Json]:
        """All the settings that affect results. A journal resumes only a run that matches them."""
        bots = self.worker_config.bots
        sources = {bot.text: bot.source for bot in bots if bot.source is not None}
        return {
            "game": self.game,
            "rules": self.rules_version,
            "fingerprint": installed_games()[self.game].fingerprint,
            "options": self.options,
            "seats": self.seats,
            "seed": self.seed,
            "clock": self.worker_config.clock,
            "bots": [bot.text for bot in bots],
            "code": [sha256(source).hexdigest() for source in sources.values()],
        }
