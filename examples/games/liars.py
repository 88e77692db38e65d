"""Liar's dice: a game whose secrets are dice."""

from parlour import Rules, Seat, option, secret

WILD = 6


class Liars(Rules):
    """Bid on the dice under all the cups, or call a bid a lie.

    Everybody rolls a cup of dice in secret. A bid such as "bid 3 4" claims that all the cups hold
    at least three fours. Sixes count as any face. In turn, bid more dice, or as many of a higher
    face, or say "liar". Then the cups are lifted, and whoever was wrong loses a die and starts the
    next round. The last player with any dice wins.
    """

    name, title, seats = "liars", "Liar's dice", (2, 6)
    public_moves = True
    dice: int = option(5, least=1, most=6, help="Dice in each cup at the start.")

    cup: list[list[int]] = secret(dice=6)
    bid: tuple[int, int] | None = None
    bidder: Seat | None = None
    turn: Seat = 0

    def start(self) -> None:
        self.roll([self.dice for _ in self.players])

    def roll(self, counts: list[int]) -> None:
        self.cup = [sorted(self.chance.dice(count)) for count in counts]
        self.bid = self.bidder = None

    def to_act(self) -> list[int]:
        return [self.turn] if sum(map(bool, self.cup)) > 1 else []

    def legal(self, seat: int) -> list[str]:
        counts = range(1, sum(map(len, self.cup)) + 1)
        lowest = self.bid or (0, 0)
        bids = [f"bid {n} {face}" for n in counts for face in range(1, 7) if (n, face) > lowest]
        return [*bids, "liar"] if self.bid else bids

    def apply(self, seat: int, action: str) -> None:
        if action == "liar" and self.bid and self.bidder is not None:
            self.lift_cups(seat, self.bidder, *self.bid)
        else:
            _, count, face = action.split()
            self.bid, self.bidder = (int(count), int(face)), seat
            self.turn = self.first_with_dice(seat + 1)

    def lift_cups(self, caller: int, bidder: int, count: int, face: int) -> None:
        for seat, cup in enumerate(self.cup):
            if cup:
                self.announce(f"  {self.who(seat)} shows {' '.join(map(str, cup))}.")
        found = sum(die in (face, WILD) for cup in self.cup for die in cup)
        loser = caller if found >= count else bidder
        self.announce(f"That makes {found}, so {self.who(loser)} loses a die.")
        self.roll([len(cup) - (seat == loser) for seat, cup in enumerate(self.cup)])
        self.turn = self.first_with_dice(loser)

    def first_with_dice(self, start: int) -> int:
        return next(seat for seat in [*self.players[start:], *self.players] if self.cup[seat])

    def scores(self) -> list[int]:
        return [len(cup) for cup in self.cup]

    @classmethod
    def move_text(cls, seat: int, action: str) -> str | None:
        return f"{cls.who(seat)} calls it a lie!" if action == "liar" else None
