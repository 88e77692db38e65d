"""A game that has no screen of its own, or that only the server knows."""

import json
import re
import socket
from pathlib import Path
from threading import Thread

import pytest

from parlour_clients.screen.cards import with_suits
from parlour_clients.screen.games.generic.move_chooser import MoveChooser
from parlour_protocol.cards import PACK
from tests.clients.screen.headless_window import HeadlessWindow, lines_of
from tests.countdown import write_game
from tests.games import REGISTRY, registry_with
from tests.terminals import ENTER, RIGHT, Terminal

ROOT = Path(__file__).parents[3]
WITH_EXAMPLES = registry_with(*sorted((ROOT / "examples/games").glob("*.py")))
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
UNKNOWN = {"type": "error", "code": "unknown_type", "message": "There is no such request."}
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
            reply = {"type": "ok", "id": request["id"], **REPLIES.get(request["type"], UNKNOWN)}
            for message in reply, *PUSHES.get(request["type"], ()):
                sock.sendall(json.dumps(message).encode() + b"\n")
        moves.append(request["action"])


def test_an_unknown_game_is_played_from_its_view_and_its_legal_moves(tmp_path):
    moves = []
    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=serve_until_a_move, args=[listener, moves], daemon=True).start()
        with Terminal(tmp_path, "--server", f"127.0.0.1:{listener.getsockname()[1]}") as terminal:
            terminal.sees("1 Nim")
            terminal.press("1").sees(r"(?s)Matches: 7.*take \[1\] 2")
            terminal.press(RIGHT, ENTER).sees("Reconnecting")
    assert moves == ["take 2"]


def test_a_watcher_follows_a_game_with_no_screen_in_text(window, parlour, monkeypatch):
    monkeypatch.setattr(REGISTRY["pairs"], "screen", None)
    player = parlour.connect()
    player.create("pairs", setup={"decks": [sorted(PACK)]})
    window.press("t", "enter").sees("0 taken, 37 in the stock")
    player.move()
    window.wait(1).sees("2 taken, 35 in the stock")


@pytest.fixture(params=["with the file", "without it"])
def player(request, parlour, open_window, monkeypatch):
    """A window on a server that has the four examples."""
    parlour.registry = WITH_EXAMPLES
    parlour.restart()
    parlour.open_house()
    if request.param == "with the file":
        monkeypatch.setattr(HeadlessWindow, "registry", WITH_EXAMPLES)
    return open_window()


def test_dice_are_drawn_and_a_bid_is_chosen_by_typing_its_numbers(player, parlour):
    player.plays("liars", "me", *["tyro"] * 5)
    cup = parlour.running_game(player.table).game.view(0).cup[0]
    assert player.text.count("●") == sum(cup)
    assert player.press("1", "2", "4").caption.endswith("Enter: bid 12 4")
    assert "You bid 12 4. tyro1 bids 12 5." in player.press("enter").messages
    player.sees("Bid: 13 3 +Bidder: tyro5")
    assert "You show" in player.press("l", "enter").messages


def test_a_card_is_chosen_in_the_hand_and_goes_to_the_trick(player):
    player.plays("ohhell", "tyro", "me", "tyro", seed="1").press("enter")
    player.sees(r"(?s)Trump +Trick.*╭─────╮ +╭─────╮.*tyro1 .*╔═")
    card = player.caption.split()[-1]
    player.sees(f"║{card}")
    canvas = player.canvas()
    assert f"You play {card}." in player.press(canvas.key_at(*place_of("║", canvas))).messages


def test_a_player_in_a_move_is_chosen_by_name(parlour, open_window, tmp_path):
    edit = '["one", "two"]', '["nudge @0", "nudge @1"]'
    parlour.registry = registry_with(write_game(tmp_path / "game.py", edit))
    parlour.restart()
    parlour.open_house()
    window = open_window()
    window.plays("countdown")
    window.sees(r"nudge \[you\] tyro")
    assert "You: nudge tyro." in window.press("right", "enter").messages
    assert "@" not in window.text


def place_of(glyph, canvas):
    return next((line.index(glyph), y) for y, line in enumerate(lines_of(canvas)) if glyph in line)


def test_the_arrows_move_over_a_grid_which_is_still_whole_at_the_end(player):
    player.plays("tictactoe").press("down", "enter").press("down", "enter")
    player.press("c", "2", "enter").sees(r"(?s)1 +O +O +·.*2 +X +X +X.*3 +· +· +·.*you win")


def test_people_at_one_keyboard_do_not_see_each_others_card(player):
    player.plays("kuhn", "me", "me")
    assert not re.search("[JQK]♠", player.text)
    (first,) = re.findall("[JQK]♠", player.press("space").text)
    assert not re.search("[JQK]♠", player.press("enter").text)
    (second,) = re.findall("[JQK]♠", player.press("space").text)
    assert first != second


@pytest.mark.parametrize(("seats", "cards"), [(3, 17), (7, 7)])
def test_a_crowded_table_shows_every_seat_and_the_whole_hand(player, parlour, seats, cards):
    player.plays("ohhell", *["tyro"] * (seats - 1), "me", options={"cards": cards}).press("enter")
    view = parlour.running_game(player.table).game.view(seats - 1)
    table = "\n".join(line[:52] for line in player.text.splitlines()[:-2])
    for card in view.trump, *view.trick.values(), *view.hand[-1]:
        assert with_suits(card) in table, table
    assert f"tyro{seats - 1}" in table


def test_an_author_can_replace_the_drawing_and_keep_the_rest(
    parlour, open_window, monkeypatch, tmp_path
):
    section = (ROOT / "docs/game-interface.md").read_text().split("## A screen of its own")[1]
    (drawing,) = re.findall(r"```python\n(.*?)```", section, re.S)
    (tmp_path / "drawing.py").write_text(drawing)
    rules = (ROOT / "examples/games/liars.py").read_text()
    own = rules.replace("    public_moves", '    screen = "drawing:LiarsScreen"\n    public_moves')
    (tmp_path / "liars.py").write_text(own)
    parlour.registry = registry_with(tmp_path / "liars.py")
    monkeypatch.setattr(HeadlessWindow, "registry", parlour.registry)
    parlour.restart()
    parlour.open_house()
    window = open_window().plays("liars")
    window.sees("10 dice are left")
    assert "You bid 3 4." in window.press("3", "4", "enter").messages


@pytest.mark.parametrize(
    ("keys", "action"),
    [
        ("", "keep 1"),
        ("down down right", "keep 1 2"),
        ("r", "roll"),
        ("k space 2", "keep 2"),
        ("right up backspace left", "keep 1"),
        ("p 1 0", "play TS"),
        ("p q q", "play QH"),
    ],
)
def test_the_chooser_reaches_moves_of_any_length(keys, action):
    chooser = MoveChooser(["keep 1", "keep 1 2", "keep 2", "roll", "play QS", "play QH", "play TS"])
    for key in keys.split():
        assert chooser.press(key) is None
    assert chooser.press("enter") == action
