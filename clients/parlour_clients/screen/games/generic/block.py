"""The parts of a table, which are stacked from top to bottom."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

import wcwidth
from attrs import frozen

from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.cards import CardStyle

Offer: TypeAlias = Callable[[Canvas, object], CardStyle]
"""Makes a card or a square clickable if it can be chosen, and says how to draw it."""


@frozen
class Block:
    """Something to draw, as wide as the table."""

    height: int
    draw: Callable[[Canvas], object]


def text_block(lines: Sequence[str]) -> Block:
    return Block(len(lines), partial(_draw_lines, lines))


def _draw_lines(lines: Sequence[str], canvas: Canvas) -> None:
    left = max(0, canvas.width - max(map(wcwidth.width, lines), default=0)) // 2
    for y, line in enumerate(lines):
        canvas.put(left, y, line, "strong")
