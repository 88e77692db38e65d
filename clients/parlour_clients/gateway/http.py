"""One connection's HTTP/1.1: requests in, responses out, with the headers that all of them have."""

from collections.abc import Mapping
from email.utils import formatdate
from http import HTTPStatus

import h11
import trio
from attrs import frozen
from websockets.datastructures import Headers
from websockets.exceptions import InvalidHeaderValue

# For a request to arrive, which is also how long an idle connection is kept, and for a response.
SECONDS_TO_ASK = 10
_SECONDS_TO_READ = 60
_LONGEST_HEAD = 16_384
# h11 documents this state, but leaves it out of `__all__`.
_ASKED_TO_SWITCH = h11.MIGHT_SWITCH_PROTOCOL  # type: ignore[attr-defined]

# Trusted Types make the browser refuse to turn any string into markup or code.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_ALWAYS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    # The link to a private table is its secret.
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}
_OVER_TLS = {"Strict-Transport-Security": "max-age=15552000"}
_NOT_HTTP = "That is not a valid HTTP request. This is Parlour's port for browsers."


@frozen
class Request:
    method: str
    path: str
    """Without the query, and still escaped."""
    headers: Headers


@frozen
class Response:
    status: int
    headers: Mapping[str, str]
    body: bytes = b""


def plain_text(status: int, text: str, **headers: str) -> Response:
    headers |= {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"}
    return Response(status, headers, f"{text}\n".encode())


class HttpConnection:
    """Its methods raise trio.BrokenResourceError or trio.TooSlowError if the client fails."""

    def __init__(self, stream: trio.abc.Stream) -> None:
        self.stream = stream
        self._http = h11.Connection(h11.SERVER, max_incomplete_event_size=_LONGEST_HEAD)
        self._wants_body = True

    async def next_request(self) -> Request | None:
        """None when there will be no more. A request that is not valid is answered here."""
        http = self._http
        if http.states == {h11.CLIENT: h11.DONE, h11.SERVER: h11.DONE}:
            http.start_next_cycle()
        if http.our_state is not h11.IDLE:
            return None
        self._wants_body = True
        try:
            with trio.fail_after(SECONDS_TO_ASK):
                while (event := http.next_event()) is h11.NEED_DATA:
                    http.receive_data(bytes(await self.stream.receive_some(_LONGEST_HEAD)))
            if not isinstance(event, h11.Request):
                return None
            # This reaches the end of a request that has no body. One with a body is the last.
            http.next_event()
            headers = Headers(
                (key.decode(), value.decode("latin-1")) for key, value in event.headers
            )
        except (h11.RemoteProtocolError, InvalidHeaderValue) as error:
            status = getattr(error, "error_status_hint", HTTPStatus.BAD_REQUEST)
            await self.respond(plain_text(status, _NOT_HTTP))
            return None
        self._wants_body = event.method != b"HEAD"
        return Request(event.method.decode(), event.target.decode().partition("?")[0], headers)

    async def respond(self, response: Response) -> None:
        headers = {"Date": formatdate(usegmt=True), **_ALWAYS, **response.headers}
        if isinstance(self.stream, trio.SSLStream):
            headers |= _OVER_TLS
        if response.status != HTTPStatus.NOT_MODIFIED:
            headers["Content-Length"] = str(len(response.body))
        if self._http.their_state is not h11.DONE and not self.can_switch:
            headers["Connection"] = "close"
        status = HTTPStatus(response.status)
        await self._send(
            h11.Response(status_code=status, reason=status.phrase, headers=[*headers.items()]),
            h11.Data(response.body if self._wants_body else b""),
            h11.EndOfMessage(),
        )

    @property
    def can_switch(self) -> bool:
        return self._http.their_state is _ASKED_TO_SWITCH

    async def switch(self, headers: Headers) -> bytes:
        """Ends HTTP on this connection, and returns what has been read beyond the request."""
        status, fields = HTTPStatus.SWITCHING_PROTOCOLS, [*headers.raw_items()]
        await self._send(
            h11.InformationalResponse(status_code=status, reason=status.phrase, headers=fields)
        )
        return self._http.trailing_data[0]

    async def _send(self, *events: h11.Event) -> None:
        with trio.fail_after(_SECONDS_TO_READ):
            await self.stream.send_all(b"".join(self._http.send(each) or b"" for each in events))
