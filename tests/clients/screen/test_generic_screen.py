"""A game that has no screen of its own, or that only the server knows."""

import json
import socket
from threading import Thread

from parlour_protocol.cards import PACK
from tests.games import REGISTRY
from tests.terminals import DOWN, ENTER, Terminal

NIM = {"name": "nim", "title": "Nim", "seats": [1, 1], "options": {}, "rules": "Take the last."}
TABLE = {"table": "t1", "game": "nim", "seat": 0, "players": ["ann"], "commit": None}
VIEW = {"view": {"matches": 7}}
REPLIES = {
    "login": {"name": "ann", "token": "secret"},
    "settings": {"settings": {}},
    "games": {"games": [NIM]},
    "create": TABLE,
    "view": TABLE | VIEW,
}
PUSHES = {
    "create": [
        {"type": "seated", "fixed": False, **TABLE},
        {"type": "prompt", "turn": 1, "legal": ["take 1", "take 2"], **TABLE, **VIEW},
    ]
}


def serve_until_a_move(listener, moves):
    with listener.accept()[0] as sock, sock.makefile("rw", buffering=1) as lines:
        print(json.dumps({"type": "hello", "text": "", "protocol": 1}), file=lines, flush=True)
        while (request := json.loads(lines.readline()))["type"] != "act":
            reply = {"type": "ok", "id": request["id"], **REPLIES[request["type"]]}
            for message in reply, *PUSHES.get(request["type"], ()):
                sock.sendall(json.dumps(message).encode() + b"\n")
        moves.append(request["action"])


def test_an_unknown_game_is_played_from_its_view_and_its_legal_moves(tmp_path):
    moves = []
    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=serve_until_a_move, args=[listener, moves], daemon=True).start()
        with Terminal(tmp_path, "--server", f"127.0.0.1:{listener.getsockname()[1]}") as terminal:
            terminal.sees("1 Nim")
            terminal.press("1").sees("(?s)matches +7.*take 2")
            terminal.press(DOWN, ENTER).sees("Reconnecting")
    assert moves == ["take 2"]


def test_a_watcher_follows_a_game_with_no_screen_in_text(window, parlour, monkeypatch):
    monkeypatch.setattr(REGISTRY["pairs"], "screen", None)
    player = parlour.connect()
    player.create("pairs", setup={"decks": [sorted(PACK)]})
    window.press("t", "enter").sees("0 taken, 37 in the stock")
    player.move()
    window.wait(1).sees("2 taken, 35 in the stock")
