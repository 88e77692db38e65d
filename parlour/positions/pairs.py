"""Positions in pairs."""

from collections import Counter
from random import Random

from attrs import evolve

from parlour.positions.parts import Parts, cards_in, changed, require, require_cards, require_seats
from parlour_engine.games.pairs.grid import PLACES, touching_pairs
from parlour_protocol.cards import PACK, RANK_NAMES, RANKS
from parlour_protocol.games.pairs import PairsView

EXTRA_PARTS = ()


def check(view: PairsView, seat: int) -> None:
    require_seats(seat, 1)
    require_cards([*view.grid, *view.removed])
    total = len(view.grid) + view.stock + len(view.removed)
    require(total == len(PACK), f"`grid`, `stock` and `removed` make {total} cards, not 52")
    require(view.stock >= 0 and len(view.grid) <= PLACES, f"the grid has {PLACES} places")
    require(len(view.grid) == PLACES or not view.stock, "the stock would have filled the grid")
    require(touching_pairs(view.grid), "no pair touches, so the game is over")


def complete(start: PairsView, seat: int, parts: Parts, luck: Random) -> PairsView:
    """A short grid is all that is left, unless there is a stock, which means that it is full."""
    cards = {name: cards_in(parts.get(name, ())) for name in ("grid", "removed")}
    view = changed(start, {**parts, **cards})
    grid, removed = cards["grid"], cards["removed"]
    require_cards([*grid, *removed])
    is_the_end = 0 < len(grid) < PLACES and not parts.get("stock")
    pack = [card for card in luck.sample(PACK, len(PACK)) if card not in (*grid, *removed)]
    size = len(grid) if is_the_end else PLACES
    stock = view.stock if "stock" in parts else 0 if is_the_end else len(PACK) - size - len(removed)
    for rank in luck.sample(RANKS * 2, 2 * len(RANKS)):
        pair = [card for card in pack if card[0] == rank][:2]
        if len(pair) == 2 and size + stock + len(removed) < len(PACK):
            removed += pair
            pack = [card for card in pack if card not in pair]
    for rank, number in Counter(card[0] for card in grid if is_the_end).items():
        require(number % 2 == 0, f"cards go in pairs, so one {RANK_NAMES[rank]} cannot be left")
    require((size + stock) % 2 == 0, f"cards go in pairs, so {size + stock} cannot be left")
    for rank, number in Counter(card[0] for card in removed).items():
        require(number % 2 == 0, f"cards go in pairs, so one {RANK_NAMES[rank]} cannot be removed")
    pairs = len(touching_pairs(grid))
    while len(grid) < size and pack:
        # The cards that fill the grid add no move, unless it has none.
        pack.sort(key=lambda card: abs(len(touching_pairs([*grid, card])) - max(pairs, 1)))
        grid.append(pack.pop(0))
    return evolve(view, grid=tuple(grid), stock=stock, removed=tuple(removed))
