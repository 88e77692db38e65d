"""Plays every seat of a stacked game on the server, and compares the server with a referee."""

import random
from itertools import count

from parlour_clients.conformance.patterns import Message, expect, one_of
from parlour_clients.conformance.referees.referee import Referee
from parlour_clients.conformance.server.json_client import act_fields
from parlour_clients.conformance.server.server_under_test import ServerUnderTest

# Illegal actions to try before each move. More would find little more, and would slow the suite.
_ILLEGAL_TRIES = 2
# A watcher's view is checked once in this many moves. No game's number of seats divides seven, so
# the checks fall on every seat's turn.
_WATCHER_STRIDE = 7


class RefereedGame:
    """Checks every prompt, some of a watcher's views, and the result against the referee."""

    def __init__(self, server: ServerUnderTest, referee: Referee, seed: str = "referee") -> None:
        self.referee = referee
        self.client = server.player()
        self.table = self.client.create(
            referee.game,
            *["me"] * referee.seats,
            options=referee.chosen_options,
            setup=referee.setup or None,
            seed=seed,
        )
        self.watcher = server.watcher(self.table)
        self.prompts: dict[int, Message] = {}
        self.result: Message = {}
        self._rng = random.Random(seed)
        self._steps = count()
        self._check_next_step()

    def play(self, *actions: str) -> "RefereedGame":
        """Plays each action for the first prompted seat for which it is legal."""
        for action in actions:
            self._move(next(s for s in self.prompts if action in self.referee.legal(s)), action)
        return self

    def play_in_order(self) -> Message:
        """Plays the first legal action until the end, and returns the result."""
        while self.prompts:
            self.play(self.referee.legal(min(self.prompts))[0])
        return self.result

    def play_at_random(self) -> Message:
        """Plays until the end, and returns the result."""
        while self.prompts:
            self.move_at_random()
        return self.result

    def move_at_random(self) -> None:
        seat = self._rng.choice(sorted(self.prompts))
        self._move(seat, self._rng.choice(self.referee.legal(seat)))

    def _move(self, seat: int, action: str) -> None:
        prompt = self.prompts.pop(seat)
        illegal = self.referee.illegal(seat)
        tries = [*self._rng.sample(illegal, min(len(illegal), _ILLEGAL_TRIES)), action]
        *wrong, right = self.client.send_all("act", [act_fields(prompt, each) for each in tries])
        for id in wrong:
            self.client.reply(type="error", id=id, code="illegal_action")
        self.client.reply(type="ok", id=right)
        self._update_referee(seat, action)
        self._check_next_step()

    def _update_referee(self, seat: int, action: str) -> None:
        self.referee.apply(seat, action)

    def _check_next_step(self) -> None:
        """Reads and checks the prompts or the result that the referee expects next."""
        referee = self.referee
        while unprompted := [seat for seat in referee.to_act() if seat not in self.prompts]:
            prompt = self.client.next_step(self.table)
            expect(prompt, {"type": "prompt", "game": referee.game, "seat": one_of(*unprompted)})
            seat = prompt["seat"]
            required = {"view": referee.required_view(seat), "legal": referee.required_legal(seat)}
            expect(prompt, required, "the prompt")
            self.prompts[seat] = prompt
        if not self.prompts:
            self.result = self.client.next_step(self.table)
            ending = {"type": "result", "reason": "finished", "resigned": [], **referee.result()}
            expect(self.result, ending, "the result")
            over = {"phase": "over", "options": referee.options}
            expect(self.client.view(self.table), over, "the last view")
        elif next(self._steps) % _WATCHER_STRIDE == 0:
            expect(self.watcher.view(self.table), referee.required_view(None), "the watcher's view")
