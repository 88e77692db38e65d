"""The colours, with substitutes for terminals that have fewer colours or no Unicode."""

from collections.abc import Iterator
from itertools import product
from typing import Literal, TypeAlias

Foreground: TypeAlias = Literal[
    "plain", "strong", "soft", "gold", "red", "blue", "green", "black", "crimson", "pencil",
    "faded", "rust",
]  # fmt: skip
Background: TypeAlias = Literal[
    "night", "bar", "felt", "paper", "shade", "glow", "wood", "light", "dark",
    "red", "blue", "green", "purple",
]  # fmt: skip

# With 256 colours, with 16, and with none.
_FOREGROUNDS: dict[Foreground, tuple[str, str, str]] = {
    "plain": ("h253", "light gray", ""),
    "strong": ("h231,bold", "white,bold", "bold"),
    "soft": ("h248", "light gray", ""),
    "gold": ("h221,bold", "yellow,bold", "bold"),
    "red": ("h210", "light red", ""),
    "blue": ("h111", "light cyan", ""),
    "green": ("h120", "light green", ""),
    "black": ("h16,bold", "black", ""),
    "crimson": ("h160,bold", "dark red", ""),
    "pencil": ("h243", "dark gray", ""),
    "faded": ("h237", "black", "faint"),
    "rust": ("h88", "dark red", "faint"),
}
_BACKGROUNDS: dict[Background, tuple[str, str, str]] = {
    "night": ("h234", "black", ""),
    "bar": ("h237", "dark blue", "standout"),
    "felt": ("h22", "dark green", ""),
    "paper": ("h231", "white", ""),
    # Not dark grey, which a terminal with only eight background colours shows as black.
    "shade": ("h246", "dark cyan", ""),
    "glow": ("h222", "yellow", "standout"),
    "wood": ("h180", "brown", ""),
    "light": ("h230", "light gray", "standout"),
    "dark": ("h137", "brown", ""),
    "red": ("h124", "dark red", ""),
    "blue": ("h25", "dark blue", ""),
    "green": ("h28", "dark green", ""),
    "purple": ("h54", "dark magenta", ""),
}

_ASCII_SUBSTITUTES = {
    "+": "╭╮╰╯", "-": "─", "|": "│", "#": "╔╗╚╝║█", "=": "═", ".": "·┄", ":": "┆░", "/": "▒",
    "O": "●", "o": "○", "X": "■", "x": "□", "*": "★◆", "^": "▲↑", "v": "▼↓", "<": "◂←", ">": "▸→",
    "C": "♣", "D": "♦", "H": "♥", "S": "♠", " ": "♚♛♜♝♞",
}  # fmt: skip
_ASCII = str.maketrans(
    {glyph: plain for plain, glyphs in _ASCII_SUBSTITUTES.items() for glyph in glyphs}
)


def in_ascii(text: str) -> str:
    """Replaces symbols with ASCII. Other characters, as in a name, become question marks."""
    return text.translate(_ASCII).encode("ascii", "replace").decode()


def entries() -> Iterator[tuple[tuple[Foreground, Background], str, str, str, str, str]]:
    """Every pair of foreground and background, in the format of urwid's palette."""
    for (foreground, fore), (background, back) in product(
        _FOREGROUNDS.items(), _BACKGROUNDS.items()
    ):
        mono = ",".join(filter(None, (fore[2], back[2]))) or "default"
        yield (foreground, background), fore[1], back[1], mono, fore[0], back[0]
