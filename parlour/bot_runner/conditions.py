"""The conditions under which a command runs its bots."""

from attrs import frozen

from parlour.bot_runner.confinement import Confinement

# Time enough to start a JVM, or to read a large model, on a busy machine.
SECONDS_TO_LOAD = 60


@frozen
class Conditions:
    load_time: float | None = SECONDS_TO_LOAD
    has_terminal: bool = False
    """Whether a Python bot has the runner's standard input and output, as `breakpoint()` needs."""
    confinement: Confinement | None = None
