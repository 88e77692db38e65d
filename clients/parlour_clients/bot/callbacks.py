"""The types of the functions that a bot's author writes. Each may be plain or async."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from attrs import frozen

from parlour_protocol.events import Event
from parlour_protocol.pushes import Prompt, Result

Decide: TypeAlias = Callable[[Prompt[Any]], str | Awaitable[str]]
OnEvent: TypeAlias = Callable[[str, Event], object]
OnResult: TypeAlias = Callable[[Result, list[int]], object]


@frozen
class Callbacks:
    """One bot's functions. `on_result` is also given the bot's seats."""

    decide: Decide
    on_event: OnEvent | None = None
    on_result: OnResult | None = None
