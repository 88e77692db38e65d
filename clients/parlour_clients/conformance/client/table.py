"""A table of the scripted server: a real game, with a referee to deal and to play the others."""

import copy
from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from itertools import count
from typing import Any

from parlour_clients.conformance.patterns import Message
from parlour_clients.conformance.referees.chessguess import ChessGuessReferee
from parlour_clients.conformance.referees.cribbage import CribbageReferee
from parlour_clients.conformance.referees.gambler import GamblerReferee
from parlour_clients.conformance.referees.hearts import HeartsReferee
from parlour_clients.conformance.referees.pairs import PairsReferee
from parlour_clients.conformance.referees.referee import Referee
from parlour_clients.conformance.referees.stacks import BY_RANK, EIGHT_PIECES, FIVE_PIECES, shuffled

# All the checks together make about twenty moves, so even a deal for each would do.
_DECKS = {"decks": shuffled("client", 30)}
_SEED = "0123456789abcdef" * 4

_REFEREES: Mapping[str, Callable[[int, Message], Referee]] = {
    "hearts": lambda _, options: HeartsReferee(_DECKS, **options),
    "cribbage": lambda _, options: CribbageReferee(_DECKS, **options),
    "pairs": lambda _, options: PairsReferee({"decks": [BY_RANK]}),
    "gambler": lambda seats, options: GamblerReferee({}, seats, **options),
    "chessguess": lambda _, options: ChessGuessReferee(
        {"layout": EIGHT_PIECES if options["variant"] == "full" else FIVE_PIECES}, **options
    ),
}


class Table:
    def __init__(
        self, id: str, game: str, players: Sequence[str | None], options: Message, clock: float
    ) -> None:
        self.id = id
        self.game = game
        self.players = list(players)
        self.clock = clock
        self.commit = sha256(_SEED.encode()).hexdigest()
        self.referee = _REFEREES[game](len(players), options)
        self.own: list[int] = []
        """The client's seats."""
        self.open: dict[int, Message] = {}
        """The prompts that have been made and not closed, by turn."""
        self.closed: dict[int, str | None] = {}
        """The action that the client gave to each of the others, if it was in time."""
        self.over = False
        self._turns = count(1)

    def start(self, seats: Sequence[int]) -> list[Message]:
        """Gives the client these seats, and strangers any that are still open."""
        self.own = list(seats)
        self.players = [name or f"guest-{seat + 7}" for seat, name in enumerate(self.players)]
        return [*self.seated(), self.event("start", players=self.players), *self._play_the_others()]

    def seated(self) -> list[Message]:
        told = {"players": self.players, "commit": self.commit, "fixed": False}
        return [self._push("seated", seat=seat, **told) for seat in self.own]

    def event(self, kind: str, **fields: object) -> Message:
        return {"type": "event", "table": self.id, "kind": kind, **fields}

    def opponents(self) -> list[int]:
        return [seat for seat in range(len(self.players)) if seat not in self.own]

    def unprompted(self) -> list[int]:
        """The client's seats that must act, and have no open prompt."""
        prompted = [prompt["seat"] for prompt in self.open.values()]
        due = [] if self.over else self.referee.to_act()
        return [seat for seat in due if seat in self.own and seat not in prompted]

    def prompt(self, turn: int | None = None) -> Message:
        seat = self.unprompted()[0]
        turn = next(self._turns) if turn is None else turn
        view, legal = copy.deepcopy(self.referee.view(seat)), self.referee.legal(seat)
        fields = {"seat": seat, "turn": turn, "view": view, "legal": legal}
        self.open[turn] = self._push("prompt", **fields, time=self.clock or None)
        return self.open[turn]

    def close(self, turn: int, action: str | None) -> list[Message]:
        """Plays the action, or with None times the seat out. Returns the pushes that follow."""
        prompt = self.open.pop(turn)
        self.closed[turn] = action
        self.referee.apply(prompt["seat"], action or prompt["legal"][0])
        timeout = [] if action else [self.event("timeout", seat=prompt["seat"])]
        return timeout + self._play_the_others()

    def resign(self, seat: int) -> list[Message]:
        winners = [other for other in self.own if other != seat]
        ending = self._end(reason="resigned", resigned=[seat], winners=winners)
        return [self.event("resigned", seat=seat), ending]

    def _play_the_others(self) -> list[Message]:
        referee = self.referee
        while seats := [seat for seat in referee.to_act() if seat not in self.own]:
            referee.apply(seats[0], referee.legal(seats[0])[0])
        pushes = [self.event(**event) for event in referee.events]
        referee.events.clear()
        return pushes if referee.to_act() else [*pushes, self._end(reason="finished", resigned=[])]

    def _end(self, **ending: Any) -> Message:
        self.over = True
        self.closed |= dict.fromkeys(self.open)
        self.open.clear()
        told = {"players": self.players, "seed": _SEED, "salts": [""] * len(self.players)}
        return self._push("result", **{"detail": {}, **told, **self.referee.result(), **ending})

    def _push(self, type: str, **fields: object) -> Message:
        return {"type": type, "table": self.id, "game": self.game, **fields}
