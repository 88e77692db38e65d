"""A game in progress: the rules' state, the open prompts and, at the end, the outcome.

Every change is a log Entry, and goes through `RunningGame.enter`. To recover a table or replay a
record, start a new RunningGame from the same config and enter the log again.
"""

from collections.abc import Mapping, Sequence

from attrs import frozen

from parlour_engine.chance import Chance
from parlour_engine.games.game import LONGEST_ACTION, AnyGame
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Event
from parlour_protocol.fields import Json
from parlour_protocol.pushes import Prompt, Reason
from parlour_protocol.records import Entry, Outcome
from parlour_protocol.registry import GameRegistry

TIMEOUTS_TO_RESIGN = 3
"""A seat resigns when its clock runs out this many times in a row."""


@frozen
class GameConfig:
    """Everything that determines a game, except the seats' salts and their moves."""

    game: str
    seats: int
    seed: str
    options: Mapping[str, Json] | None = None
    setup: Mapping[str, Json] | None = None

    def new_game(self, registry: GameRegistry, salts: Sequence[str]) -> AnyGame:
        """The game, not yet started. Raises a Refusal if there can be no such game."""
        definition = registry.get(self.game) or registry.find(self.game)
        spec = definition.spec
        least, most = spec.seats
        if not least <= self.seats <= most:
            span = f"{least} to {most}" if least < most else str(least)
            noun = "seat" if most == 1 else "seats"
            raise Refusal("bad_option", f"{spec.title} has {span} {noun}, not {self.seats}.")
        options, setup = spec.read_options(self.options), spec.read_setup(self.setup)
        rules: type[AnyGame] = definition.rules
        return rules(self.seats, options, setup, Chance(self.seed, tuple(salts)))


class RunningGame:
    def __init__(
        self,
        id: str,
        registry: GameRegistry,
        config: GameConfig,
        salts: Sequence[str] | None = None,
    ) -> None:
        """Starts the game. `opening` is what happened before the first decision."""
        self.id = id
        self.game = config.new_game(registry, [""] * config.seats if salts is None else salts)
        self._name = config.game if config.game in registry else self.game.spec.name
        self.opening = self.game.start()
        self.turns: dict[int, int] = {}
        """The `turn` of each seat's open prompt."""
        self.last_acts: dict[int, tuple[int, str]] = {}
        """The `turn` and action of each seat's last accepted `act`."""
        self.timeouts = [0] * config.seats
        """How many times in a row each seat's clock has run out."""
        self.resigned: list[int] = []
        self.outcome: Outcome | None = None
        self.latest_turn = 0
        self.entries = 0
        """The length of the log so far."""
        self._open_prompts()

    def prompt(self, seat: int, time: float | None = None) -> Prompt[object]:
        """The open prompt of a seat in `turns`."""
        game = self.game
        view, legal = game.view(seat), game.legal(seat)
        return Prompt(self.id, self._name, seat, self.turns[seat], view, legal, time)

    def act(self, seat: int, action: str) -> list[Event]:
        """Makes a move for a seat in `turns`. Raises a Refusal if it is illegal."""
        return self.enter(Entry("act", seat, self.game.read_action(seat, action)))

    def is_repeat(self, seat: int, turn: int, action: str) -> bool:
        """Whether this is the seat's last accepted `act` over again, in any spelling."""
        last_turn, last_action = self.last_acts.get(seat, (None, ""))
        if turn != last_turn or len(action) > LONGEST_ACTION:
            return False
        try:
            return self.game.spec.spell(action) == self.game.spec.spell(last_action)
        except ValueError:
            return False

    def enter(self, entry: Entry) -> list[Event]:
        """Applies an entry that is known to be valid, and returns the game's own events."""
        self.entries += 1
        seat, action = entry.seat, entry.action
        if seat is None:
            self._end("abandoned", winners=[])
            return []
        if action is None:
            self._resign(seat, play_on=entry.cause == "hand_over")
            return []
        events = self.game.apply(seat, action)
        turn = self.turns.pop(seat)
        if entry.cause == "timeout":
            self.timeouts[seat] += 1
        else:
            self.timeouts[seat] = 0
            self.last_acts[seat] = turn, action
        self._open_prompts()
        return events

    def _resign(self, seat: int, play_on: bool) -> None:
        self.resigned = sorted({*self.resigned, seat})
        if play_on:
            self.turns.pop(seat, None)
            self.last_acts.pop(seat, None)
            self._open_prompts()
        else:
            self._end("resigned", self._best_of_the_rest())

    def _open_prompts(self) -> None:
        """Opens a prompt for each seat that must act and has none, or ends the game."""
        to_act = self.game.to_act()
        for seat in to_act:
            if seat not in self.turns:
                self.latest_turn += 1
                self.turns[seat] = self.latest_turn
        if not to_act:
            self._end(
                "finished", self._best_of_the_rest() if self.resigned else self.game.winners()
            )

    def _best_of_the_rest(self) -> list[int]:
        return self.game.leaders([s for s in range(self.game.seats) if s not in self.resigned])

    def _end(self, reason: Reason, winners: list[int]) -> None:
        self.turns.clear()
        self.outcome = Outcome(
            reason, self.game.scores(), winners, self.resigned, self.game.detail()
        )
