"""Small games, each with one feature that a general search could get wrong."""

from parlour import Rules, option, per_seat, secret


class OneChoice(Rules):
    """Each seat in turn picks a number, which is its score."""

    seats = (1, 4)
    numbers: int = option(3, least=2, most=50_000, help="How many there are to pick from.")
    picks: list[int]

    def to_act(self):
        return self.players[len(self.picks) :][:1]

    def legal(self, seat):
        return [f"pick {number}" for number in range(self.numbers)]

    def apply(self, seat, action):
        self.picks.append(int(action.split()[1]))

    def scores(self):
        return [*self.picks, *[0] * (len(self.players) - len(self.picks))]


class Highest(OneChoice):
    """The highest number wins."""

    name = "highest"


class Lowest(OneChoice):
    """The lowest number wins."""

    name, lowest_wins = "lowest", True


class Together(OneChoice):
    """Everybody scores the sum of the numbers."""

    name = "together"

    def scores(self):
        return [sum(self.picks) for _ in self.players]


class Scoreless(OneChoice):
    """Nobody scores, and those who pick 1 win."""

    name = "scoreless"

    def scores(self):
        return [0 for _ in self.players]

    def winners(self):
        return [seat for seat, pick in enumerate(self.picks) if pick == 1]


class Haystack(OneChoice):
    """One move among very many is worth anything."""

    name = "haystack"

    def legal(self, seat):
        return [*super().legal(seat), "take 1000000"]


class Endless(Rules):
    """Add to your score or do not, for ever."""

    name, seats = "endless", 2
    turn: int = 0
    points: list[int] = per_seat(0)

    def to_act(self):
        return [self.turn]

    def legal(self, seat):
        return ["rest", "work"]

    def apply(self, seat, action):
        self.points[seat] += 100 * (action == "work")
        self.turn = 1 - seat

    def scores(self):
        return self.points


class Wager(Rules):
    """Take 3, or roll a die."""

    name, seats = "wager", 1
    won: int = 0

    def to_act(self):
        return [] if self.won else [0]

    def legal(self, seat):
        return ["take", "roll"]

    def apply(self, seat, action):
        self.won = 3 if action == "take" else self.chance.dice(1)[0]

    def scores(self):
        return [self.won]


class Hide(Rules):
    """Hide a coin, and score 10 unless the other seat finds it. Or settle for 1."""

    name, seats = "hide", 2
    at_once: bool = option(False, help="Whether the seats choose together.")
    place: list[str | None] = secret(one_of=["left", "right"])
    settled: bool = False

    def to_act(self):
        waiting = [seat for seat in self.players if not (self.place[seat] or self.settled)]
        return waiting if self.at_once else waiting[:1]

    def legal(self, seat):
        return ["left", "right"] if seat else ["left", "right", "settle"]

    def apply(self, seat, action):
        if action == "settle":
            self.settled = True
        else:
            self.place[seat] = action

    def scores(self):
        is_safe = all(self.place) and self.place[0] != self.place[1]
        return [1 if self.settled else 10 * is_safe, 0]


class Deals(Rules):
    """Gain a point or do not. Each later deal gives somebody a huge score by luck."""

    name, seats = "deals", 2
    die: list[int] = secret(dice=6)
    deal: int = 0
    points: list[int] = per_seat(0)

    def start(self):
        self.die = self.chance.dice(2)

    def to_act(self):
        return [self.deal % 2] if self.deal < 50 else []

    def legal(self, seat):
        return ["gain", "lose"]

    def apply(self, seat, action):
        self.points[seat] += 1 if action == "gain" else -1
        if self.deal:
            self.points[self.die[0] % 2] += 1000
        self.deal += 1
        self.start()

    def scores(self):
        return self.points


class Throws(Rules):
    """Rock-paper-scissors, where a tie leaves the state just as it was."""

    name, seats = "throws", 2
    winner: int | None = None

    def to_act(self):
        return [0, 1] if self.winner is None else []

    def legal(self, seat):
        return ["0", "1", "2"]

    def apply_together(self, actions):
        self.winner = [None, 0, 1][(int(actions[0]) - int(actions[1])) % 3]

    def scores(self):
        return [int(seat == self.winner) for seat in self.players]
