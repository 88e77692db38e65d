import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_protocol import codec
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Said
from parlour_protocol.games.hearts import Dealt
from parlour_protocol.games.spec import GameStats
from parlour_protocol.pushes import TableEvent
from parlour_protocol.replies import Created, Error, Ok, Reply
from parlour_protocol.requests import REQUESTS, Act, Create, Login, Ping, Sitter, Stats
from parlour_protocol.validation import ValidationError
from parlour_protocol.wording import printable
from tests.games import REGISTRY, new_table


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        (b'{"type":"ping"', "bad_json", "not JSON"),
        (b'{"type":"\xff"}', "bad_json", "not UTF-8"),
        (b'{"type":"\\ud800"}', "bad_json", "not JSON"),
        (b"[]", "bad_json", "must be a JSON object"),
        pytest.param(b"[" * 5000, "bad_json", "not JSON", id="deep"),
        (b"{}", "bad_request", "`type` is missing"),
        (b'{"type":["ping"]}', "bad_request", "`type` must be a string, not a list"),
        (b'{"type":"dance\\u001b[2J"}', "unknown_type", "'dance'"),
        (b'{"type":"act","table":"t","action":"go"}', "bad_request", "`turn` is missing"),
        (b'{"type":"hint","table":"t","turn":null}', "bad_request", "an integer, not null"),
        (b'{"type":"hint","table":"t","turn":"3"}', "bad_request", "an integer, not a string"),
        (b'{"type":"hint","table":"t","turn":3.0}', "bad_request", "an integer, not 3.0"),
        (b'{"type":"hint","table":"t","turn":true}', "bad_request", "an integer, not true"),
        (b'{"type":"hint","table":"t","turn":9007199254740992}', "bad_request", "53 bits"),
        (b'{"type":"join","table":"t","seat":false}', "bad_request", "`seat` must be an integer"),
        (b'{"type":"join","table":"t","seat":-1}', "bad_request", "`seat` must be from 0"),
        (b'{"type":"create","game":"g","seats":"me"}', "bad_request", "`seats` must be a list"),
        (b'{"type":"create","game":"g","seats":[{}]}', "bad_request", "`seats[0].player` is"),
        (b'{"type":"create","game":"g","clock":true}', "bad_request", "`clock` must be a number"),
        (b'{"type":"create","game":"g","private":1}', "bad_request", "must be true or false"),
        (b'{"type":"tables","state":"over"}', "bad_request", "waiting, playing or finished"),
        (b'{"type":"stats","reset":1}', "bad_request", "`reset` must be true or false or a"),
        (b'{"type":"login","name":"a b"}', "bad_request", "only letters, digits"),
        (b'{"type":"ping","id":true}', "bad_request", "`id` must be an integer or a string"),
        (b'{"type":"ping","id":"%s"}' % (b"x" * 65), "bad_request", "`id` must have at most 64"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(line, code, cause):
    id, refusal = codec.decode_request(line)
    assert (id, refusal.code) == (None, code)
    assert cause in refusal.message


@pytest.mark.parametrize("id", [0, "", "seven", -(2**53 - 1)])
def test_the_id_is_kept_even_when_the_rest_is_wrong(id):
    assert codec.decode_request(codec.dumps({"type": "act", "id": id}))[0] == id
    assert codec.parse(codec.encode(Reply(id, Ok()))) == {"type": "ok", "id": id}


def test_unknown_fields_nulls_case_and_a_byte_order_mark_make_no_difference():
    line = b'\xef\xbb\xbf {"type":"create","game":" Hearts","clock":null,"id":null,"new":[1]} '
    assert codec.decode_request(line) == (None, Create("hearts"))


@pytest.mark.parametrize(
    "sent",
    [Ping(), Act("k3f9", 1, "go"), Create("hearts", {"jack": True}, ["me", Sitter("a", "B")])],
)
def test_a_request_survives_the_wire(sent):
    id, received = codec.decode_request(codec.encode_request(sent, 7))
    assert (id, codec.plain(received)) == (7, codec.plain(sent))


def test_a_reply_is_read_in_the_class_that_its_request_names():
    created = {"type": "ok", "table": "t", "commit": None}
    assert codec.decode_reply(created, Create("hearts"), REGISTRY) == Created("t", None)
    later_code = {"type": "error", "code": "too_new", "message": "No."}
    assert codec.decode_reply(later_code, Ping(), REGISTRY) == Error("too_new", "No.")


def test_a_client_takes_a_missing_field_for_null_only_where_null_is_allowed():
    assert codec.decode_reply({"type": "ok", "table": "t"}, Create("hearts"), REGISTRY) == Created(
        "t", None
    )
    with pytest.raises(ValidationError, match="`table` is missing"):
        codec.decode_reply({"type": "ok", "commit": None}, Create("hearts"), REGISTRY)


def test_statistics_need_no_more_than_games_played_and_won():
    stats = {game: {"played": 2, "won": 1} for game in ("hearts", "snap")}
    reply = codec.decode_reply({"type": "ok", "stats": stats}, Stats(), REGISTRY)
    assert reply.stats == {"hearts": GameStats(2, 1), "snap": GameStats(2, 1)}
    assert codec.encode_request(Stats()) == b'{"type":"stats"}\n'


def test_only_a_private_event_is_marked_private():
    dealt, said = (TableEvent("t", "hearts", e) for e in (Dealt(0, ["QS"]), Said(0, "hi")))
    assert codec.parse(codec.encode(dealt))["private"] is True
    assert "private" not in codec.parse(codec.encode(said))


@pytest.mark.parametrize("push", [{"type": "new"}, {"type": "event", "table": "t", "kind": "new"}])
def test_a_push_that_is_not_known_is_passed_over(push):
    assert codec.decode_push(push, REGISTRY) is None


def test_a_login_never_shows_its_secrets():
    assert "sesame" not in repr(Login("ali", "sesame", "sesame"))


json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("player"), inner),
    max_leaves=3,
)
field_names = sorted({name for kind in REQUESTS.values() for name in kind.__match_args__})


@given(
    st.sampled_from(sorted(REQUESTS)), st.dictionaries(st.sampled_from(field_names), json_values)
)
def test_any_fields_give_a_request_or_a_printable_refusal(type, fields):
    _, request = codec.decode_request(codec.dumps({"type": type, **fields}))
    assert request.message.isprintable() if isinstance(request, Refusal) else request.type == type


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("\x1b[2Jhi\x07", "hi"),
        ("a\r\nb\N{LINE SEPARATOR}c", "a  b c"),
        ("\x9b31mred\x1b]0;title", "red]0;title"),
        ("\N{RIGHT-TO-LEFT OVERRIDE}abc", "abc"),
        ("Zoë ♠ 日本", "Zoë ♠ 日本"),
    ],
)
def test_players_text_loses_all_that_a_terminal_would_obey(typed, shown):
    assert printable(typed) == shown


def test_a_client_ignores_an_option_that_only_a_later_server_has():
    prompt = new_table("hearts").prompt(0)
    fields = dict(codec.parse(codec.encode(prompt)))
    fields["view"]["options"]["new"] = True
    assert codec.decode_push(fields, REGISTRY).view == prompt.view


def test_a_result_with_another_servers_detail_is_still_a_result():
    fields = {
        "type": "result",
        "table": "t",
        "game": "hearts",
        "reason": "finished",
        "seed": None,
    }
    lists = {name: [] for name in ("players", "scores", "winners", "resigned", "salts")}
    assert codec.decode_push({**fields, **lists, "detail": {"own": 1}}, REGISTRY).detail == {
        "own": 1
    }
