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


def draw_wheel(canvas: Canvas, slot: int, settled: bool) -> None:
    height = min(canvas.height, int(canvas.width / _ASPECT))
    face = canvas.middle(max(_LEAST_WIDTH, int(height * _ASPECT)), height)
    for x, y, length, at in _runs(face.width, face.height):
        background = (
            "night"
            if at is None
            else "glow"
            if at == slot
            else _BACKGROUNDS[at % len(_BACKGROUNDS)]
        )
        face.part(x, y, length, 1).fill(background)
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
