"""Sums up who could see each varied draw or choice, so that an author notices a missing secret."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from parlour_protocol.wording import listed

When = Literal["at once", "later", "at the end"]
_FIELDS_NAMED = 3


class Sighting(NamedTuple):
    """The first time that a viewer was sent anything different."""

    moves_made: int
    when: When
    field: str


class Sightings:
    def __init__(self) -> None:
        self.found = 0
        """How many draws or choices there were."""
        self.varied = 0
        self.kinds: set[object] = set()
        self.warnings: set[str] = set()
        self.hidden = 0
        """How many of those that were varied somebody did not see at once."""
        self._fields: dict[str, dict[tuple[When, str], Counter[str]]] = {}

    def add(self, source: str, seen: Mapping[int | None, Sighting | None]) -> None:
        """Notes one variation. `seen` has each viewer, but for the seat that made the choice."""
        # That it decides whose turn it is says little of a secret.
        told = {
            viewer: first for viewer, first in seen.items() if first and first.field != "waiting"
        }
        at_once = [viewer for viewer, first in told.items() if first.when == "at once"]
        self.varied += 1
        self.hidden += len(at_once) < len(seen)
        rows = self._fields.setdefault(source, {})
        for _, when, field in told.values():
            who = f" by {_audience(at_once, len(seen))}" if when == "at once" else ""
            rows.setdefault((when, who), Counter())[field] += 1

    def lines(self) -> Iterator[str]:
        for source, rows in sorted(self._fields.items()):
            yield f"{source}:"
            for (when, who), fields in sorted(rows.items(), key=_in_order_of_time):
                most = sorted(f"`{field}`" for field, _ in fields.most_common(_FIELDS_NAMED))
                yield f"  seen {when}{who}, in {listed(most)}"
            if not rows:
                yield "  not seen by anybody else"
        yield from (f"WARNING: {warning}. Is that meant?" for warning in sorted(self.warnings))


def _audience(viewers: list[int | None], everybody: int) -> str:
    if len(viewers) == everybody:
        return "EVERYBODY"
    if None in viewers:
        return "watchers"
    if len(viewers) == 1:
        return "one seat"
    return "every seat" if len(viewers) == everybody - 1 else "several seats"


def _in_order_of_time(row: tuple[tuple[When, str], object]) -> tuple[int, str]:
    (when, who), _ = row
    return ("at once", "later", "at the end").index(when), who
