"""The functions that a bot's author writes. Each may be plain or async."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from parlour_protocol.events import Event
from parlour_protocol.pushes import Prompt, Result

Decide: TypeAlias = Callable[[Prompt[Any]], str | Awaitable[str]]
OnEvent: TypeAlias = Callable[[str, Event], object]
OnResult: TypeAlias = Callable[[Result, list[int]], object]
