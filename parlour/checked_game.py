"""`parlour.Game`: any game's rules, with the checks and the prompts that a server would add.

The rules trust their caller, because the server and the searches have checked each move already.
A game that is handed to a user becomes an instance of a subclass of its rules that trusts nobody.
So it keeps all its attributes, and its copies are checked too.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, cast

from parlour_engine.games.game import AnyGame
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Event
from parlour_protocol.pushes import Prompt
from parlour_protocol.wording import listed


class Game(AnyGame):
    """A game in this process, from `new_game` or `imagine`."""

    _table: str
    _turns: Mapping[int, int]
    """The `turn` of each open prompt. Copies share it, so it is replaced and never changed."""
    _latest_turn: int

    def prompt(self, seat: int) -> Prompt[Any]:
        """What the server would send the seat now. Raises ValueError if it is not to act."""
        self._check_turn(seat)
        view, legal = self.view(seat), tuple(self.legal(seat))
        return Prompt(self._table, self.spec.name, seat, self._turns[seat], view, legal, None)

    def apply(self, seat: int, action: str) -> list[Event]:
        """Makes a move, and returns its events. Raises ValueError, changing nothing, if illegal."""
        self._check_turn(seat)
        if not isinstance(action, str):
            raise TypeError(f"An action is a string, like {self.legal(seat)[0]!r}, not {action!r}.")
        try:
            action = self.read_action(seat, action)
        except Refusal as refusal:
            raise ValueError(refusal.message) from None
        events = super().apply(seat, action)  # type: ignore[safe-super]
        self._turns = {other: turn for other, turn in self._turns.items() if other != seat}
        return events

    def _check_turn(self, seat: int) -> None:
        """Also numbers the prompts that have opened since the last move."""
        to_act = self.to_act()
        if not to_act:
            raise ValueError("The game is over.")
        if seat not in to_act:
            waiting = listed(f"seat {each}" for each in to_act)
            raise ValueError(f"It is not the turn of seat {seat!r}: the game waits for {waiting}.")
        for each in to_act:
            if each not in self._turns:
                self._latest_turn += 1
                self._turns = {**self._turns, each: self._latest_turn}

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle could not find the subclass by its name."""
        return _blank_game, (type(self).__bases__[-1],), vars(self)


def checked(game: AnyGame, table: str, turns: Mapping[int, int]) -> Game:
    """Turns this very object into a `Game`. `turns` are of the prompts that are open already."""
    game.__class__ = _checked_class(type(game))
    result = cast(Game, game)
    result._table, result._turns, result._latest_turn = table, turns, max([0, *turns.values()])
    return result


@cache
def _checked_class(rules: type[AnyGame]) -> type[Game]:
    return type(rules.__name__, (Game, rules), {"__module__": rules.__module__})


def _blank_game(rules: type[AnyGame]) -> Game:
    return object.__new__(_checked_class(rules))
