"""Changing what a seat cannot see changes nothing that it receives, in any game or dialect.

`parlour check game` shows this of the rules. Here its games and their twins are played through a
real lobby, each under a secret seed of its own. Until the move at which the rules let the observer
see the difference, all that the observer is sent must be the same. In JSON, that includes frames.
"""

import random
import re

import pytest

from parlour.game_check.playout import Playout, Subject
from parlour.game_check.twins import Original
from parlour.game_check.variation import Variation
from parlour_engine.chance import Chance
from parlour_engine.lobby.notifier import Notifier
from parlour_engine.running_game import GameConfig
from parlour_protocol import codec
from parlour_protocol.events import Said
from parlour_protocol.requests import Act
from parlour_protocol.text.translator import Translator
from tests.games import GAMES, REGISTRY
from tests.lobbies import Parlour

LONGEST = 30
SEED = "leaks"


class Observer:
    def __init__(self, parlour, dialect):
        self.translator = Translator(REGISTRY) if dialect == "text" else None
        self.guest = parlour.connect(listener=self.translator and self.translator.receive)
        if not self.translator:
            self.guest.ok("frames")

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
        # The seed is a secret only until the result.
        text = re.sub(r'(\{"type":"result".*"seed":)"\w+"', r"\1", text)
        return re.sub(r"\w{6}-\w{6}-\w{6}", "TOKEN", text)


def observe(folder, moves, game, watches, dialect):
    """Yields all that the observer was sent, at the start and after each move that is legal."""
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
    for seat, action in [*moves, (None, None)]:
        observer.do("look", "view", table=id)
        output += observer.take_output()
        yield output.replace(id, "TABLE").replace(table.details.commit, "COMMIT")
        if seat not in table.running_game.turns:
            return
        prompt = table.running_game.prompt(seat)
        if action not in prompt.legal:
            return
        if prompt.seat == own_seat:
            observer.do(action, "act", table=id, turn=prompt.turn, action=action)
        else:
            others.request(Act(id, prompt.turn, action))
        output = observer.take_output()


def steps_compared(folder, monkeypatch, game, watches, dialect):
    seats = GAMES[game].seats[0]
    playout = Playout(Subject(REGISTRY[game], 0), GameConfig(game, seats, SEED))
    original, viewer, luck = (
        Original(playout, LONGEST),
        None if watches else seats - 1,
        random.Random(1),
    )

    def outputs(name, variation, moves):
        with monkeypatch.context() as patch:
            patch.setattr(Chance, "stream", lambda _, name: variation.chance(SEED).stream(name))
            return list(observe(folder / name, moves, game, watches, dialect))

    same = Variation("its seed", 0)
    usual, compared = outputs("usual", same, playout.moves), 0
    # The first choices are the secret ones, and the first places of a shuffle are those dealt.
    draws = original.draws[:2] + luck.sample(original.draws, min(3, len(original.draws)))
    for number, variation in enumerate([same, *draws, *original.choices[:3]]):
        seen = original.compare(variation)
        if viewer in seen:
            steps = seen[viewer].moves_made if seen[viewer] else LONGEST + 1
            twin = outputs(str(number), variation, variation.moves(playout.moves)[:steps])[:steps]
            assert twin == usual[: len(twin)]
            compared += len(twin)
    return compared


@pytest.mark.parametrize("dialect", ["json", "text"])
@pytest.mark.parametrize("watches", [False, True], ids=["seated", "watching"])
@pytest.mark.parametrize("game", REGISTRY)
def test_what_a_seat_cannot_see_changes_nothing_that_it_gets(
    tmp_path, monkeypatch, game, watches, dialect
):
    assert steps_compared(tmp_path, monkeypatch, game, watches, dialect) >= 7


@pytest.mark.parametrize("dialect", ["json", "text"])
@pytest.mark.parametrize(
    "secret",
    [lambda game: game.hands, lambda game: game.passed, lambda game: game.chance.seed],
    ids=["hands", "passes", "seed"],
)
def test_a_leak_that_is_planted_in_the_lobby_is_caught(tmp_path, monkeypatch, secret, dialect):
    announce = Notifier.announce

    def announce_more(notifier, table, events, *more, **named):
        told = [Said(0, str(secret(table.loaded_game.game)))] if table.loaded_game else []
        announce(notifier, table, [*events, *told], *more, **named)

    monkeypatch.setattr(Notifier, "announce", announce_more)
    with pytest.raises(AssertionError):
        steps_compared(tmp_path, monkeypatch, "hearts", False, dialect)
