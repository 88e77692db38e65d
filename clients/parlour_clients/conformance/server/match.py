"""A stacked game, played on every seat with a referee looking on."""

import random
from itertools import count

from parlour_clients.conformance.patterns import Message, expect, one_of
from parlour_clients.conformance.referees.referee import Referee
from parlour_clients.conformance.server.peer import answer
from parlour_clients.conformance.server.subject import Server

# More of either would find little more, and slow the suite. Seven is out of step with every table.
_ILLEGAL_TRIES = 2
_WATCHER_STRIDE = 7


class Match:
    """Holds every prompt, a watcher's view now and then, and the result to the referee's."""

    def __init__(self, server: Server, referee: Referee, seed: str = "referee") -> None:
        self.referee = referee
        self.peer = server.player()
        self.table = self.peer.create(
            referee.game,
            *["me"] * referee.seats,
            options=referee.chosen_options,
            setup=referee.setup or None,
            seed=seed,
        )
        self.watcher = server.watcher(self.table)
        self.prompts: dict[int, Message] = {}
        self.result: Message = {}
        self._chance = random.Random(seed)
        self._steps = count()
        self._catch_up()

    def play(self, *actions: str) -> "Match":
        """Each action is made by the first seat that the referee allows it."""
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
        seat = self._chance.choice(sorted(self.prompts))
        self._move(seat, self._chance.choice(self.referee.legal(seat)))

    def _move(self, seat: int, action: str) -> None:
        prompt = self.prompts.pop(seat)
        illegal = self.referee.illegal(seat)
        tries = [*self._chance.sample(illegal, min(len(illegal), _ILLEGAL_TRIES)), action]
        *wrong, right = self.peer.send_all("act", [answer(prompt, each) for each in tries])
        for id in wrong:
            self.peer.reply(type="error", id=id, code="illegal_action")
        self.peer.reply(type="ok", id=right)
        self._follow(seat, action)
        self._catch_up()

    def _follow(self, seat: int, action: str) -> None:
        self.referee.apply(seat, action)

    def _catch_up(self) -> None:
        referee = self.referee
        while awaited := [seat for seat in referee.to_act() if seat not in self.prompts]:
            prompt = self.peer.next_step(self.table)
            expect(prompt, {"type": "prompt", "game": referee.game, "seat": one_of(*awaited)})
            seat = prompt["seat"]
            required = {"view": referee.required_view(seat), "legal": referee.required_legal(seat)}
            expect(prompt, required, "the prompt")
            self.prompts[seat] = prompt
        if not self.prompts:
            self.result = self.peer.next_step(self.table)
            ending = {"type": "result", "reason": "finished", "resigned": [], **referee.result()}
            expect(self.result, ending, "the result")
            over = {"phase": "over", "options": referee.options}
            expect(self.peer.view(self.table), over, "the last view")
        elif next(self._steps) % _WATCHER_STRIDE == 0:
            expect(self.watcher.view(self.table), referee.required_view(None), "the watcher's view")
