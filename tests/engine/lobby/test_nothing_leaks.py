"""Changing what a seat cannot see changes nothing that it receives, in any game or dialect.

A game is played twice, under different secret seeds. Both get the same chance, except that the
second time two items change places in every shuffle, and the same moves are made while they stay
legal. Until the observer's view shows a difference (test_every_game.py checks that a view shows
only what is known), all that the observer is sent must be the same.
"""

import random
import re
from itertools import islice

import pytest

from parlour_engine.chance import Chance, Stream
from parlour_engine.games.hearts import Hearts
from parlour_protocol import codec
from parlour_protocol.events import Said
from parlour_protocol.requests import Act
from parlour_protocol.text.translator import Translator
from tests.games import GAMES, REGISTRY, RULES
from tests.lobbies import Parlour

LONGEST = 30
# Places near the top, which are dealt, with each other and with places further down.
SWAPS = [(0, 17), (1, 18), (2, 20), (12, 29), (3, 4), (30, 50), (41, 47)]
fair_shuffle = Stream.shuffled


class Observer:
    def __init__(self, parlour, dialect):
        self.translator = Translator(REGISTRY) if dialect == "text" else None
        self.guest = parlour.connect(listener=self.translator and self.translator.receive)

    def do(self, line, type, **fields):
        if self.translator:
            self.translator.typed(line)
        else:
            self.guest.ask(type, **fields)

    def take_output(self):
        text = ""
        if self.translator:
            self.translator.hurry()
            while request := self.translator.next_request(0):
                self.guest.request(request)
            text = self.translator.output(0)
        text = text or b"".join(map(codec.encode, self.guest.messages)).decode()
        self.guest.messages.clear()
        return re.sub(r"\w{6}-\w{6}-\w{6}", "TOKEN", text)


def observe(folder, game, watches, dialect, choose):
    """Yields the observer's view, and all that it was sent, at the start and after each move."""
    parlour, seats = Parlour(folder), GAMES[game].seats[0]
    observer, others = Observer(parlour, dialect), parlour.connect(name="others")
    observer.do("name observer", "login", name="observer")
    id = others.create(game, *["me"] * (seats - 1), "open")
    table = parlour.lobby.tables.get(id)
    verb, own_seat = ("watch", None) if watches else ("join", seats - 1)
    observer.do(f"{verb} {id}", verb, table=id)
    output = observer.take_output()
    if watches:
        others.ok("join", table=id)
        output += observer.take_output()
    while table.running_game.turns:
        observer.do("look", "view", table=id)
        output += observer.take_output()
        anonymous = output.replace(id, "TABLE").replace(table.details.commit, "COMMIT")
        yield codec.dumps(table.running_game.game.view(own_seat)), anonymous
        if not table.running_game.turns:
            return
        prompt = table.running_game.prompt(min(table.running_game.turns))
        action = choose(prompt)
        if action not in prompt.legal:
            return
        if prompt.seat == own_seat:
            observer.do(action, "act", table=id, turn=prompt.turn, action=action)
        else:
            others.request(Act(id, prompt.turn, action))
        output = observer.take_output()


def steps_compared(folder, monkeypatch, *circumstances):
    return sum(compare(folder, monkeypatch, trial, circumstances) for trial in range(len(SWAPS)))


def compare(folder, monkeypatch, trial, circumstances):
    luck, moves = random.Random(trial), {}

    def swapped_shuffle(stream, items):
        items = fair_shuffle(stream, items)
        if items:
            one, other = (place % len(items) for place in SWAPS[trial])
            items[one], items[other] = items[other], items[one]
        return items

    def choose(prompt):
        return moves.setdefault(prompt.turn, luck.choice(prompt.legal))

    monkeypatch.setattr(Chance, "stream", lambda _, name: Stream(str(trial), name))
    runs = []
    for shuffle in (fair_shuffle, swapped_shuffle):
        monkeypatch.setattr(Stream, "shuffled", shuffle)
        steps = observe(folder / f"{trial} {len(runs)}", *circumstances, choose)
        runs.append(list(islice(steps, LONGEST)))
    compared = 0
    for (view, output), (twin_view, twin_output) in zip(*runs, strict=False):
        if view != twin_view:
            break
        assert output == twin_output
        compared += 1
    return compared


@pytest.mark.parametrize("dialect", ["json", "text"])
@pytest.mark.parametrize("watches", [False, True], ids=["seated", "watching"])
@pytest.mark.parametrize("game", RULES)
def test_what_a_seat_cannot_see_changes_nothing_that_it_gets(
    tmp_path, monkeypatch, game, watches, dialect
):
    assert steps_compared(tmp_path, monkeypatch, game, watches, dialect) >= len(SWAPS)


@pytest.mark.parametrize("dialect", ["json", "text"])
@pytest.mark.parametrize("secret", [lambda game: game.hands, lambda game: game.chance.seed])
def test_a_planted_leak_is_caught(tmp_path, monkeypatch, secret, dialect):
    start = Hearts.start
    monkeypatch.setattr(Hearts, "start", lambda game: [*start(game), Said(0, str(secret(game)))])
    with pytest.raises(AssertionError):
        steps_compared(tmp_path, monkeypatch, "hearts", False, dialect)
