"""Kuhn poker: the smallest game in which it pays to bluff."""

from parlour import Card, Rules, Seat, per_seat, public, secret

LOW_TO_HIGH = ["JS", "QS", "KS"]


class Kuhn(Rules):
    """Poker with three cards and one bet.

    Each player puts one chip in the pot, and gets a jack, a queen or a king. In turn, check or
    bet one more chip. After a bet, the other player must call or fold. If nobody folds, the
    cards are shown, and the higher takes the pot.
    """

    name, title, seats = "kuhn", "Kuhn poker", 2
    public_moves = True

    card: list[Card] = secret(pack=LOW_TO_HIGH, until=lambda game: game.showdown)
    stake: list[int] = per_seat(1)
    betting: list[str]
    showdown: bool = public(False, quiet=True)
    winner: Seat | None = public(quiet=True)

    def start(self) -> None:
        self.card = self.chance.shuffled(LOW_TO_HIGH)[:2]

    def to_act(self) -> list[int]:
        return [len(self.betting) % 2] if self.winner is None else []

    def legal(self, seat: int) -> list[str]:
        return ["fold", "call"] if "bet" in self.betting else ["check", "bet"]

    def apply(self, seat: int, action: str) -> None:
        self.betting.append(action)
        if action in ("bet", "call"):
            self.stake[seat] += 1
        if action == "fold":
            self.award_pot(1 - seat)
        elif action == "call" or self.betting == ["check", "check"]:
            self.showdown = True
            self.award_pot(self.card.index(max(self.card, key=LOW_TO_HIGH.index)))

    def award_pot(self, seat: int) -> None:
        self.winner = seat
        self.announce(f"{self.who(seat)} takes the pot of {sum(self.stake)}.")

    def scores(self) -> list[int]:
        if self.winner is None:
            return [0, 0]
        won = self.stake[1 - self.winner]
        return [won if seat == self.winner else -won for seat in self.players]
