"""Tic-tac-toe: a game with no chance and no secrets."""

from parlour import Rules, Seat

SQUARES = [column + row for row in "123" for column in "abc"]
ROWS = [SQUARES[start : start + 3] for start in (0, 3, 6)]
COLUMNS = [SQUARES[start::3] for start in (0, 1, 2)]
LINES = [*ROWS, *COLUMNS, ["a1", "b2", "c3"], ["c1", "b2", "a3"]]


class TicTacToe(Rules):
    """Get three in a row.

    Take turns to mark a square, such as b2. The first seat is X, and the second is O.
    Three of your marks in a row, a column or a diagonal win.
    """

    name, title, seats = "tictactoe", "Tic-tac-toe", 2
    narrate_changes = False

    marks: dict[str, str]
    turn: Seat = 0
    winner: Seat | None = None

    def to_act(self) -> list[int]:
        return [self.turn] if self.winner is None and len(self.marks) < 9 else []

    def legal(self, seat: int) -> list[str]:
        return [square for square in SQUARES if square not in self.marks]

    def apply(self, seat: int, action: str) -> None:
        self.marks[action] = "XO"[seat]
        mine = {square for square, mark in self.marks.items() if mark == "XO"[seat]}
        if any(map(mine.issuperset, LINES)):
            self.winner = seat
        self.turn = 1 - seat

    def scores(self) -> list[int]:
        return [int(seat == self.winner) for seat in self.players]

    def table_text(self, seat: int | None) -> str:
        rows = [" ".join(self.marks.get(square, ".") for square in row) for row in ROWS]
        return "\n".join(["    a b c", *(f"  {n} {row}" for n, row in enumerate(rows, 1))])
