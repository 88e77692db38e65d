"""The house's log, on standard error, for what goes wrong and for changes in a cluster."""

import os
import sys
from pathlib import Path
from traceback import extract_tb

# The format is kept in the environment, so that the worker processes inherit it.
_FORMAT_VARIABLE = "PARLOUR_HOUSE_LOG_FORMAT"
# Runaway recursion has a thousand.
_FRAMES_SHOWN = 12


def set_log_format(name: str) -> None:
    """Sets `text` or `json`. It must match the server's format, since the two share a log."""
    os.environ[_FORMAT_VARIABLE] = name


def log(event: str, severity: str = "error", /, **details: object) -> None:
    # The import takes longer than all the rest of the house's start, and is rarely needed.
    import structlog

    processors: list[structlog.typing.Processor] = [
        structlog.processors.TimeStamper(fmt="%Y-%m-%dT%H:%M:%SZ"),
        structlog.processors.add_log_level,
        structlog.processors.JSONRenderer()
        if os.environ.get(_FORMAT_VARIABLE) == "json"
        else structlog.processors.KeyValueRenderer(key_order=["timestamp", "level", "event"]),
    ]
    logger = structlog.wrap_logger(structlog.WriteLogger(sys.stderr), processors)
    getattr(logger, severity)(event, **details)


def describe(error: Exception) -> dict[str, str]:
    """What was raised and where. The message is left out, as it may name a hidden card."""
    frames = extract_tb(error.__traceback__)
    trace = [f"{Path(frame.filename).name}:{frame.lineno}:{frame.name}" for frame in frames]
    return {"error": type(error).__name__, "trace": " > ".join(trace[-_FRAMES_SHOWN:])}
