"""One client's WebSocket, after the handshake: whole messages in, lines out."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import trio
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from parlour_protocol.codec import encode
from parlour_protocol.errors import Code
from parlour_protocol.pushes import Push
from parlour_protocol.replies import Error, Reply

# Closing with input unread would reset the connection, and lose the last messages.
LINGER_SECONDS = 2
# One read is parsed without a pause, so a small one bounds what a flood can cost the others.
_READ = 4096
_BYTES_THAT_COUNT_AS_A_MESSAGE = 1024
# A longer line is passed on in fragments as it comes, so a client that does not read costs little.
_LONGEST_HELD = 65_536


def error(code: Code, message: str) -> Reply:
    return Reply(None, Error(code, message))


class WebSocket:
    """Nothing here raises when the client has gone. `receive` says so."""

    def __init__(
        self,
        stream: trio.abc.Stream,
        protocol: ServerProtocol,
        unread: bytes,
        spend: Callable[[float], Awaitable[None]],
    ) -> None:
        """`spend` is told how many messages' worth has been read, and may hold up the next read."""
        self.lifetime = trio.CancelScope()
        """Whoever uses the socket enters this. It is cancelled soon after closing begins."""
        self._stream = stream
        self._protocol = protocol
        self._unread = unread
        self._spend = spend
        self._sending = trio.StrictFIFOLock()
        self._incoming = bytearray()
        self._outgoing = b""

    async def receive(self) -> list[bytes] | None:
        """The text messages that the next read completes, or None when no more can come."""
        protocol = self._protocol
        if protocol.close_rcvd or not (data := await self._read()):
            self._begin_closing()
            return None
        was_open = protocol.state is State.OPEN
        protocol.receive_data(data)
        frames = [each for each in protocol.events_received() if isinstance(each, Frame)]
        messages, fault = self._assemble(frames) if was_open else ([], None)
        if was_open and protocol.parser_exc and protocol.close_sent:
            fault = self._explain(protocol.close_sent.code, protocol.close_sent.reason)
        await (self.close(*fault) if fault else self._flush())
        await self._spend(max(1, len(frames)) + len(data) / _BYTES_THAT_COUNT_AS_A_MESSAGE)
        return messages

    async def _read(self) -> bytes:
        data, self._unread = self._unread, b""
        with suppress(trio.BrokenResourceError):
            return data or bytes(await self._stream.receive_some(_READ))
        return b""

    def _assemble(self, frames: list[Frame]) -> tuple[list[bytes], tuple[int, Reply] | None]:
        """The messages before the first bad frame, and how to close if there is one."""
        messages: list[bytes] = []
        for frame in frames:
            if frame.opcode is Opcode.BINARY:
                advice = "Send each message as JSON in a text frame, not in a binary frame."
                return messages, (CloseCode.UNSUPPORTED_DATA, error("bad_request", advice))
            if frame.opcode in (Opcode.TEXT, Opcode.CONT):
                self._incoming += frame.data
                if frame.fin:
                    message, self._incoming = bytes(self._incoming), bytearray()
                    try:
                        message.decode()
                    except UnicodeDecodeError:
                        return messages, self._explain(CloseCode.INVALID_DATA, "it is not UTF-8")
                    messages.append(message)
        return messages, None

    def _explain(self, code: int, cause: str) -> tuple[int, Reply]:
        if code == CloseCode.MESSAGE_TOO_BIG:
            limit = self._protocol.max_message_size
            return code, error("line_too_long", f"The message is longer than {limit:,} bytes.")
        return code, error("bad_request", f"That is not a valid WebSocket frame: {cause}.")

    async def send_lines(self, data: bytes) -> None:
        """Sends each line as a message. A line that has not ended waits for the rest of it."""
        *lines, self._outgoing = (self._outgoing + data).split(b"\n")
        for line in lines:
            self._queue(line, is_whole=True)
        if len(self._outgoing) > _LONGEST_HELD:
            self._queue(self._outgoing, is_whole=False)
            self._outgoing = b""
        await self._flush()

    def _queue(self, text: bytes, is_whole: bool) -> None:
        protocol = self._protocol
        if protocol.state is State.OPEN:
            has_begun = protocol.expect_continuation_frame
            (protocol.send_continuation if has_begun else protocol.send_text)(text, is_whole)

    async def ping(self) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_ping(b"")
            await self._flush()

    async def close(self, code: int, farewell: Reply | Push | None = None) -> None:
        """Sends a last message, and begins to close. A second call does nothing."""
        protocol = self._protocol
        if protocol.state is State.OPEN:
            protocol.send_close(code)
        # After a bad frame the library has queued its own close, and would take no more messages.
        if data := b"".join(protocol.data_to_send()):
            if farewell and not protocol.expect_continuation_frame:
                data = Frame(Opcode.TEXT, encode(farewell).rstrip()).serialize(mask=False) + data
            await self._write(data)

    async def _flush(self) -> None:
        if data := b"".join(self._protocol.data_to_send()):
            await self._write(data)

    async def _write(self, data: bytes) -> None:
        if self._protocol.state is not State.OPEN:
            self._begin_closing()
        is_last = self._protocol.eof_sent
        try:
            async with self._sending:
                await self._stream.send_all(data)
                if is_last and isinstance(self._stream, trio.SocketStream):
                    await self._stream.send_eof()
        except (trio.BrokenResourceError, trio.ClosedResourceError):
            self._begin_closing()

    def _begin_closing(self) -> None:
        self.lifetime.deadline = min(self.lifetime.deadline, trio.current_time() + LINGER_SECONDS)
