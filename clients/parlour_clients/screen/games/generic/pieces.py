"""Draws rows of cards or dice, at full size or on one line each."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

import wcwidth

from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.cards import SMALL, CardStyle, Size, draw_back, draw_card, fan
from parlour_clients.screen.dice import draw_die
from parlour_clients.screen.games.generic.block import Block, Offer
from parlour_clients.screen.games.generic.view_fields import HIDDEN, Pieces, value_text
from parlour_clients.screen.palette import Background, Foreground
from parlour_protocol.cards import PACK
from parlour_protocol.text.layout import clipped

_MOST_BACKS_IN_A_ROW = 6
# An overlapped card still shows its rank and suit.
_LEAST_STEP = 4
_BACKGROUNDS: dict[CardStyle, Background] = {"plain": "paper", "lit": "glow", "dim": "shade"}


class _Chip(NamedTuple):
    """A card or a die on one line, and the words before it."""

    words: str
    face: object = None

    @property
    def width(self) -> int:
        face = "" if self.face is None else f" {value_text(self.face)} "
        return wcwidth.width(self.words + face) + 1


def pieces_block(
    groups: Sequence[Pieces], width: int, full_size: bool, offer: Offer | None = None
) -> Block:
    """The groups stand side by side. `offer` is for the player's own, which need no label."""
    needs = list(map(_least_width, groups))
    if not full_size or sum(needs) > width:
        return _small_block([chip for group in groups for chip in _chips(group)], width, offer)

    def draw(canvas: Canvas) -> None:
        x = 0
        for group, need in zip(groups, needs, strict=True):
            area = canvas.part(x, 0, need * width // sum(needs))
            _draw_full_size(area, group, offer)
            x += area.width

    return Block(SMALL.height + (not offer) + any(group.owners for group in groups), draw)


def backs(pieces: Pieces) -> str:
    back, count = "▒" if pieces.kind == "card" else "■", len(pieces.faces)
    return " ".join(back * count) if count <= _MOST_BACKS_IN_A_ROW else f"{back} {count}"


def _is_pile(pieces: Pieces) -> bool:
    """Many cards that are all face down are drawn as one."""
    return len(pieces.faces) > _MOST_BACKS_IN_A_ROW and pieces.are_hidden


def _size(pieces: Pieces) -> Size:
    widest = max((len(str(face)) + 2 for face in pieces.faces), default=0)
    return Size(max(SMALL.width, widest), SMALL.height)


def _least_width(pieces: Pieces) -> int:
    """Only playing cards can overlap and still be read."""
    width, others = _size(pieces).width, 0 if _is_pile(pieces) else len(pieces.faces) - 1
    can_overlap = not pieces.owners and all(face in (HIDDEN, *PACK) for face in pieces.faces)
    return max(len(pieces.label) + 4, width + others * (_LEAST_STEP if can_overlap else width)) + 2


def _draw_full_size(area: Canvas, pieces: Pieces, offer: Offer | None) -> None:
    size, is_pile = _size(pieces), _is_pile(pieces)
    if not offer:
        area.centre(0, f"{pieces.label}: {len(pieces.faces)}" if is_pile else pieces.label, "soft")
    faces = [HIDDEN] if is_pile else pieces.faces
    places = fan(area.part(1, int(not offer), area.width - 2), len(faces), size)
    for place, face, owner in zip_longest(places, faces, pieces.owners[: len(faces)]):
        style, piece = offer(place, face) if offer else "plain", place.part(0, 0, *size)
        if face == HIDDEN:
            draw_back(piece)
        elif pieces.kind == "die":
            draw_die(piece, int(face))
        else:
            draw_card(piece, str(face), style)
        place.put(1, size.height, clipped(owner or "", size.width - 1), "soft")


def _chips(pieces: Pieces) -> Iterator[_Chip]:
    if pieces.are_hidden:
        yield _Chip(f"{pieces.label}: {backs(pieces) or '-'}")
        return
    yield _Chip(f"{pieces.label}:")
    for face, owner in zip_longest(pieces.faces, pieces.owners):
        yield _Chip(f"{owner} " if owner else "", face)


def _small_block(chips: Sequence[_Chip], width: int, offer: Offer | None) -> Block:
    placed, x, y = [], 1, 0
    for chip in chips:
        x, y = (1, y + 1) if x + chip.width > width else (x, y)
        placed.append((x, y, chip))
        x += chip.width

    def draw(canvas: Canvas) -> None:
        for x, y, chip in placed:
            left, text = canvas.put(x, y, chip.words, "soft"), value_text(chip.face)
            if chip.face is not None:
                place = canvas.part(left, y, wcwidth.width(text) + 2, 1)
                style = offer(place, chip.face) if offer else "plain"
                colour: Foreground = "crimson" if text.endswith(("♦", "♥")) else "black"
                text = f"[{text}]" if style == "lit" else f" {text} "
                place.put(0, 0, text, colour, _BACKGROUNDS[style])

    return Block(y + 1, draw)
