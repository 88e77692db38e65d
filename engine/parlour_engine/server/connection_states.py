"""The states of a connection, and every way from one to another.

A connection has two directions, and either can end first. The client ends its side by shutting down
its socket for writing, as `nc` does at the end of a pipe. The server ends its side when it has no
more to say, or after `quit`, `bye` or a fault.

    OPEN -------------> FLUSHING ------> LINGERING
      |      close         |      sent       |
      | input ended        | input ended     | input ended
      v                    v                 v
    INPUT_ENDED ------> LAST_FLUSH ----> CLOSED
             close                sent

From any state, `DROP` leads to CLOSED. `OpenConnections.advance` is the only code that changes a
connection's state.
"""

from enum import Enum, auto


class ConnectionState(Enum):
    OPEN = auto(), True, True
    INPUT_ENDED = auto(), True, False
    """The client will send no more, but the requests that it has sent are still answered."""
    FLUSHING = auto(), False, True
    """Its last lines are on their way. Input is read, and thrown away."""
    LAST_FLUSH = auto(), False, False
    """Its last lines are on their way, and there is no more input."""
    LINGERING = auto(), False, True
    """All is sent. Closing with input unread would reset the connection, and lose those lines."""
    CLOSED = auto(), False, False

    def __init__(self, number: int, is_served: bool, reads: bool) -> None:
        self.is_served = is_served
        """Whether its requests are handled, and messages are sent to it."""
        self.reads = reads


class ConnectionEvent(Enum):
    END_OF_INPUT = auto()
    CLOSE = auto()
    """The server is done with the connection."""
    ALL_SENT = auto()
    DROP = auto()
    """The socket has failed, or a closing connection has run out of time."""


OPEN, INPUT_ENDED, FLUSHING, LAST_FLUSH, LINGERING, CLOSED = ConnectionState
END_OF_INPUT, CLOSE, ALL_SENT, DROP = ConnectionEvent

TRANSITIONS: dict[ConnectionState, dict[ConnectionEvent, ConnectionState]] = {
    OPEN: {END_OF_INPUT: INPUT_ENDED, CLOSE: FLUSHING, DROP: CLOSED},
    INPUT_ENDED: {CLOSE: LAST_FLUSH, DROP: CLOSED},
    FLUSHING: {END_OF_INPUT: LAST_FLUSH, ALL_SENT: LINGERING, DROP: CLOSED},
    LAST_FLUSH: {ALL_SENT: CLOSED, DROP: CLOSED},
    LINGERING: {END_OF_INPUT: CLOSED, DROP: CLOSED},
    CLOSED: {},
}
"""An event that is not listed for a state leaves it as it is."""
