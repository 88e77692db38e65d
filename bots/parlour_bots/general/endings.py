"""What the end of a playout is worth to each seat."""

from collections.abc import Sequence

from parlour_engine.games.game import AnyGame


class Judge:
    """Values a seat's score by how far it is above the mean of all the seats."""

    def __init__(self, *, one_side: bool = False) -> None:
        """With `one_side`, there is nobody to get ahead of, so a seat's value is its score."""
        self.one_side = one_side
        self._seats_differed = False
        self._shared_scores: set[float] = set()

    def ending(self, game: AnyGame) -> list[float]:
        """A value for each seat. Higher is better, even in a game that the lowest score wins."""
        points = [-score if game.lowest_wins else score for score in game.scores()]
        if not game.to_act():
            _put_winners_ahead(points, game.winners())
        if min(points) < max(points):
            self._seats_differed = True
        elif len(points) > 1:
            self._shared_scores.add(points[0])
        mean = 0 if self.one_side or len(points) == 1 else sum(points) / len(points)
        return [each - mean for each in points]

    def seats_share_their_score(self) -> bool:
        """Whether the playouts so far had different scores, but always the same for every seat."""
        return not self._seats_differed and len(self._shared_scores) > 1


def _put_winners_ahead(points: list[int], winners: Sequence[int]) -> None:
    """Makes winning worth a point in a game whose scores do not show who won."""
    if len(points) == 1:
        points[0] -= not winners
        return
    losers = [each for seat, each in enumerate(points) if seat not in winners]
    least = max(losers or points) + 1
    for seat in winners:
        points[seat] = max(points[seat], least)
