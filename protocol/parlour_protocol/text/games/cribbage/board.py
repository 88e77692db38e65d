"""The board: two lanes that wind down the screen in streets, and end at the game hole."""

from math import ceil

from parlour_protocol.games.cribbage import Board
from parlour_protocol.text.layout import clipped, columns
from parlour_protocol.text.reader_context import Colour, Scene

_PEGS = "XO"
_COLOURS: tuple[Colour, Colour] = "red", "blue"
_GROUP = 5
# Three such streets make the usual board, and leave room for two names of this width beside it.
_LONGEST_STREET = 40
_WIDEST_NAME = 12
_MARGIN = 5

# A street has three rows: numbers, the upper lane and the lower lane. It is drawn from left to
# right, and then every other street is mirrored.
_INTO_BEND = "    ", "---.", "-. |"
_OUT_OF_BEND = "| | ", "| '-", "'---"


def draw_board(board: Board, scene: Scene) -> str:
    length = min(_LONGEST_STREET, _GROUP * ceil((board.target - 1) / (3 * _GROUP)))
    lines = []
    for number, first in enumerate(range(1, board.target, length)):
        backwards = number % 2 == 1
        rows = _street(board, scene, range(first, first + length), backwards)
        lines += ["".join(reversed(row) if backwards else row) for row in rows]
    names = [clipped(scene.name(seat), _WIDEST_NAME) for seat in (0, 1)]
    key = [(_paint(scene, seat, _PEGS[seat]), names[seat], board.scores[seat]) for seat in (0, 1)]
    for row, entry in enumerate(columns(key, "<<>").splitlines(), 1):
        lines[row] += entry
    return "\n".join(line.rstrip() for line in lines)


def _street(board: Board, scene: Scene, holes: range, backwards: bool) -> list[list[str]]:
    """Three rows of cells. The lanes never cross, so a bend makes them change places."""
    last = holes.stop >= board.target
    rows = [[" "] * (_column(len(holes)) + _MARGIN - 1) for _ in range(3)]
    numbers, lanes = rows[0], rows[:0:-1] if backwards else rows[1:]
    for row, entry, exit_ in zip(rows, _OUT_OF_BEND, _INTO_BEND, strict=True):
        if holes.start > 1:
            row[: len(entry)] = entry
        if not last:
            row[-len(exit_) :] = exit_
    for place, hole in enumerate(range(holes.start, board.target + 1 if last else holes.stop)):
        column = _column(place)
        for seat, lane in enumerate(lanes):
            lane[column] = _hole(board, scene, seat, hole)
        label = "S" if hole == board.skunk_line else "" if hole % 10 else str(hole)
        if label and "S" not in numbers[column - len(label) : column]:
            numbers[column - len(label) + 1 : column + 1] = label[:: -1 if backwards else 1]
    if holes.start == 1:
        for seat, lane in enumerate(lanes):
            lane[1:3] = _waiting_pegs(board, scene, seat)
    return rows


def _column(place: int) -> int:
    return _MARGIN + place + place // _GROUP


def _hole(board: Board, scene: Scene, seat: int, hole: int) -> str:
    if hole == board.scores[seat]:
        return _paint(scene, seat, _PEGS[seat])
    if hole == board.back_pegs[seat]:
        return _paint(scene, seat, _PEGS[seat].lower())
    return "*" if hole == board.target else "."


def _waiting_pegs(board: Board, scene: Scene, seat: int) -> list[str]:
    """The two holes before the first, where pegs stand until they are needed."""
    back = "." if board.back_pegs[seat] else _paint(scene, seat, _PEGS[seat].lower())
    return [back, "." if board.scores[seat] else _paint(scene, seat, _PEGS[seat])]


def _paint(scene: Scene, seat: int, peg: str) -> str:
    return scene.paint(peg, _COLOURS[seat])
