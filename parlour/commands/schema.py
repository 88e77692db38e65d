"""`parlour schema`."""

import json

from parlour.flags import GameFiles
from parlour.installed_games import installed_games, use_game_files
from parlour_protocol.message_schema import message_schema


def schema(*, game_file: GameFiles = None) -> None:
    """Print the JSON Schema (2020-12) that any single message validates against."""
    use_game_files(game_file)
    print(json.dumps(message_schema(installed_games()), indent=2))
