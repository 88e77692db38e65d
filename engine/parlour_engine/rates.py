"""Limits of the form "so many in so many seconds"."""

from collections import defaultdict, deque
from collections.abc import Hashable

from parlour_protocol.errors import Refusal


class Rate:
    """A sliding window for each key."""

    def __init__(self, most: int, seconds: float, complaint: str) -> None:
        self._most = most
        self._seconds = seconds
        self._complaint = complaint
        self._uses = defaultdict[Hashable, deque[float]](deque)

    def spend(self, key: Hashable, now: float, uses: int = 1) -> None:
        """Counts the uses, or raises a `limit` Refusal and counts none."""
        recent = self._uses[key]
        while recent and recent[0] <= now - self._seconds:
            recent.popleft()
        if len(recent) + uses > self._most:
            raise Refusal("limit", self._complaint)
        recent.extend([now] * uses)

    def refund(self, key: Hashable) -> None:
        if recent := self._uses.get(key):
            recent.pop()

    def forget_idle(self, now: float) -> None:
        for key, recent in list(self._uses.items()):
            if not recent or recent[-1] <= now - self._seconds:
                del self._uses[key]
