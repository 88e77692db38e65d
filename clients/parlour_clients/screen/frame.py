"""Draws the frame round every page: the title bar above, and the caption and key legend below."""

from parlour_clients.screen.canvas import CLICK, Canvas, wrap
from parlour_clients.screen.client import Client
from parlour_clients.screen.page import Legend
from parlour_clients.screen.palette import Background, Foreground

LEAST_WIDTH, LEAST_HEIGHT = 80, 24


def fits(canvas: Canvas) -> bool:
    return canvas.width >= LEAST_WIDTH and canvas.height >= LEAST_HEIGHT


def draw_screen(canvas: Canvas, client: Client) -> None:
    if not fits(canvas):
        size = f"This window is {canvas.width} x {canvas.height}."
        advice = f"Parlour needs {LEAST_WIDTH} x {LEAST_HEIGHT}. Enlarge it, or quit with Ctrl-C."
        canvas.paragraph(0, f"{size} {advice}")
        return
    pages = client.pages
    lowest = max(place for place, page in enumerate(pages) if not page.is_overlay)
    body = canvas.part(0, 1, height=canvas.height - 3)
    for page in pages[lowest:]:
        page.draw(body.clicks_as(CLICK))

    header = canvas.part(1, 0, canvas.width - 2, 1)
    canvas.part(0, 0, height=1).fill("bar")
    header.put(header.put(0, 0, "♛ Parlour", "gold") + 3, 0, pages[lowest].title, "strong")
    header.right(0, client.name, "soft")
    above_legend = canvas.part(0, 0, height=canvas.height - 1)
    if client.outage:
        _draw_banner(above_legend, client.outage, "strong", "red")
    elif notice := client.notice:
        _draw_banner(above_legend, notice.text, "strong", "red" if notice.is_error else "blue")
    else:
        _draw_banner(above_legend, pages[-1].caption(), "gold", "night")
    _draw_legend(canvas.part(0, canvas.height - 1), pages[-1].legend())


def _draw_banner(canvas: Canvas, text: str, foreground: Foreground, background: Background) -> None:
    """A long text grows upwards, over the page."""
    lines = wrap(text, canvas.width - 2)
    banner = canvas.part(0, canvas.height - len(lines)).fill(background).clicks_as(CLICK)
    for y, line in enumerate(lines):
        banner.put(1, y, line, foreground)


def _draw_legend(canvas: Canvas, legend: Legend) -> None:
    canvas.fill("bar")
    x = 1
    for shown, meaning in legend:
        end = canvas.put(canvas.put(x, 0, shown, "gold") + 1, 0, meaning)
        canvas.part(x, 0, end - x).clicks_as(shown.lower())
        x = end + 2 if meaning else end
