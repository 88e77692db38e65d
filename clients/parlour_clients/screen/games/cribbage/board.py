"""The board: a red and a blue lane that wind in an S, through three streets, to the game hole."""

from math import ceil
from typing import Literal

from attrs import frozen

from parlour_clients.screen.canvas import Canvas
from parlour_protocol.games.cribbage import Board

LANES: tuple[Literal["red"], Literal["blue"]] = "red", "blue"
PEGS = ("●", "○"), ("■", "□")
"""Each seat's front and back peg."""
WIDTHS = 58, 97
"""What the longest board takes, with one column to a hole and with two."""
HEIGHT = 9

_STREETS = 3
_GROUP = 5
_LONGEST_STREET = 40
# Room for a bend, the two holes where pegs wait at the start, or the game hole.
_MARGIN = 5


@frozen
class _Track:
    target: int
    worth: int
    """The points to a hole: one, unless the game is too long for the board."""
    street: int
    """The holes in a street."""
    pitch: int
    """The columns to a hole."""

    @property
    def holes(self) -> int:
        """Not counting the game hole."""
        return ceil((self.target - 1) / self.worth)

    @property
    def width(self) -> int:
        return self._column(self.street - 1) + 1 + _MARGIN

    def hole_for(self, score: int) -> int:
        return self.holes + 1 if score >= self.target else ceil(score / self.worth)

    def spot(self, hole: int, seat: int) -> tuple[int, int]:
        """The lanes never cross, so each bend makes them change places."""
        if hole < 1:
            return _MARGIN - 2 + hole, 1 + seat
        street = min((hole - 1) // self.street, _STREETS - 1)
        x = self._column(hole - 1 - street * self.street)
        if street % 2:
            return self.width - 1 - x, 3 * street + 2 - seat
        return x, 3 * street + 1 + seat

    def _column(self, place: int) -> int:
        return _MARGIN + place * self.pitch + place // _GROUP


def draw_board(canvas: Canvas, board: Board) -> None:
    worth = ceil((board.target - 1) / (_STREETS * _LONGEST_STREET))
    street = ceil((board.target - 1) / worth / _STREETS)
    tracks = [_Track(board.target, worth, street, pitch) for pitch in (4, 3, 2, 1)]
    track = next(each for each in tracks if each.width < canvas.width)
    wood = canvas.fill("wood").middle(track.width, HEIGHT)
    for seat in 0, 1:
        _draw_lane(wood, track, seat)
    for hole in range(10, track.holes + 1, 10):
        x, y = _above(track, hole)
        number = str(hole * worth)
        wood.put(x if y == 3 else x + 1 - len(number), y, number, "black")
    if board.skunk_line:
        hole = track.hole_for(board.skunk_line)
        wood.put(*_above(track, hole), "S", "crimson", "paper")
        for seat in 0, 1:
            wood.put(*track.spot(hole, seat), "│", "gold")
    for seat, (front, back) in enumerate(PEGS):
        behind = track.hole_for(board.back_pegs[seat]) if board.back_pegs[seat] else -1
        wood.put(*track.spot(behind, seat), back, "strong")
        wood.put(*track.spot(track.hole_for(board.scores[seat]), seat), front, "strong")


def _above(track: _Track, hole: int) -> tuple[int, int]:
    x, y = track.spot(hole, 0)
    return x, y - y % 3


def _draw_lane(wood: Canvas, track: _Track, seat: int) -> None:
    """The red lane is on the outside of the first bend, and the inside of the second."""
    background = LANES[seat]
    first, second, third = 1 + seat, 5 - seat, 7 + seat
    right, left = track.width - 2 - 2 * seat, 2 - 2 * seat
    finish, _ = track.spot(track.holes + 1, seat)
    for start, stop, y in (1, right, first), (left, right, second), (left, finish, third):
        wood.part(start, y, stop + 2 - start, 1).fill(background)
    for x, top, bottom, bend in (right, first, second, "╮╯"), (left + 1, second, third, "╭╰"):
        wood.part(x - x % 2 if x < _MARGIN else x, top, 2, bottom + 1 - top).fill(background)
        for y, glyph in enumerate(bend[0] + "│" * (bottom - top - 1) + bend[1], top):
            wood.put(x, y, glyph, background)
    for hole in range(-1, track.holes + 1):
        wood.put(*track.spot(hole, seat), "·", "soft")
    wood.put(finish, third, "★", "gold")
