"""Draws a die."""

from parlour_clients.screen.canvas import Canvas

_SPOTS = {
    1: "... .o. ...",
    2: "o.. ... ..o",
    3: "o.. .o. ..o",
    4: "o.o ... o.o",
    5: "o.o .o. o.o",
    6: "o.o o.o o.o",
}


def draw_die(canvas: Canvas, number: int) -> None:
    """Fills a canvas of five rows, and at least seven columns. Above six, it shows the number."""
    canvas.fill("paper").border("pencil")
    if number not in _SPOTS:
        canvas.centre(2, str(number), "black")
    for y, spots in enumerate(_SPOTS.get(number, "").split(), 1):
        canvas.centre(y, " ".join(spots).replace(".", " ").replace("o", "●"), "black")
