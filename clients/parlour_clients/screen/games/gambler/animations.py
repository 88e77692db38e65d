"""Draws the frames of the animations that replace the wheel: dice, the race and the fortune."""

from collections.abc import Sequence

from parlour_clients.screen.canvas import Canvas, wrap
from parlour_clients.screen.cards import Size, fan
from parlour_clients.screen.dice import draw_die
from parlour_clients.screen.palette import Background
from parlour_protocol.games.gambler_wheel import HORSES, RACE_STEPS

SEAT_COLOURS: Sequence[Background] = "red", "blue", "green", "purple", "dark", "shade"
"""The colour of each seat, and of its horse."""

_NAME_WIDTH = max(map(len, HORSES)) + 1
_OWNER_WIDTH = 9
_CRYSTAL_BALL = (
    r"  .-~~~~~-.  ",
    r" / ★   ·   \ ",
    r"|    ·    ★ |",
    r" \  ★    · / ",
    r"  '-.___.-'  ",
    r"  /_______\  ",
)


def draw_dice(canvas: Canvas, dice: Sequence[int], labels: str = "") -> None:
    """Takes six rows."""
    size = Size(9 if canvas.width >= 10 * len(dice) else 7, 5)
    for place, column in enumerate(fan(canvas, len(dice), size)):
        draw_die(column.part(0, 0, *size), dice[place])
        column.centre(size.height, labels[place : place + 1], "gold")


def draw_race(canvas: Canvas, progress: Sequence[int], owners: Sequence[str]) -> None:
    pitch = max(1, (canvas.width - _NAME_WIDTH - _OWNER_WIDTH - 6) // RACE_STEPS)
    length = RACE_STEPS * pitch + 2
    rows = 2 if canvas.height >= 2 * len(HORSES) - 1 else 1
    course = canvas.middle(_NAME_WIDTH + length + _OWNER_WIDTH + 3, rows * (len(HORSES) - 1) + 1)
    track = course.part(_NAME_WIDTH, 0, length + 1).fill("wood")
    for y in range(track.height):
        track.put(length - 1, y, "║", "crimson")
    for horse, steps in enumerate(progress):
        y, home = horse * rows, steps >= RACE_STEPS
        course.put(0, y, HORSES[horse], "gold" if home else "plain")
        track.put(0, y, "·" * (length - 1), "pencil")
        track.put(steps * pitch, y, f"{horse + 1}♞ ", "strong", SEAT_COLOURS[horse])
        course.put(_NAME_WIDTH + length + 2, y, "".join(owners[horse : horse + 1]), "strong")


def draw_fortune(canvas: Canvas, message: str, told: int) -> None:
    """Draws the fortune teller, with the first `told` characters of the message."""
    lines = wrap(message, min(48, canvas.width - 6))
    tent = canvas.middle(min(54, canvas.width - 2), len(_CRYSTAL_BALL) + len(lines) + 3)
    tent.fill("purple").border("gold")
    for y, line in enumerate(_CRYSTAL_BALL, 1):
        tent.centre(y, line, "blue")
    for y, line in enumerate(lines, len(_CRYSTAL_BALL) + 2):
        tent.put(3, y, line[: max(0, told)], "gold")
        told -= len(line) + 1
