"""A real lobby on a real database, with no sockets and a clock that the test moves."""

from argon2 import PasswordHasher

from parlour_engine.config import Limits
from parlour_engine.lobby import Lobby
from parlour_engine.running_game import RunningGame
from parlour_protocol import codec
from parlour_protocol.errors import Refusal
from parlour_protocol.pushes import Appraise, Prompt
from parlour_protocol.replies import Error, Reply
from parlour_protocol.requests import Act, Login, Offer
from tests.games import REGISTRY
from tests.stores import open_store

CHEAP_HASHER = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)


class Guest:
    """One connection. `messages` has all that it was sent, as objects, and `pushes` as JSON."""

    def __init__(self, parlour, address=None, listener=None):
        self.parlour = parlour
        self.session = parlour.lobby.open_session(address or "127.0.0.1", is_local=address is None)
        self.messages = []
        self.pushes = []
        self.prompts = []
        self.to_appraise = []
        self.listener = listener
        parlour.guests[self.session] = self

    def receive(self, message):
        self.messages.append(message)
        if not isinstance(message, Reply):
            self.pushes.append(as_json(message))
        if isinstance(message, Prompt):
            self.prompts.append(message)
        if isinstance(message, Appraise):
            self.to_appraise.append(message)
        if self.listener:
            self.listener(message)

    def request(self, request, id=None):
        """Sends a request object, sees it through, and returns the reply's body, if one came."""
        parlour, session, before = self.parlour, self.session, len(self.messages)
        parlour.deliver(parlour.lobby.handle(session, id, request, parlour.now))
        while session.job or session.pending_steps:
            if session.job:
                parlour.deliver(parlour.lobby.finish_job(session, session.job.work, parlour.now))
            else:
                parlour.deliver(parlour.lobby.take_pending_step(session, parlour.now))
        return next((m.body for m in self.messages[before:] if isinstance(m, Reply)), None)

    def ask(self, type, **fields):
        """Sends JSON, and returns the reply as JSON."""
        id, request = codec.decode_request(codec.dumps({"type": type, **fields}))
        refused = isinstance(request, Refusal)
        body = Error(request.code, request.message) if refused else self.request(request, id)
        return body and as_json(Reply(id, body))

    def ok(self, type, **fields):
        reply = self.ask(type, **fields)
        assert reply["type"] == "ok", reply
        return reply

    def refused(self, type, **fields):
        return self.ask(type, **fields).get("code")

    def create(self, game, *seats, **fields):
        return self.ok("create", game=game, seats=seats or None, **fields)["table"]

    def got(self, name):
        """The pushes so far of this type, or this kind of event."""
        return [push for push in self.pushes if name in (push["type"], push.get("kind"))]

    def move(self, decide=lambda prompt: prompt.legal[0]):
        """Answers the oldest prompt that it has not answered."""
        prompt = self.prompts.pop(0)
        return self.request(Act(prompt.table, prompt.turn, decide(prompt)))

    def hang_up(self):
        self.parlour.deliver(self.parlour.lobby.end_session(self.session, self.parlour.now))
        while self.session.pending_steps:
            self.parlour.deliver(
                self.parlour.lobby.take_pending_step(self.session, self.parlour.now)
            )
        del self.parlour.guests[self.session]


class Parlour:
    def __init__(self, folder, **limits):
        self.folder = folder
        self.limits = Limits(**limits)
        self.now = 1_800_000_000.0
        self.registry = REGISTRY
        self.store = None
        self.restart()

    def restart(self, tick=True):
        """As after a crash: nothing is left but what had been committed."""
        if self.store:
            self.store.close()
        self.store = open_store(self.folder, self.limits.free_disk_bytes)
        self.lobby = Lobby(self.store, self.registry, self.limits, self.now, CHEAP_HASHER)
        self.guests = {}
        self.house = {}
        if tick:
            self.wait(0)

    def connect(self, address=None, listener=None, **login):
        guest = Guest(self, address, listener)
        if login:
            guest.ok("login", **login)
        return guest

    def open_house(self):
        """The house logs in and offers, but moves only when the test says so."""
        for name, token in self.lobby.new_house_tokens().items():
            self.house[name] = guest = self.connect()
            guest.request(Login(token=token))
            guest.request(Offer(list(self.registry)))

    def play_out(self, *guests, decide=lambda prompt: prompt.legal[0]):
        """These guests and the house answer prompts until they have none."""
        while waiting := [guest for guest in (*guests, *self.house.values()) if guest.prompts]:
            waiting[0].move(decide)

    def running_game(self, id):
        """A table's game: the one in memory if it is loaded, or else a replay of the stored log."""
        table = self.lobby.tables.get(id)
        if table.loaded_game or not all(table.details.seats):
            return table.loaded_game
        details = self.store.tables.details(id)
        running = RunningGame(
            id, REGISTRY, self.store.tables.config_with_setup(details), details.salts
        )
        for entry in self.store.logs.read(id):
            running.enter(entry)
        return running

    def deliver(self, messages):
        self.store.commit()
        for recipients, message, _ in messages:
            for session in recipients:
                if session in self.guests:
                    self.guests[session].receive(message)
        self.lobby.messages_were_sent(self.now)

    def in_background(self, work):
        self.deliver(self.lobby.do_in_background(work, self.now))

    def wait(self, seconds):
        self.now += seconds
        while self.lobby.next_tick <= self.now:
            self.deliver(self.lobby.tick(self.now))


def as_json(message):
    return codec.parse(codec.encode(message))
