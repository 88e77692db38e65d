"""A real server, seen through real sockets."""

import json
import socket
import threading
from contextlib import suppress

import pytest

from tests.servers import JsonClient, ServerProcess

PING = b'{"type":"ping"}\n'
GAMES = b'{"type":"games"}\n'


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    config = "[limits]\noutput_bytes = 65536\nsays_per_ten_seconds = 1000000\n"
    with ServerProcess(tmp_path_factory.mktemp("strict"), "--no-bots", config=config) as server:
        yield server


def piped(server, data):
    """All that comes back, after the greeting, to a client that sends this and then no more."""
    with server.connect() as sock:
        sock.sendall(data)
        sock.shutdown(socket.SHUT_WR)
        return sock.makefile("rb").read().partition(b"\n")[2]


def with_a_small_window(server):
    sock = socket.socket()
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    sock.settimeout(90)
    sock.connect(("127.0.0.1", server.port))
    return JsonClient(sock)


def play_chess_guess(client):
    client.ok("create", game="chessguess")
    while (push := client.until("prompt", "result"))["type"] == "prompt":
        client.act(push, push["legal"][-1])
    return push


def test_the_server_speaks_first_with_one_short_line(server):
    with server.connect() as sock:
        assert sock.recv(200) == (
            b'{"type":"hello","text":"Welcome to Parlour! Press Enter to play.","protocol":1}\n'
        )


@pytest.mark.parametrize("game", ["hearts", "cribbage", "pairs", "gambler", "chessguess"])
def test_a_whole_game_can_be_played_against_the_house(server, game):
    client = server.client()
    client.ok("create", game=game)
    while (push := client.until("prompt", "result"))["type"] == "prompt":
        client.act(push)
    assert push["reason"] == "finished"


def test_every_bad_line_gets_one_error_and_the_connection_goes_on(server):
    lines = [b"{", b"\xff", b"", b"7", b"{}", b'{"type":"x"}', b"x" * 200_000, b'{"type":"ping"}']
    replies = [json.loads(line) for line in piped(server, b"\r\n".join(lines)).splitlines()]
    assert [reply.get("code") for reply in replies] == [
        *["bad_json"] * 3, "bad_request", "unknown_type", "line_too_long", None,
    ]  # fmt: skip


def test_a_long_line_is_refused_before_it_ends(server):
    client = server.client()
    for _ in range(66):
        client.socket.sendall(b"{" * 1000)
    assert client.reply()["code"] == "line_too_long"
    client.socket.sendall(b"the rest\n")
    client.ok("ping")


def test_piped_requests_all_get_their_replies_in_order(server):
    requests = [{"type": "login", "name": "piper", "password": "x"}, *[{"type": "ping"}] * 3000]
    data = "\n".join(json.dumps({**request, "id": n}) for n, request in enumerate(requests))
    replies = [json.loads(line) for line in piped(server, data.encode()).splitlines()]
    assert [(reply["type"], reply["id"]) for reply in replies] == [("ok", n) for n in range(3001)]


@pytest.mark.parametrize("quits", [False, True])
def test_a_hint_is_still_answered_when_the_client_has_no_more_to_say(server, quits):
    client = server.client()
    table = client.ok("create", game="gambler")["table"]
    client.send("hint", id="hint", table=table, turn=client.until("prompt")["turn"])
    client.send("quit") if quits else client.socket.shutdown(socket.SHUT_WR)
    assert [json.loads(line).get("id") for line in client.lines].count("hint") == 1


def test_quit_is_answered_and_what_follows_it_is_not(server):
    assert piped(server, b'{"type":"quit"}\n' + PING * 20_000) == b'{"type":"ok"}\n'


def test_a_web_page_cannot_type_commands(server):
    assert piped(server, b"POST / HTTP/1.1\r\nHost: localhost\r\n\r\nplay hearts\r\n") == b""


def test_telnets_options_are_declined_in_text_and_never_in_json(server):
    assert piped(server, b"\xff\xfd\x01\r\n").startswith(b"\xff\xfc\x01")
    assert piped(server, b"\xff\xfd\x01" + PING) == b'{"type":"ok"}\n'


def test_the_older_connection_is_told_that_it_was_replaced(server):
    older = server.client()
    server.client(token=older.ok("login")["token"])
    assert list(older.lines) == [b'{"type":"bye","reason":"replaced"}\n']


def test_a_full_server_says_so_and_the_house_takes_up_no_room(tmp_path):
    with ServerProcess(tmp_path, config="limits.connections = 1") as server:
        first = server.client()
        assert server.client().hello == {"type": "bye", "reason": "full"}
        assert first.ok("info")["house"] == ["beginner", "tyro", "expert"]
        first.socket.shutdown(socket.SHUT_WR)
        assert first.lines.read() == b""
        assert server.client().hello["type"] == "hello"


def test_a_watcher_that_never_reads_is_dropped_between_lines_and_keeps_its_seats(strict):
    talker, deaf = strict.client(), with_a_small_window(strict)
    token = deaf.ok("login")["token"]
    table = talker.ok("create", game="cribbage", seats=["me", "open"])["table"]
    deaf.ok("join", table=table)
    while not any(p.get("kind") == "away" for p in talker.pushes):
        talker.pushes.clear()
        talker.ok("say", table=table, text="\N{PLAYING CARD BACK}" * 400)
    assert [json.loads(line) for line in deaf.lines][-1] == {"type": "bye", "reason": "too_slow"}
    assert strict.client(token=token).until("prompt")["table"] == table


def test_a_returning_player_gets_far_more_than_the_limit_on_waiting_output(strict):
    player = strict.client()
    token = player.ok("login")["token"]
    for _ in range(300):
        player.ok("create", game="hearts", seats=["me"] * 4)
    back = with_a_small_window(strict)
    back.ok("login", token=token)
    back.ok("ping")
    assert [push["type"] for push in back.pushes] == (["seated"] * 4 + ["prompt"] * 4) * 300


def test_a_client_that_reads_late_is_held_up_and_loses_nothing(strict):
    client = with_a_small_window(strict)
    client.socket.sendall(GAMES * 1000)
    assert play_chess_guess(strict.client())["winners"] == [0]
    assert all(client.reply()["games"] for _ in range(1000))


def test_a_flood_a_deaf_client_and_a_trickle_do_not_hold_up_a_game(strict):
    flooder, deaf, trickler = strict.connect(), strict.connect(), strict.connect()

    def for_ever(step):
        with suppress(OSError):
            while step() != b"":
                pass

    steps = [
        lambda: flooder.sendall(PING * 1000),
        lambda: flooder.recv(2**20),
        lambda: deaf.sendall(GAMES * 1000),
    ]
    threads = [threading.Thread(target=for_ever, args=[step]) for step in steps]
    trickler.sendall(b"{")
    for thread in threads:
        thread.start()
    try:
        assert play_chess_guess(strict.client())["winners"] == [0]
        assert all(thread.is_alive() for thread in threads)
    finally:
        for sock in (flooder, deaf):
            sock.shutdown(socket.SHUT_RDWR)
        for thread in threads:
            thread.join()
        for sock in (flooder, deaf, trickler):
            sock.close()


@pytest.mark.parametrize("password", ["пароль", "ёжик", "a\N{CYRILLIC SMALL LETTER YA}b"])
def test_a_password_that_is_not_utf8_is_refused(server, password):
    said = piped(server, f"login oleg {password}\nname\n".encode("cp1251"))
    assert b"That line is not UTF-8" in said
    assert b"You are guest-" in said


@pytest.mark.parametrize("key", [b"\xff\xf4\xff\xfd\x06", b"half\xff\xf4", b"\x04"])
def test_ctrl_c_and_ctrl_d_in_telnet_say_how_to_leave(server, key):
    said = piped(server, key + b"name\r\n")
    assert said.index(b"To leave, type quit.") < said.index(b"You are guest-")


@pytest.mark.parametrize("urgent", [b"\xff", b"\xff\xf2"])
def test_the_line_after_telnets_synch_is_whole(server, urgent):
    with server.connect() as sock, sock.makefile("rb") as lines:
        lines.readline()
        sock.send(urgent, socket.MSG_OOB)
        sock.sendall(b"\xff\xf2name\r\n".removeprefix(urgent))
        sock.shutdown(socket.SHUT_WR)
        assert b"You are guest-" in lines.read()
