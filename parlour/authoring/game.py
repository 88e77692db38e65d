"""The engine's `Game`, implemented once for every subclass of `Rules`.

When several seats must act, their moves are sealed here, outside the state, until all have chosen.
So no view changes meanwhile, and in an imagined game the others have still to choose.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from reprlib import repr as brief
from typing import Any, ClassVar, Self

from attrs import NOTHING

from parlour.authoring import events, state_checks
from parlour.authoring.declaration import Declaration
from parlour.authoring.declaration_error import DeclarationError
from parlour.authoring.draws import Draws, copy_draws
from parlour.authoring.imagining import imagine_state
from parlour.authoring.rules import Rules
from parlour.authoring.spelling import same_move, summary
from parlour.authoring.statistics import RulesStats, add_game, read_totals
from parlour.authoring.views import view_of
from parlour_engine.chance import Chance
from parlour_engine.games.game import LONGEST_ACTION, Game
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Event
from parlour_protocol.games.spec import GameOptions, GameSetup, GameStats
from parlour_protocol.wording import printable


class RulesGame(Game[GameOptions, GameSetup, Any]):
    """`definition_of` makes a subclass for each game, which sets the class variables."""

    authored: ClassVar[type[Rules]]
    declaration: ClassVar[Declaration]
    stats: ClassVar[type[RulesStats]]
    copiers: ClassVar[Sequence[tuple[str, Callable[[Any], Any]]]]
    """For each field whose value can change in place."""
    sorts_moves: ClassVar[bool]
    """True if the state has a set, whose order would make `legal` differ between processes."""

    def __init__(self, seats: int, options: GameOptions, setup: GameSetup, chance: Chance) -> None:
        super().__init__(seats, options, setup, chance)
        self.state: Any = object.__new__(self.authored)
        """The instance of the author's class."""
        self._acting: Sequence[int] = ()
        self._sealed: Mapping[int, str] = {}
        values = vars(self.state)
        values.update(options=options, players=tuple(range(seats)), chance=Draws(chance))
        values.update((name, getattr(options, name)) for name in self.declaration.options)
        try:
            self.state.check_options()
        except ValueError as error:
            raise Refusal("bad_option", printable(str(error))) from None

    def start(self) -> list[Event]:
        for name, field in self.declaration.fields.items():
            entry, default = field.entry_type, field.spec.default
            if default is NOTHING and entry.empty:
                default = entry.empty()
            if default is not NOTHING:
                entries = [entry.copied(default) for _ in range(self.seats)]
                setattr(self.state, name, entries if field.spec.per_seat else entries[0])
        return self._narrated(self._start, before=None)

    def _start(self) -> None:
        self.state.start()
        state_checks.check_every_field_is_set(self.state, self.declaration)
        self._find_who_acts()

    def to_act(self) -> Sequence[int]:
        return self._acting

    def _find_who_acts(self) -> None:
        acting = self.state.to_act()
        try:
            self._acting = sorted(acting)
        except TypeError:
            raise DeclarationError(f"`to_act` must give a list, not {brief(acting)}.") from None

    def legal(self, seat: int) -> Sequence[str]:
        legal = self.state.legal(seat)
        if self.sorts_moves or isinstance(legal, set | frozenset):
            return sorted(legal, key=lambda action: (len(action), action))
        return list(legal)

    def advance(self, seat: int, action: str) -> None:
        if len(self._acting) > 1:
            self._sealed = {**self._sealed, seat: action}
            self._acting = [each for each in self._acting if each != seat]
            return
        if self._sealed:
            actions, self._sealed = {**self._sealed, seat: action}, {}
            self.state.apply_together(dict(sorted(actions.items())))
        elif self.authored.apply is Rules.apply:
            self.state.apply_together({seat: action})
        else:
            self.state.apply(seat, action)
        self._find_who_acts()

    def apply(self, seat: int, action: str) -> list[Event]:
        if len(self._acting) > 1:
            self.advance(seat, action)
            return [events.Sealed(seat)]
        told: list[Event] = []
        for mover, move in sorted({**self._sealed, seat: action}.items()):
            is_public = self.declaration.is_public_move(move)
            told.append(events.Moved(mover, move if is_public else None))
            if not is_public:
                told.append(events.MovedSecretly(mover, move))
        return told + self._narrated(lambda: self.advance(seat, action), self._copy_of_state())

    def _narrated(self, step: Callable[[], None], before: Rules | None) -> list[Event]:
        """Takes a step, checks the state, and tells what was announced and what changed."""
        state, fields = self.state, self.declaration.fields.values()
        announced: list[str] = []
        state._announced = announced
        try:
            step()
        finally:
            del state._announced
        state_checks.check_state(state, self.declaration)
        state_checks.check_turn(state, self._acting)
        if before and self._acting:
            state_checks.check_no_card_is_lost(before, state, fields)
        news = [events.Announced(str(text)) for text in announced]
        return [*news, *events.changes(before, state, fields)]

    def read_action(self, seat: int, action: str) -> str:
        """The author's capitals are known only from the legal moves, so `spell` is not enough."""
        legal = self.legal(seat)
        if action in legal:
            return action
        if len(action) <= LONGEST_ACTION:
            with suppress(ValueError):
                if move := same_move(self.spec.spell(action), legal):
                    return move
        return super().read_action(seat, action)

    def objection(self, seat: int, action: str) -> str:
        try:
            own = self.view(seat).objection(seat, action)
        except (ValueError, LookupError):
            # It could not take the action apart, and nobody should have to write it so that it can.
            own = None
        if own:
            return printable(re.sub(r"<(seat \d+)>", r"\1", own))
        return f"That is not one of your moves, which are: {summary(self.legal(seat))}."

    def view(self, seat: int | None) -> Any:
        return view_of(self.state, seat, self.spec.view, self.declaration.fields, not self._acting)

    def detail(self) -> object:
        fields = self.declaration.fields
        return view_of(self.state, None, self.spec.detail, fields, not self._acting)

    def scores(self) -> Sequence[int]:
        scores = self.state.scores()
        is_list = isinstance(scores, list | tuple) and len(scores) == self.seats
        if not (is_list and all(isinstance(score, int) for score in scores)):
            message = f"`scores` must give a whole number for each seat, not {brief(scores)}."
            raise DeclarationError(message)
        return list(map(int, scores))

    def winners(self) -> list[int]:
        self.scores()  # So that a mistake in the scores is reported as that.
        return state_checks.seats_from("winners", self.state.winners(), self.state)

    @classmethod
    def imagine(cls, view: Any, seat: int, chance: Chance) -> Self:
        game = cls(len(view.players), view.options, cls.spec.setup(), chance)
        imagine_state(game.state, view, seat, cls.declaration.fields, chance.stream("imagine"))
        game._find_who_acts()
        return game

    def tally(self, seat: int, won: bool, totals: Counter[str]) -> None:
        add_game(self.state, seat, self.scores()[seat], totals)

    @classmethod
    def statistics(cls, totals: Counter[str]) -> GameStats:
        return read_totals(cls.stats, totals)

    def copy(self) -> Self:
        game = self.shallow_copy()
        game.state = self._copy_of_state()
        return game

    def _copy_of_state(self) -> Rules:
        state = object.__new__(self.authored)
        state.__dict__ = values = self.state.__dict__.copy()
        for name, copy in self.copiers:
            values[name] = copy(values[name])
        state.chance = copy_draws(state.chance)
        return state
