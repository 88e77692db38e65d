"""The server's log: one line on standard error for each entry, whatever is in it."""

import os
import sys
from contextlib import suppress

import structlog
from structlog.processors import JSONRenderer, KeyValueRenderer

from parlour_engine.config import Config


class _Logger:
    """A log that cannot be written, on a full disk say, must not stop the games."""

    def info(self, line: str) -> None:
        with suppress(OSError):
            os.write(sys.stderr.fileno(), f"{line}\n".encode(errors="backslashreplace"))

    debug = warning = error = exception = info


def configure_logging(config: Config) -> None:
    # Both renderers escape line ends. Tracebacks carry no local variables, so no secrets.
    text = KeyValueRenderer(key_order=["timestamp", "level", "event"])
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="%Y-%m-%dT%H:%M:%SZ"),
            structlog.processors.format_exc_info,
            JSONRenderer() if config.log_format == "json" else text,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(config.log_level),
        logger_factory=lambda *_: _Logger(),
    )
