"""Commands as generators, which yield each request and are resumed with its reply.

This lets a command that needs several requests read as straight code, with no I/O.
"""

from collections.abc import Generator
from typing import TypeAlias, TypeVar, cast

from parlour_protocol.codec import plain
from parlour_protocol.errors import Refusal
from parlour_protocol.replies import Error, Ok
from parlour_protocol.requests import Request
from parlour_protocol.validation import ValidationError, structure

T = TypeVar("T")
OkT = TypeVar("OkT", bound=Ok)
Script: TypeAlias = Generator[Request[Ok], Ok | Error, T]
"""A command in progress. It resumes after each reply, before the pushes that follow the reply."""


def ask(request: Request[OkT], **advice: str) -> Script[OkT]:
    """Makes a request and returns its `ok` reply. Raises a Refusal if the reply is an error.

    The request is first validated as it would be in JSON. `advice` maps an error code to a sentence
    to add to the server's message.
    """
    try:
        checked = structure(plain(request), type(request))
    except ValidationError as error:
        raise Refusal("bad_request", str(error)) from None
    answer = yield checked
    if isinstance(answer, Error):
        raise Refusal(answer.code, f"{answer.message} {advice.get(answer.code, '')}".rstrip())
    return cast(OkT, answer)
