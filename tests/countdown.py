"""A tiny game file, which tests edit and break."""

SOURCE = '''\
"""Count down to nought."""
import sys
from parlour import Rules, Seat


class Countdown(Rules):
    name, seats = "countdown", 2
    left: int = 9
    turn: Seat = 0

    def to_act(self):
        return [self.turn] if self.left > 0 else []

    def legal(self, seat):
        return ["one", "two"]

    def apply(self, seat, action):
        self.left -= 1 if action == "one" else 2
        self.turn = 1 - seat

    def scores(self):
        return [int(self.left < 1 and seat != self.turn) for seat in self.players]
'''
AS_VERSION_2 = "    left: int = 9", "    version = 2\n    left: int = 20"


def write_game(path, *edits):
    """Each edit is some text of the source, and what replaces it."""
    source = SOURCE
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    path.parent.mkdir(exist_ok=True)
    path.write_text(source)
    return path


def on_two(*lines):
    """An edit that runs these lines, from line 21, when the move `two` has changed the state."""
    body = "".join(f"            {line}\n" for line in lines)
    return "1 - seat\n", f"1 - seat\n        if action == 'two':\n{body}"
