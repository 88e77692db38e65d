"""The wheel: a ring of coloured slots, and a pointer that runs round inside it."""

import math
from collections.abc import Sequence
from functools import lru_cache

from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.palette import Background
from parlour_protocol.games.gambler_wheel import WHEEL, WheelGame

_BACKGROUNDS: Sequence[Background] = "red", "blue", "dark", "purple"
# A cell is a little over twice as tall as it is wide.
_ASPECT = 2.2
# A small wheel is stretched to this width, for the slots' initials to fit side by side.
_LEAST_WIDTH = 50
# Distances from the hub, as parts of the radius.
_RIM, _INITIALS, _POINTER = 0.68, 0.86, 0.56
# Where two games would have the same initials.
_SPECIAL_INITIALS = {"horse race": "HO", "bonanza": "BZ", "jackpot": "JP"}
_HALF = len(WHEEL) // 2
_NAME_WIDTH = max(map(len, WHEEL)) + 1


def draw_wheel(canvas: Canvas, slot: int, settled: bool) -> None:
    """The slots have their names if there is a row for each, and otherwise their initials."""
    if canvas.height >= _HALF:
        _draw_with_names(canvas, slot, settled)
    else:
        _draw_with_initials(canvas, slot, settled)


def _draw_with_names(canvas: Canvas, slot: int, settled: bool) -> None:
    """The slots run down the right side of the ring, and up the left."""
    rows = canvas.height // _HALF
    radius = min(canvas.width, max(3 * _NAME_WIDTH, int(rows * _HALF * _ASPECT))) // 2
    face = canvas.middle(2 * radius, rows * _HALF)
    for at, game in enumerate(WHEEL):
        is_right = at < _HALF
        level = at if is_right else len(WHEEL) - 1 - at
        bulge = math.sqrt(1 - (2 * level / (_HALF - 1) - 1) ** 2)
        gap, y = round((radius - _NAME_WIDTH) * bulge), level * rows
        face.part(radius if is_right else radius - gap, y, gap, rows).fill("night")
        x = radius + gap if is_right else radius - gap - _NAME_WIDTH
        band = face.part(x, y, _NAME_WIDTH, rows).fill(_background(at, slot))
        band.centre((rows - 1) // 2, game, "black" if at == slot else "strong")
        if at == slot:
            band.put(0 if is_right else _NAME_WIDTH - 1, (rows - 1) // 2, "◂▸"[is_right], "black")
    if settled:
        face.centre(face.height // 2, WHEEL[slot].upper(), "gold")


def _background(at: int | None, slot: int) -> Background:
    if at is None:
        return "night"
    return "glow" if at == slot else _BACKGROUNDS[at % len(_BACKGROUNDS)]


def _draw_with_initials(canvas: Canvas, slot: int, settled: bool) -> None:
    height = min(canvas.height, int(canvas.width / _ASPECT))
    face = canvas.middle(max(_LEAST_WIDTH, int(height * _ASPECT)), height)
    for x, y, length, at in _runs(face.width, face.height):
        face.part(x, y, length, 1).fill(_background(at, slot))
    for at, game in enumerate(WHEEL):
        middle, y = _spot(face, at, _INITIALS)
        face.put(round(middle - 1), y, _initials(game), "black" if at == slot else "strong")
    middle, y = _spot(face, slot, _POINTER)
    face.put(int(middle), y, "▲▸▼◂"[round(4 * slot / len(WHEEL)) % 4], "gold")
    if settled:
        face.centre(face.height // 2, f" {WHEEL[slot].upper()} ", "black", "glow")
    else:
        face.centre(face.height // 2, WHEEL[slot], "strong")


def _initials(game: WheelGame) -> str:
    first, *others = game.upper().split()
    return _SPECIAL_INITIALS.get(game) or (first[0] + others[-1][0] if others else first[:2])


def _spot(face: Canvas, slot: int, distance: float) -> tuple[float, int]:
    angle = math.tau * slot / len(WHEEL)
    x, y = 1 + distance * math.sin(angle), 1 - distance * math.cos(angle)
    return x * face.width / 2, int(y * face.height / 2)


@lru_cache(maxsize=4)
def _runs(width: int, height: int) -> Sequence[tuple[int, int, int, int | None]]:
    """The stretches of a row that lie in one slot: x, y, length, and the slot (None: the hub)."""
    runs: list[tuple[int, int, int, int | None]] = []
    for y in range(height):
        for x in range(width):
            east, north = (2 * x + 1) / width - 1, 1 - (2 * y + 1) / height
            if (distance := math.hypot(east, north)) > 1:
                continue
            turn = math.atan2(east, north) / math.tau
            slot = round(turn * len(WHEEL)) % len(WHEEL) if distance > _RIM else None
            start, row, length, last = runs[-1] if runs else (0, -1, 0, None)
            if (row, last) == (y, slot):
                runs[-1] = start, y, length + 1, slot
            else:
                runs.append((x, y, 1, slot))
    return runs
