"""Draws a grid as a chequered board."""

from collections.abc import Sequence

import wcwidth

from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.games.generic.block import Block, Offer
from parlour_clients.screen.games.generic.view_fields import Grid, square_at, value_text
from parlour_clients.screen.palette import Foreground

_MARGIN = 3
_MARK_COLOURS: Sequence[Foreground] = "crimson", "black"


def grid_block(grid: Grid, width: int, full_size: bool, offer: Offer) -> Block:
    cells = [[value_text(cell) for cell in row] for row in grid.rows]
    marks = sorted({cell for row in cells for cell in row} - {"", ".", " "})
    inner, across = max(map(wcwidth.width, marks), default=1), len(cells[0])
    room = (width - 2 * _MARGIN) // across
    high = 3 if full_size and room >= inner + 6 else 1
    wide = inner + 6 if high > 1 else max(inner + 1, min(inner + 2, room))
    left, top = max(_MARGIN, (width - wide * across) // 2), int(grid.has_names)

    def draw(canvas: Canvas) -> None:
        for y, row in enumerate(cells):
            for x, mark in enumerate(row):
                square = canvas.part(left + x * wide, top + y * high, wide, high)
                is_lit = grid.has_names and offer(square, square_at(x, y)) == "lit"
                square.fill("glow" if is_lit else "wood" if (x + y) % 2 else "paper")
                colour = _MARK_COLOURS[marks.index(mark) % 2] if mark in marks else "faded"
                square.centre(high // 2, f"[{mark or ' '}]" if is_lit else mark or "·", colour)
                if grid.has_names:
                    canvas.put(left + x * wide + wide // 2, 0, square_at(x, y)[0], "soft")
                    canvas.put(left - _MARGIN, top + y * high + high // 2, f"{y + 1:2}", "soft")

    return Block(top + len(cells) * high, draw)
