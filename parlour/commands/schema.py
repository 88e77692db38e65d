"""`parlour schema`."""

import json

from parlour.installed_games import installed_games
from parlour_protocol.message_schema import message_schema


def schema() -> None:
    """Print the JSON Schema (2020-12) that any single message validates against."""
    print(json.dumps(message_schema(installed_games()), indent=2))
