"""How many connections each address may hold, and how fast it may send."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import trio

from parlour_protocol.addresses import Origin

# An address that has been quiet may send this many seconds' worth at once.
_BURST_SECONDS = 2
_FORGET_EVERY_SECONDS = 10


class ConnectionCount:
    def __init__(self, most: int, most_per_address: int) -> None:
        self._most = most
        self._most_per_address = most_per_address
        self._total = 0
        self._by_address = Counter[str]()

    @contextmanager
    def place(self, origin: Origin) -> Iterator[bool]:
        """Holds a place for one connection, and says whether there was one."""
        from_there = 0 if origin.is_local else self._by_address[origin.address]
        if self._total >= self._most or from_there >= self._most_per_address:
            yield False
            return
        self._total += 1
        self._by_address[origin.address] += 1
        try:
            yield True
        finally:
            self._total -= 1
            self._by_address[origin.address] -= 1
            if not self._by_address[origin.address]:
                del self._by_address[origin.address]


class Throttle:
    """Slows down an address that sends too fast. Nothing is refused or lost."""

    def __init__(self, per_second: float) -> None:
        self._per_second = per_second
        self._paid_at: dict[str, float] = {}
        """When each address would have sent all that it has, had it kept to the rate."""
        self._forget_at = 0.0

    async def spend(self, origin: Origin, messages: float) -> None:
        if origin.is_local:
            return
        now = trio.current_time()
        if now >= self._forget_at:
            self._paid_at = {address: at for address, at in self._paid_at.items() if at > now}
            self._forget_at = now + _FORGET_EVERY_SECONDS
        paid_at = max(now, self._paid_at.get(origin.address, now)) + messages / self._per_second
        self._paid_at[origin.address] = paid_at
        if paid_at > now + _BURST_SECONDS:
            await trio.sleep_until(paid_at - _BURST_SECONDS)
