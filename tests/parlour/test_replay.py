"""`parlour replay`, on records from a real lobby."""

import copy
import json
import re
from hashlib import sha256
from pathlib import Path

import pytest

from parlour.failure import Failure
from parlour_engine.chance import Chance
from tests.bot_commands import parlour
from tests.games import GAMES
from tests.lobbies import Parlour
from tests.servers import run_parlour

DOCS = (Path(__file__).parents[2] / "docs" / "records.md").read_text()
BLOCKS = re.findall(r"```\w*\n(.*?)```", DOCS, re.DOTALL)


def record_reply(folder, game, *, answers=True, **fields):
    """The reply to `record`, for a game in which one player has every seat.

    Its secret seed is pinned: by chance, a forged deal could allow the same first move.
    """
    lobby = Parlour(folder)
    guest = lobby.connect()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("parlour_engine.lobby.handlers.seating.new_seed", lambda: "5eed" * 16)
        table = guest.create(game, *["me"] * GAMES[game].seats[0], **fields)
    if answers:
        lobby.play_out(guest)
    while not guest.got("result"):
        lobby.wait(fields["clock"])
    reply = guest.ok("record", table=table)
    lobby.store.close()
    return reply


@pytest.fixture(scope="module")
def hearts(tmp_path_factory):
    return record_reply(tmp_path_factory.mktemp("hearts"), "hearts", options={"hands": 1})


@pytest.fixture
def record(hearts):
    return copy.deepcopy(hearts["record"])


@pytest.fixture
def replay(tmp_path):
    def replay(content, *flags):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        (tmp_path / "game.json").write_bytes(data)
        return parlour("replay", "game.json", *flags, cwd=tmp_path)[1]

    return replay


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_verified_and_shown_move_by_move(tmp_path, replay, game):
    short = {"hearts": {"hands": 1}, "cribbage": {"hands": 1}, "gambler": {"goal": 150}}
    reply = record_reply(tmp_path, game, options=short.get(game))
    shown = replay(reply)
    moves = re.findall(r"(?m)^guest[^>]*> (.*)", shown)
    assert moves == [entry["action"] for entry in reply["record"]["log"]]
    assert shown.endswith("The seed matches the commitment.\n")


def test_all_four_hands_are_shown_before_the_first_move(replay, record):
    opening = replay(record).partition("> ")[0]
    assert len(set(re.findall(r"\b[2-9TJQKA][CDHS]\b", opening))) == 52


def test_timeouts_and_the_resignation_that_they_lead_to_are_verified(tmp_path, replay):
    reply = record_reply(tmp_path, "chessguess", answers=False, clock=10)
    assert replay(reply).count("(out of time)") == 2
    reply["record"]["log"].insert(2, {"cause": "timeout", "seat": 0, "action": "query h8"})
    with pytest.raises(Failure, match=r"`log\[2\]` is wrong"):
        replay(reply)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_reply_reads_the_same_however_it_was_saved(replay, hearts, encoding):
    saved = json.dumps(hearts, indent=2).replace("\n", "\r\n").encode(encoding)
    assert replay(saved) == replay(hearts["record"])


def time_out(entries):
    for entry in entries:
        entry["cause"] = "timeout"


def reseed(record):
    record.update(seed="mine", commit=sha256(b"mine").hexdigest())


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (lambda r: r.update(seed="mine"), r"SHA-256 of `seed` is \w{64}, which is not `commit`"),
        (reseed, r"`log\[0\]` is wrong. Seat 0 cannot answer 'pass .*': You do not hold"),
        (lambda r: r.update(salts=["", "", "", "x"]), r"`log\[0\]` is wrong"),
        (lambda r: r["salts"].pop(), "one entry for each of the 4"),
        (lambda r: r.update(setup={"scores": [0, 0, 0, 0]}), "`setup` stacks the game"),
        (lambda r: r.update(rules=99), "version 99 of the rules"),
        (lambda r: r.update(game="poker"), "no game called 'poker'"),
        (lambda r: r["options"].update(hands=2), "stops before the game is over"),
        (lambda r: r["log"].pop(), r"stops before the game is over: it is the turn of seat \d"),
        (lambda r: r["log"].pop(4), r"`log\[4\]` is wrong. Seat \d moves, but it is the turn of"),
        (lambda r: r["log"].append({"cause": "abandon"}), r"`log\[56\]` .* already over"),
        (lambda r: r["log"][0].update(seat=-1), "There is no seat -1"),
        (lambda r: r["log"][0].pop("action"), "`act` must have an `action`"),
        (lambda r: r["log"][0].update(cause="abandon"), "`abandon` must have no `seat`"),
        (lambda r: time_out(r["log"]), "third timeout in a row"),
        (lambda r: r["result"].update(scores=[1] * 4), r"`result.scores` is \[1, 1, 1, 1\], but"),
        (lambda r: r["result"].update(winners=[]), "`result.winners` is"),
        (lambda r: r["result"].update(reason="resigned"), "`result.reason` is"),
        (lambda r: r["result"].update(detail={}), "`result.detail.deals` is null"),
        (lambda r: r.pop("seed"), "not a record. `seed` is missing"),
    ],
)
def test_tampering_is_pinpointed(replay, record, tamper, complaint):
    tamper(record)
    with pytest.raises(Failure, match=complaint):
        replay(record)


def test_a_timeout_must_have_played_the_first_legal_action(replay):
    record = json.loads(BLOCKS[0])
    time_out(record["log"][:1])
    with pytest.raises(Failure, match="A timeout plays the first legal action"):
        replay(record)


def test_a_record_must_match_the_commitment_that_was_seen(replay, record):
    assert "holds" in replay(record, "--commit", record["commit"].upper())
    with pytest.raises(Failure, match="not the commitment that was given"):
        replay(record | {"commit": None}, "--commit", record["commit"])


def test_a_table_that_never_started_is_valid_but_cannot_have_been_won(replay, record):
    record |= {"players": ["ann", None, None, None], "log": [{"cause": "abandon"}]}
    record["result"] |= {"reason": "abandoned", "scores": [0] * 4, "winners": [], "detail": {}}
    assert "abandoned before the game started" in replay(record)
    record["result"]["winners"] = [0]
    with pytest.raises(Failure, match=r"`result\.winners`"):
        replay(record)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b" \n", "It is empty"),
        (b'{"table":\n', "not JSON, at line 2, column 1"),
        (b"[]", "A record is a JSON object"),
        (b"[" * 100_000, "nested too deeply"),
        (b"\x89PNG\r\n", "not text"),
        (b'{"seed":"\\ud800"}', "surrogate"),
        (b'{"seed":"a","seed":"b"}', "`seed` twice"),
        (b'{"type":"error","message":"Not yet."}', "refusal: Not yet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_input_that_is_not_a_record_is_explained(replay, content, complaint):
    with pytest.raises(Failure, match=complaint):
        replay(content)


def test_names_in_a_record_cannot_redraw_the_terminal(replay, record):
    record |= {"players": ["\x1b[2Jann\n", "", "bo", "bo"], "table": "\x1b[H"}
    assert "\x1b" not in replay(record)


def test_the_example_in_the_docs_is_shown_as_they_say():
    finished = run_parlour("replay", "-", input=BLOCKS[0])
    assert finished.returncode == 0
    for passage in BLOCKS[1].partition("\n")[2].split("...\n"):
        assert passage in finished.stdout


@pytest.mark.parametrize("row", re.findall(r"^\| `\[.*", DOCS, re.MULTILINE))
def test_the_docs_vectors_agree_with_the_engine_and_with_the_docs_code(row):
    parts, bound, numbers = map(json.loads, re.findall("`(.*?)`", row))
    ours, theirs = Chance(parts[0], parts[1:-1]).stream(parts[-1]), {}
    exec(BLOCKS[3], theirs)
    below = theirs["stream"](*parts)
    assert [ours.below(bound) for _ in numbers] == [below(bound) for _ in numbers] == numbers


def test_the_docs_pack_and_commitment_agree_with_the_engine():
    record, theirs = json.loads(BLOCKS[0]), {}
    exec(BLOCKS[3], theirs)
    pack = theirs["pack"](record["seed"], record["salts"], 1)
    assert pack == Chance(record["seed"], record["salts"]).deck(1) == BLOCKS[4].split()
    assert sha256(record["seed"].encode()).hexdigest() == record["commit"] == BLOCKS[2].split()[-2]
