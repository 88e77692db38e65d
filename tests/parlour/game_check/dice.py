"""A game written by hand against the engine's interface, for planting faults in.

Each of two seats has a secret die. Both pledge a number in secret, and then take turns to raise the
stake or stop. The higher sum of die and pledge wins the stake.
"""

from collections.abc import Sequence

from attrs import frozen

from parlour_engine.games.game import Game, own_part
from parlour_protocol.events import Event
from parlour_protocol.games.spec import GameOptions, GameSetup, GameSpec, GameStats
from parlour_protocol.registry import GameDefinition
from parlour_protocol.text.renderer import Beat, Renderer


@frozen
class View:
    options: GameOptions
    phase: str
    cups: Sequence[Sequence[int]]
    pledge: Sequence[int]
    raises: Sequence[int]


@frozen
class Moved(Event):
    kind = "moved"
    seat: int
    words: str


@frozen
class Detail:
    cups: Sequence[Sequence[int]]


SPEC = GameSpec(
    name="dice", title="Dice", summary="Dice.", rules="Raise or stop.", seats=(2, 2),
    options=GameOptions, setup=GameSetup, view=View, events=(Moved,), detail=Detail,
    stats=GameStats, spell=lambda action: " ".join(action.lower().split()),
)  # fmt: skip


class Dice(Game):
    spec = SPEC

    def start(self):
        stream = self.chance.stream("dice")
        self.cups = [[1 + stream.below(6)] for _ in range(2)]
        self.pledges, self.raises, self.stopped = [[], []], [], False
        return []

    def to_act(self):
        waiting = [seat for seat in (0, 1) if not self.pledges[seat]]
        return [] if self.stopped else waiting or [len(self.raises) % 2]

    def legal(self, seat):
        if not self.pledges[seat]:
            return ["pledge 1", "pledge 2", "pledge 3"]
        return ["raise 1", "raise 2", "stop"]

    def objection(self, seat, action):
        return "You cannot do that now."

    def apply(self, seat, action):
        verb, _, number = action.partition(" ")
        if verb == "pledge":
            self.pledges[seat] = [int(number)]
            return [Moved(seat, verb)]
        if verb == "raise":
            self.raises.append(int(number))
        self.stopped = verb == "stop"
        return [Moved(seat, action)]

    def view(self, seat):
        cups = [list(cup) if owner == seat else [] for owner, cup in enumerate(self.cups)]
        pledge = [] if seat is None else list(self.pledges[seat])
        return View(self.options, "over" if self.stopped else "play", cups, pledge, self.raises[:])

    def may_know(self, seat):
        return {"cups": own_part(self.cups, seat), "pledges": own_part(self.pledges, seat)}

    def scores(self):
        sums = [sum(self.cups[seat] + self.pledges[seat]) for seat in (0, 1)]
        return [sum(self.raises) * (self.stopped and each == max(sums)) for each in sums]

    def detail(self):
        return Detail([list(cup) for cup in self.cups])

    @classmethod
    def imagine(cls, view, seat, chance):
        game = cls(2, view.options, GameSetup(), chance)
        game.start()
        game.cups[seat], game.pledges[seat] = list(view.cups[seat]), list(view.pledge)
        game.pledges[1 - seat] = [2] if view.pledge else []
        game.raises = list(view.raises)
        return game

    def tally(self, seat, won, totals):
        totals["raises"] += len(self.raises)

    @classmethod
    def statistics(cls, totals):
        return GameStats(totals["played"], totals["won"])


class Text(Renderer):
    how_to_move = "Type a move."

    def narrate(self, event):
        return [Beat(f"{self.scene.name(event.seat)}: {event.words}")]

    def table(self, view, seat):
        return f"Cups: {view.cups}"

    def situation(self, prompt):
        return ""

    def question(self, prompt):
        return "Move"

    def read_move(self, line, prompt):
        return line

    def statistics(self, stats):
        return ""


GAME = GameDefinition(
    SPEC, rules=Dice, text=Text, bots=dict.fromkeys(["beginner", "tyro", "expert"])
)
