"""The colours, and what stands in for them on a terminal that has fewer, or no Unicode."""

from collections.abc import Iterator
from itertools import product
from typing import Literal, TypeAlias

Ink: TypeAlias = Literal[
    "plain", "strong", "soft", "gold", "red", "blue", "green", "black", "crimson", "pencil",
    "faded", "rust",
]  # fmt: skip
Ground: TypeAlias = Literal[
    "night", "bar", "felt", "paper", "shade", "glow", "wood", "light", "dark",
    "red", "blue", "green", "purple",
]  # fmt: skip

# With 256 colours, with 16, and with none.
_INKS: dict[Ink, tuple[str, str, str]] = {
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
_GROUNDS: dict[Ground, tuple[str, str, str]] = {
    "night": ("h234", "black", ""),
    "bar": ("h237", "dark blue", "standout"),
    "felt": ("h22", "dark green", ""),
    "paper": ("h231", "white", ""),
    # Not dark grey: as a ground, a terminal with eight of them shows that as black.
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

_STAND_INS = {
    "+": "╭╮╰╯", "-": "─", "|": "│", "#": "╔╗╚╝║█", "=": "═", ".": "·┄", ":": "┆░", "/": "▒",
    "O": "●", "o": "○", "X": "■", "x": "□", "*": "★◆", "^": "▲↑", "v": "▼↓", "<": "◂←", ">": "▸→",
    "C": "♣", "D": "♦", "H": "♥", "S": "♠", " ": "♚♛♜♝♞",
}  # fmt: skip
_ASCII = str.maketrans({glyph: plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs})


def in_ascii(text: str) -> str:
    """A character that has no stand-in, as in a player's name, becomes a question mark."""
    return text.translate(_ASCII).encode("ascii", "replace").decode()


def entries() -> Iterator[tuple[tuple[Ink, Ground], str, str, str, str, str]]:
    """Every ink on every ground, as urwid takes a palette."""
    for (ink, fore), (ground, back) in product(_INKS.items(), _GROUNDS.items()):
        mono = ",".join(filter(None, (fore[2], back[2]))) or "default"
        yield (ink, ground), fore[1], back[1], mono, fore[0], back[0]
