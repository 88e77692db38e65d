"""The referee of chess guess."""

from types import MappingProxyType
from typing import Any

from parlour_clients.conformance.patterns import AnyOrder, Exactly, Message, Satisfying
from parlour_clients.conformance.referees.referee import Referee

SQUARES = [file + rank for file in "abcdefgh" for rank in "12345678"]
_KINDS = "KQRBN"


def _attacks(layout: dict[str, str], origin: str, target: str) -> bool:
    across, up = (ord(there) - ord(here) for here, there in zip(origin, target, strict=True))
    near, far = sorted((abs(across), abs(up)))
    straight, diagonal = near == 0 < far, near == far > 0
    if layout[origin] in "KN":
        return far == 1 if layout[origin] == "K" else (near, far) == (1, 2)
    between = (
        chr(ord(origin[0]) + across * step // far) + chr(ord(origin[1]) + up * step // far)
        for step in range(1, far)
    )
    in_line = {"R": straight, "B": diagonal, "Q": straight or diagonal}[layout[origin]]
    return in_line and not any(square in layout for square in between)


def attackers(layout: dict[str, str], square: str) -> int:
    return sum(_attacks(layout, origin, square) for origin in layout)


class ChessGuessReferee(Referee):
    game = "chessguess"
    seat_range = (1, 1)
    defaults = MappingProxyType({"variant": "classic"})

    def __init__(self, setup: Message, **options: Any) -> None:
        super().__init__(setup, options)
        self.layout: dict[str, str] = setup["layout"]
        self.squares_shown = self.options["variant"] in ("classic", "full")
        self.free = SQUARES if self.options["variant"] == "attacks" else []
        self.asked: list[str] = []
        self.found: dict[str, str] = {}
        self.misses: list[list[str]] = []

    def to_act(self) -> list[int]:
        return [] if self.found == self.layout else [0]

    def legal(self, seat: int) -> list[str]:
        return self._queries() + self._guesses()

    def required_legal(self, seat: int) -> object:
        # The rules do not say whether guesses go by square or by piece.
        queries, guesses = self._queries(), sorted(self._guesses())
        return Satisfying(
            f"{queries}, then {guesses} in any order",
            lambda legal: (
                (legal[: len(queries)], sorted(legal[len(queries) :])) == (queries, guesses)
            ),
        )

    def illegal(self, seat: int) -> list[str]:
        squares = ["a1", *self.asked[-1:], *self.layout]
        actions = [f"query {square}" for square in squares]
        actions += [f"guess {kind} {square}" for square in squares for kind in _KINDS]
        actions += [f"guess {kind} {square}" for kind, square in self.misses]
        legal = set(self.legal(seat))
        return [action for action in actions if action not in legal]

    def apply(self, seat: int, action: str) -> None:
        verb, *_, square = words = action.split()
        if verb == "query":
            self.asked.append(square)
        elif self.layout.get(square) == words[1]:
            self.found[square] = words[1]
        else:
            self.misses.append(words[1:])

    def view(self, seat: int | None) -> Message:
        counted = self.free + self.asked
        return {
            "options": self.options,
            "phase": "play" if self.to_act() else "over",
            "squares": sorted(self.layout) if self.squares_shown else [],
            "queries": Exactly({square: attackers(self.layout, square) for square in counted}),
            "found": Exactly(self.found),
            "misses": AnyOrder(self.misses),
        }

    def result(self) -> Message:
        queries, misses = len(self.asked), len(self.misses)
        return {
            "scores": [queries + misses],
            "winners": [] if self.to_act() else [0],
            "detail": {"queries": queries, "misses": misses, "layout": Exactly(self.layout)},
        }

    def _queries(self) -> list[str]:
        barred = {*self.free, *self.asked, *(self.layout if self.squares_shown else self.found)}
        return [f"query {square}" for square in SQUARES if square not in barred]

    def _guesses(self) -> list[str]:
        masked = [kind for square, kind in self.layout.items() if square not in self.found]
        return [
            f"guess {kind} {square}"
            for square in (sorted(self.layout) if self.squares_shown else SQUARES)
            for kind in _KINDS
            if kind in masked and square not in self.found and [kind, square] not in self.misses
        ]
