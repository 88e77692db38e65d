"""What stands round every page: the title above it, and its caption and legend below."""

from parlour_clients.screen.client import Client
from parlour_clients.screen.page import Legend
from parlour_clients.screen.palette import Ground, Ink
from parlour_clients.screen.picture import CLICK, Picture, wrap

LEAST_WIDTH, LEAST_HEIGHT = 80, 24


def fits(picture: Picture) -> bool:
    return picture.width >= LEAST_WIDTH and picture.height >= LEAST_HEIGHT


def draw_screen(picture: Picture, client: Client) -> None:
    if not fits(picture):
        size = f"This window is {picture.width} x {picture.height}."
        advice = f"Parlour needs {LEAST_WIDTH} x {LEAST_HEIGHT}. Enlarge it, or quit with Ctrl-C."
        picture.paragraph(0, f"{size} {advice}")
        return
    pages = client.pages
    lowest = max(place for place, page in enumerate(pages) if not page.floats)
    body = picture.part(0, 1, height=picture.height - 3)
    for page in pages[lowest:]:
        page.draw(body.clicks_as(CLICK))

    header = picture.part(1, 0, picture.width - 2, 1)
    picture.part(0, 0, height=1).fill("bar")
    header.put(header.put(0, 0, "♛ Parlour", "gold") + 3, 0, pages[lowest].title, "strong")
    header.right(0, client.name, "soft")
    above_legend = picture.part(0, 0, height=picture.height - 1)
    if client.outage:
        _draw_banner(above_legend, client.outage, "strong", "red")
    elif notice := client.notice:
        _draw_banner(above_legend, notice.text, "strong", "red" if notice.is_trouble else "blue")
    else:
        _draw_banner(above_legend, pages[-1].caption(), "gold", "night")
    _draw_legend(picture.part(0, picture.height - 1), pages[-1].legend())


def _draw_banner(picture: Picture, text: str, ink: Ink, ground: Ground) -> None:
    """A long text grows upwards, over the page."""
    lines = wrap(text, picture.width - 2)
    banner = picture.part(0, picture.height - len(lines)).fill(ground).clicks_as(CLICK)
    for y, line in enumerate(lines):
        banner.put(1, y, line, ink)


def _draw_legend(picture: Picture, legend: Legend) -> None:
    picture.fill("bar")
    x = 1
    for shown, meaning in legend:
        end = picture.put(picture.put(x, 0, shown, "gold") + 1, 0, meaning)
        picture.part(x, 0, end - x).clicks_as(shown.lower())
        x = end + 2 if meaning else end
