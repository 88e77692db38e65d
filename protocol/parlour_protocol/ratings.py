"""Ratings, as they appear in messages. A lead of 400 points is odds of ten to one."""

from collections.abc import Sequence

from attrs import field, frozen

from parlour_protocol.fields import LEFT_OUT_AT_DEFAULT

PROVISIONAL_GAMES = 10
"""A rating is provisional until it rests on this many games."""
NEEDS_A_PASSWORD = "Each player in a rated game needs a name with a password"
YOU_NEED_A_PASSWORD = f"{NEEDS_A_PASSWORD}, and you have none."
"""How to get one depends on the client, so the server does not say."""


@frozen
class RatingChange:
    """What a rated game did to a player's rating."""

    before: int
    after: int
    provisional: bool


@frozen
class Standing:
    """A line of a leaderboard. `low` to `high` is a 95% interval for the rating."""

    place: int
    """From 1."""
    name: str
    rating: int
    low: int
    high: int
    games: int
    provisional: bool
    """Whether it rests on few games."""
    version: str | None = field(default=None, metadata=LEFT_OUT_AT_DEFAULT)
    """On the ladder, where each version of a bot has a line."""


@frozen
class PlayerRating:
    """A player's rating in one game. `low` to `high` is a 95% interval."""

    rating: int
    low: int
    high: int
    games: int
    provisional: bool
    course: Sequence[int]
    """The rating before each of the last 20 rated games, oldest first, and then the present one."""


@frozen
class RecordAgainst:
    """How often a player finished ahead of this opponent, level, and behind."""

    name: str
    won: int
    drawn: int
    lost: int
