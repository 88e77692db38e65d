"""Checks positions, and completes those that a test gives only in part.

Each built-in game has a module with:

- `check(view, seat)`, which raises ValueError if the seat could not be asked to move there;
- `complete(start, seat, parts, luck)`, which builds a view from the parts that were given. `start`
  is the view of a new game, and `luck` draws whatever was left out;
- `EXTRA_PARTS`, which may be given though they are not fields of the view.
"""

from types import ModuleType

from parlour.positions import chessguess, cribbage, gambler, hearts, pairs

BUILT_IN: dict[str, ModuleType] = {
    "hearts": hearts,
    "cribbage": cribbage,
    "pairs": pairs,
    "gambler": gambler,
    "chessguess": chessguess,
}
