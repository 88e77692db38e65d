"""Draws a view's fields: the seats at the top, what they share below, and then the player's own.

Cards, dice and grids are drawn at full size while they fit, and smaller otherwise.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property

import wcwidth
from attrs import frozen

from parlour_clients.screen.canvas import Canvas, wrap
from parlour_clients.screen.cards import CardStyle
from parlour_clients.screen.games.generic.block import Block, text_block
from parlour_clients.screen.games.generic.grids import grid_block
from parlour_clients.screen.games.generic.move_chooser import MoveChooser
from parlour_clients.screen.games.generic.pieces import backs, pieces_block
from parlour_clients.screen.games.generic.view_fields import Grid, Pieces, ViewField, value_text
from parlour_protocol.text.layout import clipped
from parlour_protocol.text.reader_context import Scene

_WIDEST_NAME = 10
_LAST_MOVE = "Last move"


@frozen(slots=False)
class TableDrawing:
    fields: Sequence[ViewField]
    scene: Scene
    seat: int | None
    """Whose cards or dice are drawn at the bottom."""
    to_move: Collection[int]
    last_moves: Mapping[int, str]
    squares: Collection[str]
    chooser: MoveChooser | None

    @cached_property
    def _shared(self) -> list[ViewField]:
        return [field for field in self.fields if "per_seat" not in field.traits]

    @cached_property
    def _per_seat(self) -> list[ViewField]:
        fields = (field for field in self.fields if "per_seat" in field.traits)
        return sorted(fields, key=lambda field: "secret" in field.traits)

    @cached_property
    def _own(self) -> list[Pieces]:
        if self.seat is None:
            return []
        secrets = (field.entry(self.seat) for field in self._per_seat if "secret" in field.traits)
        return [pieces for field in secrets if (pieces := field.pieces(self.scene))]

    @cached_property
    def board(self) -> Grid | None:
        grids = (field.grid(self.squares) for field in self._shared)
        return next((grid for grid in grids if grid and grid.has_names), None)

    @property
    def has_pictures(self) -> bool:
        """Whether it has cards, dice or a board whose layout is certain."""
        fields = *self._shared, *(field.entry(0) for field in self._per_seat)
        return bool(self.board) or any(field.pieces(self.scene) for field in fields)

    @cached_property
    def row_on_the_table(self) -> int | None:
        """The chooser's row whose choices are the player's cards, or the board's squares."""
        words = {face for pieces in self._own for face in pieces.faces if isinstance(face, str)}
        words.update(self.squares if self.board else ())
        return self.chooser.row_among(words) if self.chooser else None

    def draw(self, canvas: Canvas) -> None:
        width = canvas.width
        for is_middle_large, is_own_large in (True, True), (False, True), (False, False):
            blocks = [*self._seats(width), *self._middle(width, is_middle_large)]
            own = [pieces_block([each], width, is_own_large, self._offer) for each in self._own]
            if (spare := canvas.height - sum(block.height for block in blocks + own)) >= 0:
                break
        y, gap = 0, max(0, spare) // len(blocks + own)
        for block in blocks:
            block.draw(canvas.part(0, y + gap // 2, height=block.height))
            y += block.height + gap
        y = canvas.height - sum(block.height for block in own)
        for block in own:
            block.draw(canvas.part(0, y, height=block.height).fill("felt"))
            y += block.height

    def _seats(self, width: int) -> Iterator[Block]:
        """A row for each seat. Columns that do not fit go on in another table."""
        seats = range(len(self.scene.players))
        names = [""]
        for seat in seats:
            mark = "▸" if seat in self.to_move else " "
            names.append(mark + clipped(self.scene.name(seat), _WIDEST_NAME))
        columns = [
            [field.label, *(self._cell(field, s) for s in seats)] for field in self._per_seat
        ]
        columns.append([_LAST_MOVE, *(value_text(self.last_moves.get(seat)) for seat in seats)])
        table = [names]
        for column in (column for column in columns if any(column[1:])):
            if len(table) > 1 and sum(map(_column_width, [*table, column])) > width + 1:
                if column[0] == _LAST_MOVE:
                    break
                yield _table_block(table)
                table = [names]
            table.append(column)
        yield _table_block(table)

    def _cell(self, field: ViewField, seat: int) -> str:
        entry = field.entry(seat)
        pieces = entry.pieces(self.scene)
        is_below = seat == self.seat and "secret" in field.traits
        return (
            backs(pieces) if pieces and (is_below or pieces.are_hidden) else entry.text(self.scene)
        )

    def _middle(self, width: int, full_size: bool) -> Iterator[Block]:
        groups, sentences = [], []
        for field in self._shared:
            if pieces := field.pieces(self.scene):
                groups.append(pieces)
            elif grid := field.grid(self.squares):
                yield grid_block(grid, width, full_size, self._offer)
            elif text := field.text(self.scene):
                sentences.append(f"{field.label}: {text}")
        if groups:
            yield pieces_block(groups, width, full_size)
        if line := "    ".join(sentences):
            yield text_block(wrap(line if len(line) < width else "\n".join(sentences), width - 2))

    @cached_property
    def _places(self) -> dict[object, int]:
        """Each word that can be chosen on the table, and its place in the chooser's row."""
        row = self.row_on_the_table
        choices = self.chooser.choices(row) if self.chooser and row is not None else ()
        return {word: place for place, word in enumerate(choices)}

    def _offer(self, canvas: Canvas, word: object) -> CardStyle:
        if not (self.chooser and self._places):
            return "plain"
        if word in self._places:
            canvas.clicks_as(f"word {self.row_on_the_table} {self._places[word]}")
        return "lit" if word in self.chooser.words else "plain" if word in self._places else "dim"


def _column_width(column: Sequence[str]) -> int:
    return max(map(wcwidth.width, column)) + 2


def _table_block(columns: Sequence[Sequence[str]]) -> Block:
    def draw(canvas: Canvas) -> None:
        x = 1
        for column in columns:
            for y, cell in enumerate(column):
                canvas.put(x, y, cell, "soft" if y == 0 else "strong" if x == 1 else "plain")
            x += _column_width(column)

    return Block(len(columns[0]), draw)
