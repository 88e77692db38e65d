"""Faults that are planted in a sound game by editing its file, and what must be said of each."""

from pathlib import Path
from typing import NamedTuple

DICE = Path(__file__).parent / "dice.py"
KUHN, LIARS, OHHELL = (
    Path(__file__).parents[3] / f"examples/games/{name}.py" for name in ("kuhn", "liars", "ohhell")
)


class Planted(NamedTuple):
    file: Path
    check: str
    old: str
    new: str
    says: str
    """Words that the report must have, such as the field at fault."""
    line: str = ""
    """The code on the line that the report must name."""
    moves: int | None = None
    """The length of the shortest game that shows it."""


def after(file, check, old, added, *expected, **more):
    """Adds a line after the one that ends with `old`, at the same depth."""
    [line] = [each for each in file.read_text().splitlines() if each.endswith(old)]
    indent = line[: -len(line.lstrip())]
    return Planted(file, check, f"{line}\n", f"{line}\n{indent}{added}\n", *expected, **more)


ROLL, RAISE = "self.roll([self.dice for _ in self.players])", "self.raises.append(int(number))"
VIEW, LEGAL = "def view(self, seat):\n", 'return ["raise 1", "raise 2", "stop"]'

FAULTS = {
    # Purity
    "random": Planted(
        LIARS, "1.1", "sorted(self.chance.dice(count))",
        "[__import__('random').randint(1, 6)] * count", "`random.randint`", "'random'", 0,
    ),
    "the clock": after(DICE, "1.1", RAISE, "__import__('time').time()", "`time.time`", "'time'", 3),
    "printing": after(KUHN, "1.1", "self.winner = seat", "print(seat)", "`print`", "print(", 2),
    "legal changes the state": Planted(
        DICE, "1.2", LEGAL, f"self.raises.sort()\n        {LEGAL}",
        "`legal` changes `raises`", "def legal", 4,
    ),
    "view changes a private attribute": Planted(
        DICE, "1.3", VIEW,
        f"{VIEW}        self._n = getattr(self, '_n', 0) + 1\n"
        "        self.raises += [1] * (self._n == 13)\n",
        "Played again",
    ),
    "a list is shared by all tables": Planted(
        DICE, "1.3", "self.raises, self.stopped = [[], []], [], False\n        return []",
        "self.stopped = [[], []], False\n        return []\n\n    raises = []",
        "`Dice.raises` has changed",
    ),
    "the order of a set": Planted(
        DICE, "1.4", LEGAL, 'return list({"raise 1", "raise 2", "stop"})',
        "a different `legal`", "def legal", 2,
    ),
    "a view shares a list": Planted(
        DICE, "1.5", "self.raises[:]", "self.raises", "`view.raises`", "def view", 3
    ),
    "a copy shares a list": Planted(
        DICE, "1.6", VIEW, f"def copy(self):\n        return self.shallow_copy()\n\n    {VIEW}",
        "the game's own `pledges", "def copy", 0,
    ),
    "advance is not apply": Planted(
        DICE, "1.6", VIEW, f"def advance(self, seat, action):\n        pass\n\n    {VIEW}",
        "a different `view.pledge`", "def advance", 1,
    ),
    # Moves
    "a legal move raises": after(
        KUHN, "2.1", "self.showdown = True", "self.stake[2]", "IndexError", "stake[2]", 2
    ),
    "an action is listed twice": Planted(
        KUHN, "2.1", '["fold", "call"]', '["fold", "fold"]', "'fold' 2 times", "def legal", 1
    ),
    "nothing is legal": Planted(
        LIARS, "2.1", '[*bids, "liar"] if self.bid else bids', "bids",
        "gives it no move", "def legal", 1,
    ),
    "an illegal move is accepted": Planted(
        DICE, "2.2", VIEW,
        "def is_legal(self, seat, action):\n"
        f"        return action in [*self.legal(seat), 'stop']\n\n    {VIEW}",
        "accepts 'stop'", "def is_legal", 1,
    ),
    "a refusal repeats an escape": Planted(
        DICE, "2.2", '"You cannot do that now."', 'f"Not {action}."',
        "plain text", "def objection", 1,
    ),
    "a slow move": after(
        DICE, "2.3", RAISE, "sum(range(6_000_000 * (self.raises == [2])))",
        "most of it in `apply`", "def apply",
    ),
    "an endless move": after(
        KUHN, "2.3", "self.winner = seat", "while True: seat += 1", "stuck", "while True", 2
    ),
    "an endless game": Planted(
        DICE, "2.4", 'verb == "stop"', "False", "not over after", "def to_act"
    ),
    "a score is a fraction": Planted(
        DICE, "2.4", "[sum(self.raises) *", "[sum(self.raises) / 2 *", "an int", "def scores", 0
    ),
    "a move changes an open prompt": Planted(
        DICE, "2.5", "pledge, self.raises[:]", "pledge, self.raises + self.pledges[0]",
        "changed its `view.raises`", moves=1,
    ),
    # Messages
    "a view has the wrong type": Planted(
        DICE, "3.1", "raises: Sequence[int]", "raises: Sequence[str]", "`view.raises[0]`", moves=3
    ),
    "a type is not in the schema": Planted(
        DICE, "3.1", "raises: Sequence[int]", "raises: set[int]", "`View.raises`"
    ),
    "a view has a set": Planted(
        DICE, "3.1", "self.raises[:]", "set(self.raises)", "`view.raises` is a set", moves=0
    ),
    "an event is not declared": Planted(
        DICE, "3.1", "events=(Moved,)", "events=()", "Moved", moves=1
    ),
    "a total is a fraction": Planted(
        DICE, "3.2", '"raises"] += len(self.raises)', '"raises"] += 0.5', "`raises`", "def tally"
    ),
    "the text fails for a watcher": Planted(
        DICE, "3.3", "{view.cups}", "{view.cups[seat]}", "TypeError", "cups[seat]}", 0
    ),
    # Imagining
    "imagine forgets a field": Planted(
        DICE, "4.1", "game.raises = list(view.raises)", "game.raises = [1] * len(view.raises)",
        "`view.raises`", "def imagine", 3,
    ),
    "imagine keeps the view's tuple": Planted(
        DICE, "4.2", "list(view.raises)", "view.raises", "AttributeError", RAISE, 0
    ),
    "imagine makes an impossible game": Planted(
        DICE, "4.2", "game.raises = list(view.raises)", "game.legal = lambda seat: []",
        "leaves a seat with no move", "def imagine", 0,
    ),
    # Leaks
    "every cup is in every view": Planted(
        DICE, "5.1", "list(cup) if owner == seat else []", "list(cup)",
        "`view.cups[", "def view", 0,
    ),
    "a watcher sees the cups": Planted(
        DICE, "5.1", "if owner == seat", "if seat in (owner, None)", "a watcher gets in `view.cups"
    ),
    "a refusal knows a cup": Planted(
        DICE, "5.1", '"You cannot do that now."', '"No." if self.cups[1] > [3] else "Not now."',
        "gives away `cups[1]`", "def objection", 0,
    ),
    "the text knows a cup": Planted(
        DICE, "5.1", 'f"Cups: {view.cups}"',
        "str(Dice.last)\n\n    Dice.view = lambda game, seat, view=Dice.view: (\n"
        "        setattr(Dice, 'last', game.cups) or view(game, seat))",
        "`text.table`", moves=0,
    ),
    "the legal list knows a cup": Planted(
        LIARS, "5.1", "sum(map(len, self.cup)) + 1", "sum(map(sum, self.cup)) // 4 + 2",
        "`legal` gives away `cup[", "def legal", 0,
    ),
    "the dice are announced": after(
        LIARS, "5.1", ROLL, "self.announce(f'Rolled {self.cup[1]}')",
        "`event.announced.text` gives away `cup[1]`", "Rolled", 0,
    ),
    "one card of the stock is announced": after(
        OHHELL, "5.1", "self.bid[seat] = int(word)", "self.announce(self.stock[0])",
        "gives away `stock`", "stock[0]", 1,
    ),
    "a secret move is in a public event": Planted(
        DICE, "5.2", "Moved(seat, verb)", "Moved(seat, action.upper())",
        "`event.moved.words` gives away `pledges[", "action.upper()", 1,
    ),
    "a secret move is in the view": Planted(
        DICE, "5.2", "[] if seat is None", "list(self.pledges[0]) if seat is None",
        "`view.pledge` gives away `pledges[0]`", "def view", 1,
    ),
    "a secret move is declared public": Planted(
        LIARS, "5.2", "self.bid, self.bidder = (int(count), int(face)), seat",
        "self.bid, self.bidder, self.cup[seat][0] = (int(count), 6), seat, int(face)",
        "`public_moves`",
    ),
    "the seed is in an event": Planted(
        DICE, "5.3", "Moved(seat, verb)", "Moved(seat, self.chance.seed)",
        "gives away the seed", "chance.seed", 1,
    ),
}  # fmt: skip
