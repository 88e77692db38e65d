"""People who type at a real lobby through the text dialect, with no sockets and no real time."""

import re

from parlour_protocol.pushes import Consult
from parlour_protocol.requests import Advise
from parlour_protocol.text.translator import Translator
from tests.appraisers import appraise_one, by_place
from tests.games import REGISTRY
from tests.lobbies import Parlour


def as_tyro(prompt):
    return REGISTRY[prompt.game].bot("tyro").decide(prompt)


class Club(Parlour):
    """Every house player moves as `tyro` does, and hints too, unless the house is `asleep`."""

    def __init__(self, folder, **limits):
        super().__init__(folder, **limits)
        self.open_house()
        self.people = []
        self.asleep = False
        self.decide = as_tyro
        self.appraise = by_place
        self._consults = []
        self.house["expert"].listener = self._note_consult

    def person(self, *lines, paced=False):
        """Somebody who has connected and typed these lines."""
        person = Person(self)
        self.people.append(person)
        if not paced:
            person.type("set speed 0")
        person.type(*lines)
        return person

    def settle(self):
        while sum(person.serve() for person in self.people) or self._house_moves():
            pass

    def wait(self, seconds):
        super().wait(seconds)
        if self.house:
            self.settle()

    def _house_moves(self):
        if self.asleep:
            return False
        if self._consults:
            consult = self._consults.pop(0)
            advice = Advise(consult.ticket, self.decide(consult.prompt), "So says tyro.")
            return self.house["expert"].request(advice)
        moved = any(bot.move(self.decide) for bot in self.house.values() if bot.prompts)
        return moved or appraise_one(self, self.appraise)

    def _note_consult(self, message):
        if isinstance(message, Consult):
            self._consults.append(message)


class Person:
    def __init__(self, club):
        self.club = club
        self.translator = Translator(REGISTRY)
        self.guest = club.connect(listener=self.translator.receive)
        self.requests = []
        self.seen = ""
        """All the output, as it was sent."""
        self._read = 0

    def serve(self):
        """Does what the server does. Says whether there was any request."""
        before = len(self.requests)
        while request := self.translator.next_request(self.club.now):
            self.requests.append(request)
            self.guest.request(request)
        self.seen += self.translator.output(self.club.now)
        return len(self.requests) > before

    def type(self, *lines):
        """Types each line after the output of the one before, and reads what is new."""
        self.read()
        for line in lines:
            self.pipe(line)
        return self.read()

    def pipe(self, *lines):
        for line in lines:
            self.translator.typed(line)
        self.club.settle()

    def keys(self, line):
        """Types a line, and gives the screen with what a terminal would have echoed."""
        return f"{line}\n{self.type(line)}"

    def read(self):
        """What has come since the last reading, with plain line ends."""
        new, self._read = self.seen[self._read :], len(self.seen)
        return new.replace("\r\n", "\n")

    def hang_up(self):
        self.club.people.remove(self)
        self.guest.hang_up()
        self.club.settle()

    @property
    def prompt(self):
        """The unfinished last line of the output."""
        return self.seen.rpartition("\n")[2]

    @property
    def table(self):
        return self.guest.got("seated")[-1]["table"]

    @property
    def players(self):
        return self.guest.got("seated")[-1]["players"]

    @property
    def code(self):
        return re.findall(r"resume (\S+-\S+)", self.seen)[-1]

    @property
    def turn(self):
        """The prompt that the screen is asking about, if there is one."""
        state = self.translator._user.table_state
        return state and state.prompt

    def move(self):
        return self.type(as_tyro(self.turn))


def play_out(*people):
    """Everybody plays as `tyro` would, until none of them has a move."""
    while movers := [person for person in people if person.turn]:
        movers[0].pipe(as_tyro(movers[0].turn))


def disguised(text):
    """The text with the same table id and code in every run."""
    text = re.sub(r"resume \S+-\S+", "resume 7kq2mx-94tbdw-h3zc8f", text)
    return re.sub(r"\b(table|join) [2-9b-df-hj-np-tv-xz]{4}\b", r"\1 k3f9", text)
