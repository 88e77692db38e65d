"""The exception for a typed command that cannot be carried out."""


class CommandError(Exception):
    """Its message is shown to the user who typed the line."""
