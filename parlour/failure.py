"""The exception that a command raises when it cannot do its job."""


class Failure(Exception):
    """Shown as one line on standard error, with no traceback. The exit status is 1."""
