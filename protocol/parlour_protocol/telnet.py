"""Just enough telnet (RFC 854) to ignore it: commands are taken out, and options declined.

The keys with which a person tries to get out, such as Ctrl-C, end the line with `INTERRUPT`.
"""

from enum import Enum, auto

IAC, DONT, DO, WONT, WILL, SB, SE = 255, 254, 253, 252, 251, 250, 240
_IP, _BRK, _ABORT, _SUSP, _EOF = 244, 243, 238, 237, 236  # The last three are from RFC 1184.

INTERRUPT = bytes([IAC, _IP])
"""No line of UTF-8 ends like this."""

_INTERRUPTING_COMMANDS = (_IP, _BRK, _ABORT, _SUSP, _EOF)
# Some clients send these keys as they are, with no line end. They count at the start of a line.
_CTRL_C, _CTRL_D = 3, 4
_LINE_ENDS = b"\r\n\0"

# WONT and DONT get no answer: that is what keeps two ends from declining at each other for ever.
_DECLINE = {DO: WONT, WILL: DONT}


class _State(Enum):
    DATA = auto()
    COMMAND = auto()
    OPTION = auto()
    SUBNEGOTIATION = auto()
    SUBNEGOTIATION_COMMAND = auto()


# Where the byte after an IAC leads. Any other byte leads back to the data.
_AFTER_IAC = dict.fromkeys((DO, DONT, WILL, WONT), _State.OPTION) | {SB: _State.SUBNEGOTIATION}


class TelnetFilter:
    __slots__ = ("_at_line_start", "_refusals", "_state", "_verb")

    def __init__(self) -> None:
        self._state = _State.DATA
        self._verb = 0
        self._at_line_start = True
        self._refusals: dict[bytes, None] = {}

    def feed(self, data: bytes) -> bytes:
        """`data` without its telnet commands, which may be split anywhere between calls."""
        if self._state is _State.DATA and not (IAC in data or _CTRL_C in data or _CTRL_D in data):
            return self._passed(data)
        return b"".join(self._passed(self._text_of(byte)) for byte in data)

    def take_refusals(self) -> bytes:
        """The answers that are owed to option requests, each once."""
        refusals, self._refusals = self._refusals, {}
        return b"".join(refusals)

    def _passed(self, text: bytes) -> bytes:
        if text:
            self._at_line_start = text[-1] in _LINE_ENDS
        return text

    def _text_of(self, byte: int) -> bytes:
        match self._state:
            case _State.DATA if byte == IAC:
                self._state = _State.COMMAND
            case _State.DATA:
                interrupts = self._at_line_start and byte in (_CTRL_C, _CTRL_D)
                return INTERRUPT + b"\n" if interrupts else bytes([byte])
            case _State.COMMAND:
                self._state, self._verb = _AFTER_IAC.get(byte, _State.DATA), byte
                return _text_of_command(byte)
            case _State.OPTION:
                if self._verb in _DECLINE:
                    self._refusals[bytes([IAC, _DECLINE[self._verb], byte])] = None
                self._state = _State.DATA
            case _State.SUBNEGOTIATION if byte == IAC:
                self._state = _State.SUBNEGOTIATION_COMMAND
            case _State.SUBNEGOTIATION_COMMAND:
                self._state = _State.DATA if byte == SE else _State.SUBNEGOTIATION
        return b""


def _text_of_command(byte: int) -> bytes:
    if byte in _INTERRUPTING_COMMANDS:
        return INTERRUPT + b"\n"
    if byte < _EOF:
        # It is no command, so the IAC was a letter in some other encoding, and must not vanish.
        return bytes([IAC, byte])
    return bytes([IAC]) if byte == IAC else b""
