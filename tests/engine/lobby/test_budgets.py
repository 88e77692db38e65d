"""No one step of the lobby does work that grows with what a client has built up."""

import gc
import tracemalloc

import pytest

from parlour_engine.lobby import log_replayer
from parlour_engine.running_game import RunningGame
from parlour_engine.store import move_logs, tables
from parlour_protocol import codec
from parlour_protocol.cards import PACK
from parlour_protocol.pushes import Prompt
from parlour_protocol.requests import Act, GetRecord, Offer, Tables, View
from tests.lobbies import Parlour

MOVES = 2500
DECKS = {"decks": [list(PACK)] * 240}


def steps_of(guest, request, count=lambda: 0):
    """Sees a request through, and returns by how much each of its steps raised the count."""
    parlour, session, before = guest.parlour, guest.session, count()
    parlour.deliver(parlour.lobby.handle(session, None, request, parlour.now))
    steps = [count() - before]
    while session.pending_steps:
        before = count()
        parlour.deliver(parlour.lobby.take_pending_step(session, parlour.now))
        steps.append(count() - before)
    return steps


@pytest.fixture
def long_game(parlour):
    """A finished game that is not in memory."""
    ann = parlour.connect()
    table = ann.create("hearts", "me", "me", "me", "me", options={"target": 1000})
    for _ in range(MOVES):
        prompt = ann.prompts.pop(0)
        act = Act(table, prompt.turn, prompt.legal[0])
        messages = parlour.lobby.handle(ann.session, None, act, parlour.now)
        ann.prompts += [message for _, message, _ in messages if isinstance(message, Prompt)]
    ann.ok("resign", table=table, seat=0)
    token = ann.ok("login")["token"]
    parlour.restart()
    return parlour.connect(token=token), table


def test_a_long_game_is_loaded_in_pieces_and_only_once(long_game, monkeypatch):
    (ann, table), entered, enter = long_game, [], RunningGame.enter
    monkeypatch.setattr(RunningGame, "enter", lambda *given: entered.append(1) or enter(*given))
    steps = steps_of(ann, View(table), entered.__len__)
    assert (sum(steps), max(steps)) == (MOVES + 1, log_replayer.ENTRIES_AT_ONCE)
    assert ann.messages[-1].body.game == "hearts"
    ann.ok("view", table=table)
    ann.ok("watch", table=table)
    assert len(entered) == MOVES + 1


def test_a_long_record_is_made_in_pieces_and_comes_whole(long_game):
    ann, table = long_game
    assert len(steps_of(ann, GetRecord(table))) == 3
    log = ann.ok("record", table=table)["record"]["log"]
    assert log == codec.plain(list(ann.parlour.store.logs.read(table)))
    assert (len(log), ann.session.reply_bytes) == (MOVES + 1, 0)


def test_a_record_that_could_not_be_sent_is_refused_before_it_is_finished(long_game):
    ann, table = long_game
    token = ann.ok("login")["token"]
    ann.parlour.store.close()
    ann = Parlour(ann.parlour.folder, output_bytes=65_536).connect(token=token)
    assert "65,536 bytes" in ann.ask("record", table=table)["message"]
    assert ann.session.reply_bytes == 0


def test_a_long_game_is_stored_in_short_segments(parlour, monkeypatch):
    monkeypatch.setattr(move_logs, "_LONGEST_TAIL", 5)
    ann = parlour.connect()
    ann.create("chessguess")
    for _ in range(17):
        ann.move()
        parlour.deliver(parlour.lobby.tick(parlour.now))
    assert parlour.store._database.value("SELECT count(*) FROM chapters") == 3


@pytest.mark.parametrize("mine", [False, True])
def test_a_search_for_tables_looks_at_a_few_at_a_time(parlour, monkeypatch, mine):
    monkeypatch.setattr(tables, "_TABLES_SEARCHED_AT_ONCE", 4)
    ann = parlour.connect()
    made = [ann.create("pairs" if number % 7 else "chessguess") for number in range(22)]
    assert len(steps_of(ann, Tables("chessguess", mine))) == 6
    assert [found.table for found in ann.messages[-1].body.tables] == made[::-7]


def test_a_large_setup_takes_about_its_own_size_and_no_listing_reads_it(parlour):
    ann = parlour.connect()
    ann.create("hearts", "me", "me", "me", "me", setup=DECKS)
    ann.ok("tables")
    tracemalloc.start()
    table = ann.create("hearts", "me", "me", "me", "me", setup=DECKS)
    for received in (ann.messages, ann.pushes, ann.prompts):
        received.clear()
    ann.ok("ping")
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.reset_peak()
    ann.ok("tables")
    listing = tracemalloc.get_traced_memory()[1] - kept
    tracemalloc.stop()
    size = len(codec.dumps(DECKS))
    assert kept < 2.5 * size
    assert listing < size / 2
    ann.ok("resign", table=table, seat=0)
    assert ann.ok("record", table=table)["record"]["setup"]["decks"] == DECKS["decks"]


def test_a_player_leaves_many_tables_a_few_at_a_time(parlour):
    ann, bob = parlour.connect(), parlour.connect()
    for _ in range(30):
        bob.ok("watch", table=ann.create("pairs"))
    parlour.deliver(parlour.lobby.end_session(ann.session, parlour.now))
    assert len(bob.got("away")) == 8
    ann.hang_up()
    assert (len(bob.got("away")), len(ann.session.tables)) == (30, 0)


def test_a_player_who_is_back_before_leaving_a_table_is_not_then_called_away(parlour):
    ann, bob = parlour.connect(name="ann", password="x"), parlour.connect()
    for _ in range(30):
        bob.ok("watch", table=ann.create("pairs"))
    parlour.connect(name="ann", password="x")
    ann.hang_up()
    last = {push["table"]: push["kind"] for push in bob.pushes}
    assert list(last.values()) == ["back"] * 30


def test_only_so_many_tables_are_in_play_in_all_and_from_one_address(tmp_path):
    parlour = Parlour(tmp_path, live_tables=3, live_tables_per_address=2)
    first, second, local = (parlour.connect(at) for at in ("192.0.2.1", "192.0.2.1", None))
    tables = [first.create("pairs"), second.create("pairs")]
    assert "your address" in parlour.connect("192.0.2.1").ask("create", game="pairs")["message"]
    local.create("pairs")
    assert "The server has too many" in local.ask("create", game="pairs")["message"]
    first.hang_up()
    second.create("pairs")
    assert local.refused("watch", table=tables[0]) == "limit"
    second.ok("resign", table=tables[1])
    local.ok("watch", table=tables[0])


def test_a_large_setup_counts_as_several_tables(tmp_path):
    ann = Parlour(tmp_path, live_tables=20).connect()
    assert [ann.refused("create", game="hearts", seats=["me"] * 4, setup=DECKS) for _ in "ab"] == [
        None,
        "limit",
    ]


def test_a_table_takes_only_so_many_watchers(tmp_path):
    parlour = Parlour(tmp_path, watchers_per_table=2)
    table = parlour.connect().create("pairs")
    assert [parlour.connect().refused("watch", table=table) for _ in "abc"] == [None, None, "limit"]


@pytest.mark.parametrize(
    ("request_type", "fields", "cause"),
    [
        ("create", {"game": "hearts", "seats": [None] * 101}, "`seats` must have at most 100"),
        ("offer", {"games": [None] * 1001}, "`games` must have at most 1,000"),
        ("offer", {"games": [], "to": [None] * 1001}, "`to` must have at most 1,000"),
        ("settings", {"set": {"opponents": {"hearts": [None] * 101}}}, "at most 100 items"),
    ],
)
def test_a_long_list_is_refused_before_its_items_are_read(parlour, request_type, fields, cause):
    assert cause in parlour.connect().ask(request_type, **fields)["message"]


def test_a_long_list_of_names_is_normalised_in_pieces(parlour):
    ann = parlour.connect()
    assert len(steps_of(ann, Offer(["pairs"], to=["\ufdfa" * 80] * 59 + ["Bob"]))) == 3
    assert ann.session.offer.to[-1] == "bob"


def test_a_long_move_is_refused_without_being_read(parlour):
    ann = parlour.connect()
    reply = ann.ask("act", table=ann.create("hearts"), turn=1, action="pass" + " 2C" * 4000)
    assert (reply["code"], "10,000 characters" in reply["message"]) == ("illegal_action", True)
