"""Finding the games that are installed: the built-in ones, and those of other packages."""

from functools import cache

from parlour.built_in_games import BUILT_IN_GAMES
from parlour.failure import Failure
from parlour_protocol.registry import GameDefinition, GameRegistry

ENTRY_POINT_GROUP = "parlour.games"


@cache
def installed_games() -> GameRegistry:
    """The registry that a process hands to its parts. Raises a Failure if a game cannot be used."""
    # Imported late, since it is slow to import and a bot that only reads prompts never needs it.
    from importlib.metadata import entry_points

    games = list(BUILT_IN_GAMES)
    for entry_point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda each: each.name):
        source = f"The installed game {entry_point.name} ({entry_point.value})"
        try:
            game = entry_point.load()
        except Exception as error:
            raise Failure(f"{source} does not load: {type(error).__name__}: {error}") from error
        if not isinstance(game, GameDefinition):
            raise Failure(f"{source} is not a GameDefinition.")
        games.append(game)
    try:
        return GameRegistry(games)
    except ValueError as error:
        raise Failure(f"{error} Uninstall one of them.") from None
