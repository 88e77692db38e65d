"""One game that is played at random for a check, and the fault that a check raises."""

import random
import signal
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

import attrs
from attrs import Factory, define, frozen

from parlour.game_check.game_state import method_line
from parlour.game_check.sightings import Sightings
from parlour_engine.chance import Chance
from parlour_engine.games.game import AnyGame
from parlour_engine.running_game import GameConfig, RunningGame
from parlour_engine.watchdog import limits_for, watchdog
from parlour_protocol import codec
from parlour_protocol.events import Event, PrivateEvent
from parlour_protocol.pushes import Prompt
from parlour_protocol.records import Entry
from parlour_protocol.registry import GameDefinition, GameRegistry

LONGEST_GAME = 20_000
"""Moves. Random play takes far longer than people do, so this is generous."""
SECONDS_TO_RETURN = 3.0
"""Longer than a server waits, since some checks slow a game down by tracing it."""
# Half of the games favour the first or the last legal action, to reach what random play seldom
# does, such as a long auction. They stop doing so after this many moves, so that they end.
_BIASED_MOVES = 60
_BIAS = 0.7


class Fault(BaseException):
    """Something is wrong with the game. It is no Exception, so that the game does not catch it."""

    def __init__(self, problem: str, *evidence: str, line: str = "") -> None:
        self.problem = problem
        self.evidence = evidence
        self.line = line
        self.playout: Playout | None = None
        """The game that shows it."""
        self.is_stuck = False


class Move(NamedTuple):
    seat: int
    action: str


@define
class Subject:
    """The game under test, and what one check has done with it so far."""

    definition: GameDefinition
    allowance: int
    """How many moves the check may make before it starts no further game."""
    source: str = ""
    """The file or the name from which another process can load the game."""
    moves_made: int = 0
    latest: "Playout | None" = None
    """The game that moved last, which is the one to show if the rules raise."""
    declares_secrets: bool = False
    sightings: Sightings = Factory(Sightings)
    played: "list[Playout]" = Factory(list)
    """The games that a check has kept, to look at together when all have been played."""

    def watchdog(self) -> AbstractContextManager[None]:
        """Raises Overrun in a call that does not return. Windows has no timer for it."""
        watched = limits_for([self.definition]) if hasattr(signal, "SIGALRM") else {}
        return watchdog(dict.fromkeys(watched, SECONDS_TO_RETURN))


@frozen
class _ConfigWithChance(GameConfig):
    chance: Chance = attrs.field(kw_only=True)

    def new_game(self, registry: GameRegistry, salts: Sequence[str]) -> AnyGame:
        spec, rules = registry[self.game].spec, registry[self.game].rules
        options, setup = spec.read_options(self.options), spec.read_setup(None)
        game: AnyGame = rules(self.seats, options, setup, self.chance)
        return game


class Playout:
    def __init__(self, subject: Subject, config: GameConfig, limit: int = LONGEST_GAME) -> None:
        """Call `start` next. Random play stops after `limit` moves."""
        self.subject = subject
        self.config = config
        self.limit = limit
        self.registry = GameRegistry([subject.definition])
        self.spec = subject.definition.spec
        self.viewers = (*range(config.seats), None)
        """Every seat, and then a watcher."""
        self.moves: list[Move] = []
        self.luck = random.Random(f"check {config.seed}")
        self._move_luck = random.Random(config.seed)
        self._favourite = self._move_luck.choice([None, None, 0, -1])

    def start(self, chance: Chance | None = None) -> "Playout":
        self._count_move()
        config = self.config
        if chance:
            config = _ConfigWithChance(config.game, config.seats, "", config.options, chance=chance)
        self.moves = []
        self.running = RunningGame("check", self.registry, config)
        self.game = self.running.game
        self._accept(self.running.opening, "start")
        return self

    def replayed(self, moves: Sequence[Move], chance: Chance | None = None) -> "Playout":
        """A new game like this one, after the given moves."""
        other = Playout(self.subject, self.config, self.limit).start(chance)
        for move in moves:
            other.play(move, counted=False)
        return other

    def play(self, move: Move, counted: bool = True) -> None:
        self._count_move(counted)
        self.moves.append(move)
        self._accept(self.running.enter(Entry("act", *move)), "apply")

    def _count_move(self, counted: bool = True) -> None:
        self.subject.moves_made += counted
        self.subject.latest = self

    def _accept(self, events: list[Event], method: str) -> None:
        """Raises the faults that would otherwise break a check in some obscure way."""
        if not isinstance(events, list) or not all(isinstance(each, Event) for each in events):
            raise self.fault(
                f"`{method}` must return a list of events, not {events!r:.80}.", method
            )
        self.events = events
        """Those of the last move, or of the start."""
        if strangers := [seat for seat in self.running.turns if seat not in self.viewers[:-1]]:
            seats = f"the seats are 0 to {self.config.seats - 1}"
            raise self.fault(f"`to_act` names seat {strangers[0]!r}, but {seats}.", "to_act")

    def legal(self, seat: int) -> Sequence[str]:
        legal = self.game.legal(seat)
        if not legal:
            raise self.fault(f"Seat {seat} must act, but has no legal action.", "legal")
        return legal

    def random_move(self) -> Move:
        luck = self._move_luck
        seat = luck.choice(sorted(self.running.turns))
        legal = self.legal(seat)
        if (
            self._favourite is not None
            and len(self.moves) < _BIASED_MOVES
            and luck.random() < _BIAS
        ):
            return Move(seat, legal[self._favourite])
        return Move(seat, luck.choice(legal))

    def positions(self, most: int = LONGEST_GAME) -> Iterator[int]:
        """Plays at random. Yields the number of moves made, at the start and after each move."""
        yield len(self.moves)
        while self.running.turns and len(self.moves) < min(most, self.limit):
            self.play(self.random_move())
            yield len(self.moves)

    def prompts(self, most: int = LONGEST_GAME) -> Iterator[Prompt[Any]]:
        """Plays at random, and yields one of the open prompts before each move."""
        for _ in self.positions(most):
            if self.running.turns:
                seat = self.luck.choice(sorted(self.running.turns))
                self.legal(seat)
                yield self.running.prompt(seat)

    def sample_actions(self, most_moves: int) -> list[str]:
        """Plays a game, and returns all that was ever legal in it, for trying at other times."""
        return sorted(
            {each for prompt in self.start().prompts(most_moves) for each in prompt.legal}
        )

    def play_on(self, game: AnyGame, most: int) -> bool:
        """Moves at random in a copy or an imagined game. False if a seat is left with no move."""
        for _ in range(most):
            if not (seats := game.to_act()):
                break
            if not (legal := game.legal(seats[0])):
                return False
            game.advance(seats[0], self.luck.choice(legal))
        return True

    def events_for(self, viewer: int | None) -> list[Event]:
        return [e for e in self.events if not isinstance(e, PrivateEvent) or e.seat == viewer]

    def sent_to(self, viewer: int | None) -> dict[str, Any]:
        """What a seat or a watcher was sent for the last move, or can ask for now, as JSON."""
        turns = self.running.turns
        sent = {"view": self.game.view(viewer), "waiting": sorted(turns)}
        if viewer is not None and viewer in turns:
            sent |= {"legal": self.game.legal(viewer), "turn": turns[viewer]}
        sent |= {"event": by_kind(self.events_for(viewer)), "result": self.running.outcome}
        plain: dict[str, Any] = self.as_json(sent)
        return plain

    def sent_to_all(self) -> dict[str, Any]:
        return {name_of(viewer): self.sent_to(viewer) for viewer in self.viewers}

    def as_json(self, value: object) -> Any:
        try:
            return codec.plain(value)
        except TypeError:
            field, part = _first_unsendable(value)
            kind = type(part).__name__
            advice = "Use lists, numbers, strings and dicts whose keys are strings."
            raise Fault(f"`{field}` is a {kind} that JSON cannot carry. {advice}") from None

    def fault(self, problem: str, method: str, *evidence: str) -> Fault:
        """A fault that is blamed on one of the game's methods."""
        fault = Fault(problem, *evidence, line=method_line(self.subject.definition.rules, method))
        fault.playout = self
        return fault


def by_kind(events: Sequence[Event]) -> dict[str, object]:
    """Events keyed so that a difference is named by its event's kind, and order still counts."""
    kinds = [event.kind for event in events]
    keys = (
        f"{kind}[{earlier}]" if (earlier := kinds[:place].count(kind)) else kind
        for place, kind in enumerate(kinds)
    )
    return {**dict(zip(keys, events, strict=True)), "(kinds)": kinds}


def name_of(viewer: int | None) -> str:
    return "a watcher" if viewer is None else f"seat {viewer}"


def _first_unsendable(value: Any, field: str = "") -> tuple[str, object]:
    parts: Mapping[Any, Any] = {}
    if isinstance(value, dict):
        parts = {f"{field}.{key}": part for key, part in value.items()}
    elif isinstance(value, (list, tuple)):
        parts = {f"{field}[{index}]": part for index, part in enumerate(value)}
    elif attrs.has(type(value)):
        parts = {f"{field}.{k}": part for k, part in attrs.asdict(value, recurse=False).items()}
    for name, part in parts.items():
        try:
            codec.dumps(part)
        except TypeError:
            return _first_unsendable(part, name)
    return field.removeprefix("."), value
