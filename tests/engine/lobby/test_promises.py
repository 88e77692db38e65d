"""Random requests, disconnects, timeouts and restarts never break the lobby's promises."""

import shutil
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from parlour_protocol import codec
from parlour_protocol.replies import Reply
from tests.games import GAMES
from tests.lobbies import Parlour
from tests.stores import writes_so_far

NAMES = ["ann", "bob", "cy"]
people = st.sampled_from(NAMES)
numbers = st.integers(0, 999)
sitters = st.sampled_from(["me", "me", "open", "open", "tyro", *NAMES])
seats = st.none() | st.integers(0, 3)


class Promises(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.parlour = Parlour(Path(tempfile.mkdtemp()), tables_per_player=6)
        self.parlour.open_house()
        self.people = {}
        self.tables = []
        self.results = {}

    def teardown(self):
        self.parlour.store.close()
        shutil.rmtree(self.parlour.folder)

    def person(self, name):
        if name not in self.people or self.people[name].session.ended:
            self.people[name] = self.parlour.connect(name=name, password=name)
        return self.people[name]

    def table(self, number):
        return self.tables[number % len(self.tables)]

    def everything(self):
        """All that is on disk, and every prompt that is open, whether or not its table is awake."""
        parlour, open_prompts = self.parlour, []
        for id in self.tables:
            game = parlour.running_game(id)
            open_prompts += [game.prompt(seat) for seat in sorted(game.turns)] if game else []
            assert codec.plain(parlour.lobby.tables.get(id).details) == codec.plain(
                parlour.store.tables.details(id)
            )
        return codec.dumps(open_prompts), writes_so_far(parlour.store)

    def ask(self, name, type, **fields):
        guest = self.person(name)
        heard = {other: len(other.messages) for other in self.people.values()}
        before = self.everything()
        reply = guest.ask(type, id=name, **fields)
        news = {other: other.messages[count:] for other, count in heard.items()}
        replies = [m for messages in news.values() for m in messages if isinstance(m, Reply)]
        assert replies == news[guest][:1] != [], "one reply, and before any push"
        assert reply.get("code") != "internal"
        if reply["type"] == "error":
            assert sum(map(len, news.values())) == 1, "nobody hears of a refused request"
            assert self.everything() == before, "a refused request changes nothing"
        return reply

    @initialize(clock=st.sampled_from([0, 5]))
    def three_friends_sit_down(self, clock):
        self.create("ann", "hearts", ["me", "open", "open", "tyro"], clock, None)
        self.ask("bob", "join", table=self.tables[0])
        self.ask("cy", "join", table=self.tables[0])

    @rule(
        name=people,
        game=st.sampled_from(sorted(GAMES)),
        sitters=st.lists(sitters, min_size=4, max_size=4),
        clock=st.sampled_from([0, 5]),
        seed=st.none() | st.just("fixed"),
    )
    def create(self, name, game, sitters, clock, seed):
        sitters = sitters[: GAMES[game].seats[1]]
        reply = self.ask(name, "create", game=game, seats=sitters, clock=clock, seed=seed)
        self.tables += [reply["table"]] if "table" in reply else []

    @rule(
        name=people,
        type=st.sampled_from(
            ["join", "join", "invite", "watch", "leave", "resign", "view", "say", "record", "again"]
        ),
        number=numbers,
        seat=seats,
        player=sitters,
    )
    def ask_at_a_table(self, name, type, number, seat, player):
        reply = self.ask(name, type, table=self.table(number), seat=seat, player=player, text="hi")
        if type == "again" and reply.get("table") not in (None, *self.tables):
            self.tables.append(reply["table"])

    @rule(name=people, number=numbers, wrong=st.sampled_from([None, None, "turn", "action"]))
    def answer_prompts(self, name, number, wrong):
        guest = self.person(name)
        for prompt in guest.prompts[-3:]:
            turn = prompt.turn + (wrong == "turn")
            action = "play 1X" if wrong == "action" else prompt.legal[number % len(prompt.legal)]
            self.ask(name, "act", table=prompt.table, turn=turn, action=action)

    @rule()
    def the_house_moves(self):
        for guest in self.parlour.house.values():
            for _ in list(guest.prompts):
                guest.move()

    @rule(name=people, games=st.sampled_from([[], sorted(GAMES), ["snap"]]))
    def offer(self, name, games):
        self.ask(name, "offer", games=games, most=2)

    @rule(name=people, how=st.sampled_from(["hang up", "quit", "be replaced"]))
    def go(self, name, how):
        if how == "quit":
            self.ask(name, "quit")
        elif how == "hang up":
            self.person(name).hang_up()
        else:
            self.people[name] = self.parlour.connect(name=name, password=name)

    @rule(seconds=st.sampled_from([1, 5, 5, 4000, 3_000_000]))
    def wait(self, seconds):
        self.parlour.wait(seconds)

    @rule()
    def crash(self):
        before, _ = self.everything()
        self.people.clear()
        self.parlour.restart(tick=False)
        assert self.everything()[0] == before, "every table goes on with the same prompts"
        self.parlour.open_house()

    @invariant()
    def each_is_told_only_its_own_secrets_and_nothing_after_a_result(self):
        for guest in self.parlour.guests.values():
            mine, over = set(), set()
            for push in guest.pushes:
                table = push.get("table")
                if push["type"] == "seated":
                    mine.add((table, push["seat"]))
                elif push.get("kind") == "resigned" and push["successor"]:
                    mine.discard((table, push["seat"]))
                elif push["type"] == "prompt" or push.get("private"):
                    assert (table, push["seat"]) in mine
                if push["type"] == "result":
                    over.add(table)
                    ending = {**push, "seed": None}
                    assert self.results.setdefault(table, ending) == ending
                else:
                    assert table not in over

    @invariant()
    def only_tables_in_play_are_in_memory(self):
        assert all(table.is_in_play for table in self.parlour.lobby.tables.live.values())


TestPromises = Promises.TestCase
TestPromises.settings = settings(max_examples=25, stateful_step_count=40)
