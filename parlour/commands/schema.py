"""`parlour schema`."""

import json

from parlour_protocol.schema import message_schema


def schema() -> None:
    """Print the JSON Schema (2020-12) that any single message validates against."""
    print(json.dumps(message_schema(), indent=2))
