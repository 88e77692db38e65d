"""Puts the table, the choice of moves and the messages together, and follows the events."""

from collections.abc import Mapping, Sequence
from typing import Any

from parlour_clients.screen.animation import Animation, Pause
from parlour_clients.screen.canvas import Canvas, wrap
from parlour_clients.screen.cards import with_suits, with_tens
from parlour_clients.screen.games.game_screen import (
    GameScreen,
    OpenPosition,
    ScreenContext,
    split_columns,
)
from parlour_clients.screen.games.generic.block import text_block
from parlour_clients.screen.games.generic.move_chooser import MoveChooser
from parlour_clients.screen.games.generic.table_drawing import TableDrawing
from parlour_clients.screen.games.generic.view_fields import HIDDEN, SQUARE, fields_of, square_at
from parlour_clients.screen.generic_renderer import fields_of_event
from parlour_clients.screen.menu import DIRECTIONS
from parlour_clients.screen.page import Legend
from parlour_protocol.codec import plain
from parlour_protocol.events import Event
from parlour_protocol.pushes import Prompt, Result
from parlour_protocol.text.sentences import named_moves, with_names

_TABLE_WIDTH = 52


class GenericScreen(GameScreen[Any]):
    """A subclass can replace `draw_table`, and keep the rest."""

    keys = (
        "Arrows     left and right change a word, up and down go to another\n"
        "Typing     picks the word that starts like that; Space goes to the next word\n"
        "Enter      make the move; so does a click on its last word"
    )
    follows_events = False
    has_cards = True

    def __init__(self, context: ScreenContext, view: Any) -> None:
        super().__init__(context, view)
        info = self.client.games.get(self.table_state.spec.name.partition("@")[0])
        self._traits = self.table_state.spec.traits or (info and info.traits) or {}
        self._squares: set[str] = context.memory.setdefault("squares", set())
        self._last_moves: dict[int, str] = context.memory.setdefault("last moves", {})
        self._chooser: MoveChooser | None = None
        self._moves: dict[str, str] = {}
        """The legal moves, under the words that the chooser shows."""
        self._converted: object = None
        self._fields: dict[str, Any] = {}

    @property
    def fields(self) -> dict[str, Any]:
        """The view as plain JSON, with the changes that events have reported since it came."""
        if self._converted is not self.view:
            self._converted, self._fields = self.view, plain(self.view)
        return self._fields

    def prepare(self, prompt: Prompt[Any]) -> Animation:
        yield from super().prepare(prompt)
        self._moves = named_moves(prompt.legal, self.scene)
        self._chooser = MoveChooser(list(self._moves))
        words = {word for action in prompt.legal for word in action.split()}
        self._squares.update(filter(SQUARE.fullmatch, words))

    def show_open(self, position: OpenPosition[Any]) -> None:
        """Each seat's secrets are taken from its own view."""
        super().show_open(position)
        views = list(map(plain, position.views))
        for name, traits in self._traits.items():
            if "secret" in traits and "per_seat" in traits and name in self.fields:
                self.fields[name] = [view[name][seat] for seat, view in enumerate(views)]
        if squares := [word for word in position.action.split() if SQUARE.fullmatch(word)]:
            self._squares.update(squares, ["c3"])  # No legal moves tell the size of the board.

    def question(self, prompt: Prompt[Any]) -> str:
        """The chooser shows the moves, so a list of them in the game's own question is left out."""
        question = self.table_state.renderer.question(prompt).partition(" (")[0]
        question += "" if question.endswith("?") else "."
        return (
            f"{question} Enter: {with_suits(self._chooser.action)}" if self._chooser else question
        )

    def animate(self, event: Event, sentences: Sequence[str]) -> Animation:
        fields = fields_of_event(event)
        yield Pause(bool(sentences) and event.kind not in ("changed", "saw"))
        match event.kind, fields:
            case "moved" | "moved_secretly", {"seat": int(seat), "action": action}:
                is_told = event.kind == "moved" or self.scene.is_you(seat)
                self._last_moves[seat] = (
                    with_names(action, self.scene) if is_told and action else ""
                )
            case "changed" | "saw", {"field": str(name), "owner": owner, "value": value}:
                if name in self._traits and fields.get("seat", self.seat) == self.seat:
                    self._change(name, owner, value)
        yield from sentences

    def _change(self, name: str, owner: int | None, value: Any) -> None:
        if owner is None:
            self.fields[name] = value
            return
        # A watcher's view of the player's own hand says only that it has lost what was played.
        old, played = self.fields[name][owner], self.last_action.split()
        if owner == self.seat and isinstance(old, list) and isinstance(value, list):
            kept = [each for each in old if each not in played]
            value = kept if HIDDEN in value and len(kept) == len(value) else value
        if not (owner == self.seat and value == HIDDEN):
            self.fields[name][owner] = value

    def closing_message(self, result: Result) -> str:
        scores = (f"{self.scene.whom(seat)} {score:,}" for seat, score in enumerate(result.scores))
        return f"Scores: {', '.join(scores)}."

    def draw(self, canvas: Canvas) -> None:
        table, side = split_columns(canvas, _TABLE_WIDTH)
        self.messages.draw(side)
        row = self._drawing().row_on_the_table if self._draws_fields() else None
        height = self._chooser.height(row) if self._chooser and self.prompt else 0
        # The table keeps its size from turn to turn, unless the chooser needs more than this.
        strip = table.part(0, table.height - max(height, 3))
        self.draw_table(table.part(0, 0, height=table.height - strip.height).fill("felt"))
        if self._chooser and self.prompt:
            self._chooser.draw(strip.part(1, 0), row)

    def draw_table(self, canvas: Canvas) -> None:
        """Draws `self.view`. The canvas is at least 52 by 18."""
        if self._draws_fields():
            self._drawing().draw(canvas)
            return
        text = self.table_state.renderer.table(self.view, None if self.hand_hidden else self.seat)
        for seat, view in enumerate(self.open.views if self.open else ()):
            if seat != self.seat and (hand := self.table_state.renderer.hand(view, seat)):
                text += f"\n{self.scene.name(seat)}: {hand}"
        lines = wrap(with_tens(text), canvas.width)
        text_block(lines).draw(canvas.part(0, max(0, canvas.height - len(lines)) // 2))

    def _draws_fields(self) -> bool:
        """The game's own text comes first, unless the fields make a better picture."""
        if type(self).draw_table is not GenericScreen.draw_table:
            return False
        if isinstance(self.view, Mapping):
            return True
        if not hasattr(self.view, "table_text"):
            return False
        return self._drawing().has_pictures or self.view.table_text(self.seat) is None

    def _drawing(self) -> TableDrawing:
        fields, state = self.fields, self.table_state
        if self.hand_hidden:
            secrets = {name for name, traits in self._traits.items() if "secret" in traits}
            fields = {name: _hide(v) if name in secrets else v for name, v in fields.items()}
        turn = [fields["turn"]] if "seat" in self._traits.get("turn", ()) else state.waiting
        return TableDrawing(
            fields_of(fields, self._traits),
            self.scene,
            self.seat,
            () if state.over else [self.prompt.seat] if self.prompt else turn or (),
            self._last_moves,
            self._squares,
            self._chooser if self.prompt else None,
        )

    def press(self, key: str) -> str | None:
        if not (self._chooser and self.prompt):
            return None
        if len(key) > 1 and key in DIRECTIONS and self._move_on_the_board(self._chooser, key):
            return None
        chosen = self._chooser.press(key)
        return chosen and self._moves[chosen]

    def _move_on_the_board(self, chooser: MoveChooser, key: str) -> bool:
        """Goes to the nearest square in that direction that can be chosen, if there is one."""
        drawing = self._drawing()
        grid = drawing.board if self._draws_fields() else None
        if not (grid and drawing.row_on_the_table == chooser.row):
            return False
        across, down = DIRECTIONS[key]
        places = {square_at(x, y): (x, y) for y, r in enumerate(grid.rows) for x in range(len(r))}
        if chooser.chosen(chooser.row) not in places:
            return False
        x0, y0 = places[chooser.chosen(chooser.row)]
        ahead = [
            (abs((x - x0) * down + (y - y0) * across), abs(x - x0) + abs(y - y0), name)
            for name, (x, y) in places.items()
            if name in chooser.choices(chooser.row) and (x - x0) * across + (y - y0) * down > 0
        ]
        if ahead:
            chooser.choose(chooser.row, min(ahead)[2])
        return bool(ahead)

    def show_hint(self, action: str) -> None:
        super().show_hint(action)
        if self._chooser:
            self._chooser.point_at(
                action if action in self._moves else with_names(action, self.scene)
            )

    def format_server_text(self, sentence: str) -> str:
        return super().format_server_text(with_names(sentence, self.scene))

    def legend(self) -> Legend:
        return ("←↑↓→", "or type to choose"), ("Enter", "play")


def _hide(value: Any) -> Any:
    return list(map(_hide, value)) if isinstance(value, list) else None if value is None else HIDDEN
