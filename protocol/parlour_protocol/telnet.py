"""Just enough telnet (RFC 854) to ignore it: commands are taken out, and options declined."""

from enum import Enum, auto

IAC, DONT, DO, WONT, WILL, SB, SE = 255, 254, 253, 252, 251, 250, 240

# WONT and DONT get no answer: that is what keeps two ends from declining at each other for ever.
_DECLINE = {DO: WONT, WILL: DONT}


class _State(Enum):
    DATA = auto()
    COMMAND = auto()
    OPTION = auto()
    SUBNEGOTIATION = auto()
    SUBNEGOTIATION_COMMAND = auto()


# Where the byte after an IAC leads. Any other byte is a whole command.
_AFTER_IAC = dict.fromkeys((DO, DONT, WILL, WONT), _State.OPTION) | {SB: _State.SUBNEGOTIATION}


class TelnetFilter:
    __slots__ = ("_refusals", "_state", "_verb")

    def __init__(self) -> None:
        self._state = _State.DATA
        self._verb = 0
        self._refusals: dict[bytes, None] = {}

    def feed(self, data: bytes) -> bytes:
        """`data` without its telnet commands, which may be split anywhere between calls."""
        if self._state is _State.DATA and IAC not in data:
            return data
        return bytes(byte for byte in data if self._is_data(byte))

    def take_refusals(self) -> bytes:
        """The answers that are owed to option requests, each once."""
        refusals, self._refusals = self._refusals, {}
        return b"".join(refusals)

    def _is_data(self, byte: int) -> bool:
        match self._state:
            case _State.DATA:
                self._state = _State.COMMAND if byte == IAC else _State.DATA
                return byte != IAC
            case _State.COMMAND:
                self._state, self._verb = _AFTER_IAC.get(byte, _State.DATA), byte
                return byte == IAC
            case _State.OPTION:
                if self._verb in _DECLINE:
                    self._refusals[bytes([IAC, _DECLINE[self._verb], byte])] = None
                self._state = _State.DATA
            case _State.SUBNEGOTIATION if byte == IAC:
                self._state = _State.SUBNEGOTIATION_COMMAND
            case _State.SUBNEGOTIATION_COMMAND:
                self._state = _State.DATA if byte == SE else _State.SUBNEGOTIATION
        return False
