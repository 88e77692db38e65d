"""The text of every game that is written with `Rules`. It has only views and events to go on."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from parlour.authoring import events
from parlour.authoring.game import RulesGame
from parlour.authoring.rules import Rules
from parlour.authoring.spelling import completions, in_full, summary, tidied
from parlour.authoring.statistics import RulesStats
from parlour.authoring.table_text import entry_text, is_grid, label, table_text
from parlour.authoring.value_types import HIDDEN, things_in
from parlour.authoring.views import seen_type, view_of
from parlour_protocol.events import Event
from parlour_protocol.pushes import Prompt
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.renderer import Beat, Renderer
from parlour_protocol.text.sentences import move_sentence, named_moves, personal, with_names
from parlour_protocol.wording import printable, printable_lines

# Leaves room on the line for the words around it, a clock, and the answer.
_LONGEST_SUMMARY_IN_A_QUESTION = 52
# A longer value is better read in the table.
_LONGEST_NARRATED_VALUE = 60


def renderer_for(game: type[RulesGame]) -> type["RulesRenderer"]:
    variables = {"game": game, "how_to_move": printable_lines(game.authored.how_to_move)}
    return type(f"{game.authored.__name__}Renderer", (RulesRenderer,), variables)


class RulesRenderer(Renderer[Any]):
    game: ClassVar[type[RulesGame]]

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._rules, self._fields = self.game.authored, self.game.declaration.fields
        self._in_play = False
        self._verbs: set[str] = set()
        """The first words of the moves that have been seen."""
        self._moves: dict[int, str] = {}
        """The moves whose changes are being told, by seat."""
        self._was_announced = False
        self._latest: Event | None = None

    def narrate(self, event: Event) -> Iterator[Beat]:
        previous, self._latest, self._in_play = self._latest, event, True
        match event:
            case events.Moved(seat, action):
                if not isinstance(previous, events.Moved | events.MovedSecretly):
                    self._moves = {}
                self._was_announced = False
                if action is not None:
                    yield self._move(seat, action)
                elif not self.scene.is_you(seat):
                    yield Beat(f"{self.scene.name(seat)} moves.", wait=1)
            case events.MovedSecretly(seat, action) if self.scene.is_you(seat):
                yield self._move(seat, action)
            case events.Announced(text):
                self._was_announced = True
                yield Beat(personal(text, self.scene), wait=1)
            case events.Changed(name, owner, value):
                yield from self._change(name, owner, value)
            case events.Saw(seat, name, owner, value) if self.scene.is_you(seat) and owner != seat:
                yield from self._change(name, owner, value)

    def _move(self, seat: int, action: str) -> Beat:
        self._moves[seat] = tidied(action)
        own = self._rules.move_text(seat, action)
        text = move_sentence(seat, action) if own is None else own
        text = with_names(personal(text, self.scene), self.scene)
        return Beat(text, wait=0 if seat in self.scene.mine else 1)

    def _change(self, name: str, owner: int | None, data: object) -> Iterator[Beat]:
        """Leaves out whose turn it is, what is hidden, and what the move has already said."""
        field = self._fields.get(name)
        if self._was_announced or not self._rules.narrate_changes or field is None:
            return
        if field.spec.quiet or is_grid(field) or name == "turn":
            return
        value = seen_type(field).load(data)
        if field.type.name in ("Seat", "Seat | None") and value in self._moves:
            return
        things = list(things_in(list(value) if isinstance(value, tuple) else value))
        if all(thing == HIDDEN for thing in things):
            return
        latest = tidied(str(things[-1])).split()
        if any(move.split()[-len(latest) :] == latest for move in self._moves.values()):
            return
        text = entry_text(field, value, self.scene)
        if 0 < len(text) <= _LONGEST_NARRATED_VALUE:
            whose = "" if owner is None else f" ({self.scene.whom(owner)})"
            yield Beat(f"  {label(field)}{whose}: {text}")

    def table(self, view: Any, seat: int | None) -> str:
        self._in_play = view.phase != "over"
        if seat is None:
            view = view_of(view, None, type(view), self._fields, not self._in_play)
        return self._table(view, seat, with_turn=self._in_play)

    def in_full(self, view: Any, seat: int) -> str:
        """Adds the quiet fields or, after an author's own table, which may omit any, all fields."""
        lines, is_own = [self.table(view, seat)], view.table_text(seat) is not None
        for field in (each for each in self._fields.values() if is_own or each.spec.quiet):
            for owner, entry in field.entries(view):
                if text := entry_text(field, entry, self.scene):
                    whose = "" if owner is None else f" ({self.scene.whom(owner)})"
                    lines.append(f"  {label(field)}{whose}: {text}")
        return "\n".join(lines)

    def _table(self, view: Any, seat: int | None, with_turn: bool) -> str:
        if (own := view.table_text(seat)) is not None:
            return personal(own, self.scene)
        left_out = () if with_turn else ("turn", "phase") if view.phase == "over" else ("turn",)
        fields = (field for name, field in self._fields.items() if name not in left_out)
        return table_text(view, fields, self.scene)

    def situation(self, prompt: Prompt[Any]) -> str:
        parts = [self._table(prompt.view, prompt.seat, with_turn=False)]
        legal = list(named_moves(prompt.legal, self.scene))
        if lines := in_full(legal):
            parts.append(personal("\n  ".join(["Your moves:", *lines]), self.scene))
        elif len(moves := summary(legal)) > _LONGEST_SUMMARY_IN_A_QUESTION:
            parts.append(personal(f"Your moves: {moves}.", self.scene))
        text = "\n\n".join(filter(None, parts))
        return text and f"\n{text}\n\n"

    def question(self, prompt: Prompt[Any]) -> str:
        self._in_play = True
        self._verbs.update(tidied(action).partition(" ")[0] for action in prompt.legal)
        legal = list(named_moves(prompt.legal, self.scene))
        question, moves = prompt.view.question_text(prompt.seat), summary(legal)
        if not question:
            fits = len(moves) <= _LONGEST_SUMMARY_IN_A_QUESTION and not in_full(legal)
            question = f"Your move ({moves})" if fits else "Your move"
        return personal(question, self.scene)

    def read_move(self, line: str, prompt: Prompt[Any] | None) -> str | None:
        """While the game lasts, any line may be a move: only the rules know all their words."""
        if prompt is None:
            is_playing = self._in_play and self.scene.mine
            return line if is_playing or tidied(line).partition(" ")[0] in self._verbs else None
        if line in prompt.legal:
            return line
        typed = self.game.spec.spell(line)
        fitting = self._rules.complete(typed, prompt.legal)
        if fitting is None:
            fitting = completions(typed, prompt.legal) or self._by_name(typed, prompt)
        if len(fitting) > 1:
            raise ValueError(f"Which do you mean: {with_names(summary(fitting), self.scene)}?")
        if fitting:
            return fitting[0]
        # With its verb, a mistake such as `qs` gets the rules' own objection.
        verbs = {action.split()[0] for action in prompt.legal if " " in action}
        first = typed.partition(" ")[0]
        lacks_verb = len(verbs) == 1 and (first.isupper() or not first.isalpha())
        return f"{verbs.pop()} {line}" if lacks_verb else line

    def _by_name(self, typed: str, prompt: Prompt[Any]) -> list[str]:
        """The moves that fit, if players are typed by name. `me` is the one who moves."""
        named = named_moves(prompt.legal, self.scene)
        if all(shown == action for shown, action in named.items()):
            return []
        myself = ("me", self.scene.players[prompt.seat].casefold())
        words = (self.scene.whom(prompt.seat) if w in myself else w for w in typed.split())
        return [named[each] for each in completions(" ".join(words), list(named))]

    def hand(self, view: Any, seat: int) -> str:
        secrets = (field for field in self._fields.values() if field.spec.visibility == "secret")
        texts = (entry_text(each, getattr(view, each.name)[seat], self.scene) for each in secrets)
        return "; ".join(filter(None, texts))

    def ending(self, detail: Any, scores: Iterable[int]) -> str:
        self._in_play = False
        scores = list(scores)
        named = (f"{self.scene.whom(seat)} {score:,}" for seat, score in enumerate(scores))
        line = f"Scores: {', '.join(named)}." if scores[1:] else f"Score: {scores[0]:,}."
        is_level = len(scores) > 1 and len(set(scores)) == 1
        if is_level and detail.phase == "over" and self._rules.winners is Rules.winners:
            line += " It is a draw."
        return "\n\n".join(filter(None, [self._table(detail, None, with_turn=False), line]))

    def statistics(self, stats: RulesStats) -> str:
        if (own := self._rules.statistics_text(stats.played, stats.totals)) is not None:
            return personal(own, self.scene)
        figures = {"mean score": stats.mean_score or 0, **stats.totals}.items()
        return " ".join(
            f"{printable(name).replace('_', ' ').capitalize()}: {figure:,}."
            for name, figure in figures
        )
