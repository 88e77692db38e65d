"""The one thing in which a game's *twin* differs from it."""

from collections.abc import Sequence

from attrs import frozen

from parlour.game_check.playout import Move, Playout
from parlour.game_check.varied_chance import Draw, VariedChance

# Later draws from one stream count as one kind, since a stream may last for a whole game.
_MOST_DICE = 40


@frozen
class Variation:
    """How a twin differs: by a draw, by a move, or else by the text of its seed alone."""

    source: str
    """What it is an example of, for the report."""
    position: int
    """The number of moves after which the twin can first differ."""
    draw: Draw | None = None
    move: Move | None = None

    @property
    def kind(self) -> object:
        """Every kind is varied at least once: each place in a shuffle, or each die of a roll."""
        if self.draw is None:
            return self.source
        call, place = self.draw.call, self.draw.place
        return self.source, min(call, _MOST_DICE) if place is None else place

    def chance(self, seed: str) -> VariedChance:
        shown_seed = seed if self.draw or self.move else f"other {seed}"
        return VariedChance(shown_seed, (), seed, self.draw)

    def moves(self, original: Sequence[Move]) -> list[Move]:
        moves = list(original)
        if self.move:
            moves[self.position - 1] = self.move
        return moves

    def twin_of(self, playout: Playout, moves_made: int) -> Playout:
        moves = self.moves(playout.moves)[:moves_made]
        return playout.replayed(moves, self.chance(playout.config.seed))
