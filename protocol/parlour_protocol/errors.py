"""The error codes, and the exception that becomes an `error` reply."""

from typing import Literal

Code = Literal[
    "bad_json",
    "bad_request",
    "unknown_type",
    "unknown_game",
    "unknown_table",
    "unknown_player",
    "bad_option",
    "table_full",
    "not_seated",
    "stale_turn",
    "illegal_action",
    "not_allowed",
    "name_taken",
    "bad_credentials",
    "line_too_long",
    "limit",
    "unavailable",
    "internal",
]


class Refusal(Exception):
    """A request cannot be granted, and has changed nothing. The message is for a person."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
