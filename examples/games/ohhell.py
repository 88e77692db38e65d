"""Oh Hell: a trick-taking game, in which play shows what the other hands cannot hold."""

from parlour import PACK, Card, Rules, Seat, hidden, option, per_seat, public, secret

LOW_TO_HIGH = "23456789TJQKA"
BONUS = 10


def rank(card: Card) -> int:
    return LOW_TO_HIGH.index(card[0])


class OhHell(Rules):
    """Bid the exact number of tricks that you will take.

    Each deal has one card fewer than the one before. The next card of the pack is turned up, and
    its suit is trumps. Starting on the dealer's left, everybody bids a number of tricks. The
    dealer bids last, and may not make the bids add up to the number of tricks.

    Follow suit if you can. The highest trump takes the trick, or else the highest card of the
    suit that was led. Aces are high. Each trick scores 1, and an exact bid scores 10 more.
    """

    name, seats = "ohhell", (3, 7)
    public_moves = True
    cards: int = option(5, least=1, most=17, help="Cards in each hand in the first deal.")
    deals: int = option(5, least=1, most=17, help="The most deals to play.")

    hand: list[list[Card]] = secret(pack=PACK)
    stock: list[Card] = hidden(pack=PACK, quiet=True)
    trump: Card = public(pack=PACK)
    trick: dict[Seat, Card] = public(pack=PACK)
    gathered: list[Card] = public(pack=PACK, quiet=True)
    voids: list[str] = per_seat("", quiet=True, help="The suits that a seat has not followed.")
    score: list[int] = per_seat(0)
    bid: list[int | None] = per_seat()
    tricks: list[int] = per_seat(0)
    deal: int = public(0, quiet=True)
    turn: Seat = 0

    def check_options(self) -> None:
        if self.cards * len(self.players) >= len(PACK):
            raise ValueError(f"The pack is too small for hands of {self.cards} at this table.")

    def start(self) -> None:
        seats = len(self.players)
        hands, self.stock = self.chance.deal(PACK, seats, self.cards - self.deal)
        self.hand = [sorted(hand, key=lambda card: (card[1], rank(card))) for hand in hands]
        self.trump, self.gathered = self.stock.pop(), []
        self.voids, self.bid, self.tricks = [""] * seats, [None] * seats, [0] * seats
        self.turn = self.deal % seats
        self.deal += 1
        self.announce(f"\nDeal {self.deal}: {self.trump} is turned up for trumps.")

    def to_act(self) -> list[int]:
        return [self.turn] if self.hand[self.turn] else []

    def suit_led(self) -> str | None:
        return next((card[1] for card in self.trick.values()), None)

    def legal(self, seat: int) -> list[str]:
        hand = self.hand[seat]
        if self.bid[seat] is None:
            made = [bid for bid in self.bid if bid is not None]
            barred = len(hand) - sum(made) if len(made) == len(self.players) - 1 else None
            return [f"bid {number}" for number in range(len(hand) + 1) if number != barred]
        led = self.suit_led()
        return [f"play {card}" for card in [card for card in hand if card[1] == led] or hand]

    def apply(self, seat: int, action: str) -> None:
        verb, word = action.split()
        self.turn = (seat + 1) % len(self.players)
        if verb == "bid":
            self.bid[seat] = int(word)
            return
        self.hand[seat].remove(word)
        led = self.suit_led() or word[1]
        if word[1] != led and led not in self.voids[seat]:
            self.voids[seat] += led
        self.trick[seat] = word
        if len(self.trick) == len(self.players):
            self.gather_trick(led)

    def gather_trick(self, led: str) -> None:
        def strength(seat: int) -> tuple[bool, bool, int]:
            card = self.trick[seat]
            return card[1] == self.trump[1], card[1] == led, rank(card)

        self.turn = winner = max(self.trick, key=strength)
        self.tricks[winner] += 1
        self.announce(f"{self.who(winner)} takes the trick.")
        self.gathered += self.trick.values()
        self.trick = {}
        if not self.hand[winner]:
            self.score_deal()

    def score_deal(self) -> None:
        for seat, (bid, tricks) in enumerate(zip(self.bid, self.tricks, strict=True)):
            points = tricks + BONUS * (bid == tricks)
            self.score[seat] += points
            self.announce(f"  {self.who(seat)} scores {points}, with {tricks} for a bid of {bid}.")
        if self.deal < min(self.deals, self.cards):
            self.start()

    def scores(self) -> list[int]:
        return self.score

    def could_hold(self, seat: int, card: Card) -> bool:
        return card[1] not in self.voids[seat]

    def objection(self, seat: int, action: str) -> str | None:
        verb, word = action.split()
        if self.bid[seat] is None:
            in_range = verb == "bid" and 0 <= int(word) <= len(self.hand[seat])
            return "The last bid may not make the bids add up to the tricks." if in_range else None
        return "You must follow suit." if verb == "play" and word in self.hand[seat] else None
