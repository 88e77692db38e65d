"""A request happens whole or not at all, wherever in the engine it fails."""

import inspect
import shutil
import sys
from contextlib import contextmanager
from itertools import count

import attrs
import pytest
import structlog

from parlour_engine.games.hearts import Hearts
from parlour_engine.lobby.lobby import Lobby
from parlour_engine.lobby.session import Session
from parlour_engine.rollback import UndoableDict, UndoLog
from parlour_protocol import codec, requests
from parlour_protocol.replies import Error, Reply
from parlour_protocol.requests import REQUESTS
from tests.appraisers import appraise_one, by_place
from tests.games import at_random
from tests.stores import all_rows, sqlite_only

READ_ONLY = {"leaderboard", "info", "games", "tables", "who", "view", "record", "replay", "ping"}
READ_ONLY |= {"history", "seeks"}


@pytest.fixture(autouse=True)
def quiet_log(monkeypatch):
    """Thousands of tracebacks would take longer to format than all the rest."""
    monkeypatch.setattr(
        "parlour_engine.lobby.fault_handler.log", structlog.testing.CapturingLogger()
    )


@contextmanager
def fault_at_call(number):
    """Makes the nth call within the work of a transaction raise. Yields whether it was reached."""
    calls, reached, depth = count(), [], 0

    def watch(frame, event, argument):
        nonlocal depth
        code = frame.f_code
        if code is Lobby._do.__code__:
            depth += {"call": 1, "return": -1}.get(event, 0)
        elif depth and event == "call" and is_a_step(frame) and next(calls) == number:
            reached.append(f"{code.co_filename}:{code.co_firstlineno}")
            raise RuntimeError("planted")

    sys.setprofile(watch)
    try:
        yield reached
    finally:
        sys.setprofile(None)


def is_a_step(frame):
    """A call that the lobby or the store makes. Generators, the undo log and gc hooks are not."""
    caller, name = frame.f_back.f_code.co_filename, frame.f_code.co_name
    is_plain = not name.startswith("<") and not frame.f_code.co_flags & inspect.CO_GENERATOR
    return (
        is_plain
        and name not in ("record", "gc_callback")
        and ("/lobby/" in caller or "/store/" in caller)
        # A fault within a trip to PostgreSQL stops the server, as test_postgres.py shows.
        and "/store/postgres/" not in caller
    )


def everything(parlour):
    """All that is stored, and all that the lobby has in memory."""
    lobby, database = parlour.lobby._parts, parlour.store._database
    ids = database.column("SELECT id FROM tables ORDER BY number")
    games = [game for id in ids if (game := parlour.running_game(id))]
    return {
        "rows": all_rows(parlour.store),
        "logs": [list(parlour.store.logs.read(id)) for id in ids],
        "details": [codec.plain(lobby.tables.get(id).details) for id in ids],
        "games": [(dict(game.turns), codec.dumps(game.game.view(0))) for game in games],
        "live": {id: set(table.audience) for id, table in lobby.tables.live.items()},
        "quota": {key: used for key, used in lobby.tables._quota._used.items() if used},
        "online": set(lobby.sessions.all()),
        "sessions": [session_state(session) for session in parlour.guests],
        "clocks": (dict(lobby.clocks._waiting), dict(lobby.clocks.running.deadlines)),
        "hints": (dict(lobby.hints._askers), dict(lobby.hints.deadlines.deadlines)),
        "seeks": (set(lobby.seeks), dict(lobby.seeks.stages.deadlines)),
        "reviews": {id: job_state(job) for id, job in lobby.reviews._jobs.items()},
        "checks": dict(lobby.reviews.checks.deadlines),
        "rates": [dict(limit._times) for limit in lobby.transaction.rate_limits],
    }


def job_state(job):
    return job.sent, job.out, job.waiters, dict(job.appraisals)


def session_state(session):
    state = attrs.asdict(session, recurse=False, filter=attrs.filters.exclude(UndoLog))
    return {
        name: value.copy() if hasattr(value, "copy") else value
        for name, value in state.items()
        if name != "job"
    }


def fails_cleanly_at_every_step(parlour, session, attempt):
    """Repeats the attempt with a fault at each call in turn, and at last with no fault."""
    before = everything(parlour)
    for number in count():
        with fault_at_call(number) as reached:
            messages = attempt()
        parlour.deliver(messages)
        if not reached:
            break
        errors = [(to, message.body.code) for to, message, _ in messages]
        assert errors == [((session,), "internal")], reached
        assert everything(parlour) == before, reached
    assert number > 0
    assert everything(parlour) != before, "with no fault, it changes something"
    return messages


class Scenario:
    """Ann and Bob, who come from another machine, and tables in each state."""

    def __init__(self, parlour):
        self.parlour = parlour
        self.ann = parlour.connect("192.0.2.1", name="ann", password="x")
        self.bob = parlour.connect("192.0.2.2", name="bob")
        self.stranger = parlour.connect("192.0.2.3")
        self.expert = parlour.house["expert"]

    def waiting(self):
        return self.ann.create("cribbage", "me", "open", clock=9)

    def playing(self):
        table = self.ann.create("gambler", "me", "open", "tyro", clock=9)
        self.bob.ok("join", table=table)
        return table

    def asleep(self):
        table = self.bob.create("cribbage")
        self.parlour.play_out()
        self.bob.hang_up()
        return table

    def finished(self):
        table = self.waiting()
        self.bob.ok("join", table=table)
        self.bob.ok("resign", table=table)
        return table

    def move(self, table):
        prompt = self.ann.prompts[-1]
        return self.ann, requests.Act(table, prompt.turn, prompt.legal[0])

    def last_move(self):
        table = self.ann.create("pairs", seed="trial")
        while True:
            game, prompt = self.parlour.running_game(table).game.copy(), self.ann.prompts[0]
            action = at_random(prompt.turn)(prompt)
            game.apply(0, action)
            if not game.to_act():
                return self.ann, requests.Act(table, prompt.turn, action)
            self.ann.move(lambda _, action=action: action)

    def advice(self):
        self.ann.ask("hint", table=self.ann.create("cribbage"), turn=self.ann.prompts[0].turn)
        return self.expert, requests.Advise(self.expert.got("consult")[0]["ticket"], "go", "Why.")

    def hint(self):
        return self.ann, requests.Hint(self.ann.create("cribbage"), self.ann.prompts[0].turn)

    def two_discards(self):
        table = self.ann.create("cribbage")
        self.ann.move()
        self.parlour.house["tyro"].move()
        self.ann.ok("resign", table=table)
        return table

    def last_appraisal(self):
        table = self.two_discards()
        self.ann.ask("review", table=table)
        appraise_one(self.parlour)
        (asked,) = self.expert.to_appraise
        appraisal = by_place(None, asked.prompt, asked.action)
        return self.expert, requests.Appraised(table, asked.index, appraisal)

    def second_again(self):
        table = self.finished()
        self.ann.ok("again", table=table)
        return self.bob, requests.Again(table)

    def on_the_ladder(self):
        self.bob.ok("offer", games=["cribbage"], ladder=True)
        self.parlour.in_background(self.parlour.lobby.ladder_matchmaker.start_match)
        return self.bob.got("seated")[0]["table"]

    def seeking(self):
        self.bob.ok("seek", game="cribbage")

    def deserted(self):
        table = self.playing()
        self.bob.hang_up()
        return table

    def admin(self, command, **fields):
        return self.stranger, requests.Admin(self.parlour.lobby.admin_secret, command, **fields)

    def after(self, _, guest, request):
        return guest, request


CASES = {
    "login as a guest": lambda s: (s.stranger, requests.Login()),
    "login with a new name": lambda s: s.after(s.playing(), s.bob, requests.Login("rob")),
    "login with a lapsed name": lambda s: s.after(s.bob.hang_up(), s.ann, requests.Login("bob")),
    "login by token, replacing a session": lambda s: s.after(
        s.playing(), s.bob, requests.Login(token=s.ann.ok("login")["token"])
    ),
    "offer": lambda s: (s.stranger, requests.Offer(["hearts"])),
    "offer to the ladder": lambda s: (s.bob, requests.Offer(["hearts"], ladder=True)),
    "resign on the ladder": lambda s: (s.bob, requests.Resign(s.on_the_ladder())),
    "create and wait": lambda s: (s.stranger, requests.Create("cribbage", seats=["open"] * 2)),
    "create and start": lambda s: (s.stranger, requests.Create("cribbage", clock=9)),
    "create with a setup": lambda s: (s.ann, requests.Create("pairs", setup={"decks": [["QS"]]})),
    "join": lambda s: (s.stranger, requests.Join(s.waiting())),
    "invite": lambda s: (s.ann, requests.Invite(s.waiting(), "tyro")),
    "watch": lambda s: (s.stranger, requests.Watch(s.playing())),
    "watch and wake": lambda s: (s.stranger, requests.Watch(s.asleep())),
    "leave": lambda s: (s.ann, requests.Leave(s.waiting())),
    "again": lambda s: (s.ann, requests.Again(s.finished())),
    "again, second": Scenario.second_again,
    "act": lambda s: s.move(s.playing()),
    "act and finish": Scenario.last_move,
    "resign and end": lambda s: (s.ann, requests.Resign(s.ann.create("cribbage", clock=9))),
    "resign, rated": lambda s: (s.ann, requests.Resign(s.ann.create("cribbage", rated=True))),
    "resign and hand over": lambda s: (s.ann, requests.Resign(s.playing())),
    "abandon": lambda s: (s.ann, requests.Abandon(s.ann.create("cribbage", "tyro", "expert"))),
    "say": lambda s: (s.ann, requests.Say(s.playing(), "hello")),
    "step_away": lambda s: (s.ann, requests.StepAway(s.playing())),
    "frames": lambda s: (s.ann, requests.WantFrames()),
    "act, with frames": lambda s: s.after(s.ann.ok("frames"), *s.move(s.playing())),
    "tell": lambda s: (s.stranger, requests.Tell("hello", "ann")),
    "invitation": lambda s: (s.ann, requests.SendInvitation(s.waiting(), "bob")),
    "ignore": lambda s: (s.ann, requests.Ignore("bob")),
    "seek": lambda s: (s.stranger, requests.Seek("hearts")),
    "unseek": lambda s: s.after(s.seeking(), s.bob, requests.Unseek()),
    "fill_seek": lambda s: s.after(s.seeking(), s.bob, requests.FillSeek("cribbage")),
    "standin": lambda s: (s.ann, requests.CallStandIn(s.deserted())),
    "admin mute": lambda s: s.admin("mute", subject="ann"),
    "admin end": lambda s: s.admin("end", table=s.playing()),
    "hint": Scenario.hint,
    "advise": Scenario.advice,
    "review": lambda s: (s.ann, requests.GetReview(s.two_discards())),
    "appraised": Scenario.last_appraisal,
    "retry": lambda s: (s.ann, requests.Retry(s.two_discards(), 1)),
    "settings": lambda s: (s.stranger, requests.Configure({"speed": 0})),
    "stats": lambda s: s.after(s.finished(), s.ann, requests.Stats(reset=True)),
    "quit": lambda s: s.after(s.playing(), s.ann, requests.Quit()),
}


def test_every_request_that_can_change_something_has_a_case():
    assert {case.replace(",", "").split()[0] for case in CASES} == REQUESTS.keys() - READ_ONLY


@pytest.mark.parametrize("case", CASES)
def test_a_request_that_fails_at_any_step_changes_nothing(parlour, case):
    guest, request = CASES[case](Scenario(parlour))
    session = guest.session

    def attempt():
        messages = parlour.lobby.handle(session, None, request, parlour.now)
        while not messages and session.pending_steps:
            messages = parlour.lobby.take_pending_step(session, parlour.now)
        return messages

    messages = fails_cleanly_at_every_step(parlour, session, attempt)
    assert not any(isinstance(m, Reply) and isinstance(m.body, Error) for _, m, _ in messages)


@pytest.mark.parametrize(("name", "password"), [("cy", "new"), ("ann", "x")])
def test_a_login_that_fails_after_its_hashing_changes_nothing(parlour, name, password):
    scenario = Scenario(parlour)
    scenario.playing()
    session = scenario.stranger.session
    parlour.lobby.handle(session, None, requests.Login(name, password), parlour.now)
    job = session.job
    outcome = job.work()

    def attempt():
        session.job = job
        return parlour.lobby.finish_job(session, lambda: outcome, parlour.now)

    fails_cleanly_at_every_step(parlour, session, attempt)
    assert session.player.name == name


def test_a_move_whose_next_prompt_cannot_be_made_is_not_logged(parlour, monkeypatch):
    ann = parlour.connect()
    table = ann.create("hearts", "me", "me", "me", "me")
    for _ in range(3):
        ann.move()
    prompt = ann.prompts[0]
    for broken_view in (lambda self, seat: 1 / 0, lambda self, seat: {"not", "JSON"}):
        with monkeypatch.context() as patch:
            patch.setattr(Hearts, "view", broken_view)
            reply = ann.ask("act", table=table, turn=prompt.turn, action=prompt.legal[0])
        assert reply["code"] == "internal"
        assert len(list(parlour.store.logs.read(table))) == 3
    ann.move()
    assert ann.prompts[0].legal == ["play 2C"]


@sqlite_only
@pytest.mark.parametrize("case", CASES)
def test_on_a_low_disk_a_request_writes_nothing(parlour, monkeypatch, case):
    guest, request = CASES[case](Scenario(parlour))
    before = everything(parlour)
    low = shutil.disk_usage(parlour.folder)._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: low)
    reply = guest.request(request)
    after = everything(parlour)
    assert (after["rows"], after["logs"]) == (before["rows"], before["logs"])
    if isinstance(reply, Error):
        assert (reply.code, after) == ("unavailable", before)


def test_a_change_that_could_not_be_undone_is_refused():
    with pytest.raises(TypeError, match="could not be undone"):
        UndoableDict(UndoLog()).update(a=1)


def test_a_session_is_restored_field_by_field():
    undo = UndoLog()
    session = Session(undo, "127.0.0.1")
    session.tables.add("kept")
    undo.clear()
    session.open_hints += 2
    session.tables.discard("kept")
    session.watching.add("new")
    undo.roll_back()
    assert (session.open_hints, list(session.tables), list(session.watching)) == (0, ["kept"], [])
