"""A table of the scripted server. A referee deals a real game, and plays the other seats."""

import copy
from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from itertools import count
from typing import Any

from parlour_clients.conformance.patterns import Message
from parlour_clients.conformance.referees.chessguess import ChessGuessReferee
from parlour_clients.conformance.referees.cribbage import CribbageReferee
from parlour_clients.conformance.referees.fixed_setups import (
    BY_RANK,
    EIGHT_PIECES,
    FIVE_PIECES,
    shuffled,
)
from parlour_clients.conformance.referees.gambler import GamblerReferee
from parlour_clients.conformance.referees.hearts import HeartsReferee
from parlour_clients.conformance.referees.pairs import PairsReferee
from parlour_clients.conformance.referees.referee import Referee

# All the checks together make about twenty moves, so thirty deals cannot run out.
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


class ScriptedTable:
    def __init__(
        self, id: str, game: str, players: Sequence[str | None], options: Message, clock: float
    ) -> None:
        self.id = id
        self.game = game
        self.players = list(players)
        self.clock = clock
        self.commit = sha256(_SEED.encode()).hexdigest()
        self.referee = _REFEREES[game](len(players), options)
        self.client_seats: list[int] = []
        self.open_prompts: dict[int, Message] = {}
        """The prompts that have been made and not closed, by turn."""
        self.closed_prompts: dict[int, str | None] = {}
        """The client's action for each closed prompt, by turn, or None if it gave none in time."""
        self.over = False
        self._turns = count(1)

    def start(self, seats: Sequence[int]) -> list[Message]:
        """Gives the client these seats, fills any open ones with guests, and returns the pushes."""
        self.client_seats = list(seats)
        self.players = [name or f"guest-{seat + 7}" for seat, name in enumerate(self.players)]
        return [
            *self.seated(),
            self.event("start", players=self.players),
            *self._play_other_seats(),
        ]

    def seated(self) -> list[Message]:
        fields = {"players": self.players, "commit": self.commit, "fixed": False}
        return [self._push("seated", seat=seat, **fields) for seat in self.client_seats]

    def event(self, kind: str, **fields: object) -> Message:
        return {"type": "event", "table": self.id, "kind": kind, **fields}

    def opponents(self) -> list[int]:
        return [seat for seat in range(len(self.players)) if seat not in self.client_seats]

    def unprompted(self) -> list[int]:
        """The client's seats that must act, and have no open prompt."""
        prompted = [prompt["seat"] for prompt in self.open_prompts.values()]
        due = [] if self.over else self.referee.to_act()
        return [seat for seat in due if seat in self.client_seats and seat not in prompted]

    def prompt(self, turn: int | None = None) -> Message:
        seat = self.unprompted()[0]
        turn = next(self._turns) if turn is None else turn
        view, legal = copy.deepcopy(self.referee.view(seat)), self.referee.legal(seat)
        fields = {"seat": seat, "turn": turn, "view": view, "legal": legal}
        self.open_prompts[turn] = self._push("prompt", **fields, time=self.clock or None)
        return self.open_prompts[turn]

    def close(self, turn: int, action: str | None) -> list[Message]:
        """Plays the action, or with None times the seat out. Returns the pushes that follow."""
        prompt = self.open_prompts.pop(turn)
        self.closed_prompts[turn] = action
        self.referee.apply(prompt["seat"], action or prompt["legal"][0])
        timeout = [] if action else [self.event("timeout", seat=prompt["seat"])]
        return timeout + self._play_other_seats()

    def resign(self, seat: int) -> list[Message]:
        winners = [other for other in self.client_seats if other != seat]
        ending = self._end(reason="resigned", resigned=[seat], winners=winners)
        return [self.event("resigned", seat=seat), ending]

    def _play_other_seats(self) -> list[Message]:
        referee = self.referee
        while seats := [seat for seat in referee.to_act() if seat not in self.client_seats]:
            referee.apply(seats[0], referee.legal(seats[0])[0])
        pushes = [self.event(**event) for event in referee.events]
        referee.events.clear()
        return pushes if referee.to_act() else [*pushes, self._end(reason="finished", resigned=[])]

    def _end(self, **ending: Any) -> Message:
        self.over = True
        self.closed_prompts |= dict.fromkeys(self.open_prompts)
        self.open_prompts.clear()
        fields = {"players": self.players, "seed": _SEED, "salts": [""] * len(self.players)}
        return self._push("result", **{"detail": {}, **fields, **self.referee.result(), **ending})

    def _push(self, type: str, **fields: object) -> Message:
        return {"type": type, "table": self.id, "game": self.game, **fields}
