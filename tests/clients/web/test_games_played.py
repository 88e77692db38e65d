"""Each game is played to its end in the browser, by buttons that are found by their names."""

import json
import random
import re
import time

import pytest
from playwright.sync_api import expect

from parlour_protocol.cards import card_name
from parlour_protocol.games.chessguess import PIECE_NAMES
from tests.authored_games import EXAMPLES
from tests.browsers import DESKTOP, PHONE, Site
from tests.servers import PATIENCE, ServerProcess

LAYOUT = {"a1": "R", "a4": "K", "d4": "Q", "g7": "B", "h2": "N"}
SOLUTION = ["query c3", "guess K a1", *(f"guess {piece} {at}" for at, piece in LAYOUT.items())]
TWO_PAIRS = "AC AD 2C 2D 3C 4C 5C 6C 7C 8C 9C TC JC QC KC 3D 4D 5D 6D"
SHORT_GAMES = {
    "hearts": {"options": {"hands": 1}},
    "cribbage": {"options": {"hands": 1, "muggins": True}},
    "pairs": {"setup": {"decks": [TWO_PAIRS.split()]}},
    "gambler": {"options": {"goal": 200}},
    "chessguess": {"setup": {"layout": LAYOUT}},
}
NEXT_KEY = """(target) => {
  const here = document.activeElement, group = target.closest("[data-keys]");
  if (here === target) return "Enter";
  const isAfter = here.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
  if (!group?.contains(here)) return isAfter ? "Tab" : "Shift+Tab";
  const buttons = [...group.querySelectorAll("button")], columns = Number(group.dataset.keys);
  const isFar = columns && Math.abs(buttons.indexOf(here) - buttons.indexOf(target)) >= columns;
  return `Arrow${isFar ? (isAfter ? "Down" : "Up") : isAfter ? "Right" : "Left"}`;
}"""


def names_to_press(action):
    match action.split():
        case ["play", card]:
            return [card_name(card)]
        case ["pass" | "discard" as verb, *cards]:
            return [*map(card_name, cards), "Pass" if verb == "pass" else "Put in"]
        case ["claim", points]:
            return [points, f"Claim {points}"]
        case ["pair", *places]:
            return places
        case ["query", square]:
            return [square, f"Query {square}"]
        case ["guess", piece, square]:
            return [square, f"Guess {PIECE_NAMES[piece]} {square}"]
        case ["bid", count, face]:
            return [f"bid {count}", f"bid {count} {face}"]
    return [action.capitalize().replace("Go", "Say go").replace("Stake ", "Stake $")]


def by_pointer(button):
    button.click(position={"x": 16, "y": 16})


def by_keyboard(button):
    for _ in range(20):
        key = button.evaluate(NEXT_KEY)
        button.page.keyboard.press(key)
        if key == "Enter":
            return
    raise AssertionError(f"No keys lead to {button}")


def play(site, game, press, viewport=PHONE, **fields):
    """Plays to the end. Gives the page, the moves that were meant, and those that it sent."""
    client = site.server.client()
    token = client.ok("login")["token"]
    client.ok("settings", set={"speed": 0})
    table = client.ok("create", game=game, seed="short", **fields)["table"]
    client.close()
    page, news, sent = site.open("about:blank", token, viewport=viewport), [], []

    def note(text):
        message = json.loads(text)
        if message["type"] == "act":
            sent.append(message["action"])
        elif message["type"] in ("prompt", "result"):
            news.append(message)

    page.on("websocket", lambda ws: (ws.on("framereceived", note), ws.on("framesent", note)))
    page.goto(f"/t/{table}")
    luck, meant = random.Random(1), []
    while True:
        deadline = time.monotonic() + PATIENCE
        while len(news) == len(meant):
            assert time.monotonic() < deadline, f"Nothing came of {meant}"
            page.wait_for_timeout(20)
        if not (legal := news[-1].get("legal")):
            return page, meant, sent
        meant.append(SOLUTION[len(meant)] if game == "chessguess" else luck.choice(legal))
        for name in names_to_press(meant[-1]):
            named = re.compile(rf"^{re.escape(name)}\b", re.IGNORECASE)
            press(page.locator(".tabletop").get_by_role("button", name=named, disabled=False))


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_a_game_is_played_to_its_end_by_pointer(site, game):
    page, meant, sent = play(site, game, by_pointer, **SHORT_GAMES[game])
    expect(page.get_by_role("region", name="Result")).to_be_visible()
    assert sent == meant


def test_a_game_with_a_hand_a_grid_and_lone_buttons_is_played_by_keyboard(site):
    page, meant, sent = play(site, "cribbage", by_keyboard, DESKTOP, **SHORT_GAMES["cribbage"])
    expect(page.get_by_role("region", name="Result")).to_be_focused()
    assert sent == meant


def test_a_game_from_a_file_is_played_at_the_general_table(browser, tmp_path):
    with (
        ServerProcess(tmp_path, "--game-file", EXAMPLES / "liars.py") as server,
        Site(server) as site,
        site.visited_by(browser),
    ):
        page, meant, sent = play(site, "liars", by_pointer, options={"dice": 2})
        expect(page.get_by_role("region", name="Result")).to_be_visible()
        assert sent == meant


def test_a_puzzle_that_is_given_up_shows_its_answer(site):
    page = site.sit_down("chessguess", setup={"layout": LAYOUT})
    expect(page.get_by_role("button", name="d4, a piece in disguise")).to_be_visible()
    for name in "Menu", "Resign", "Resign":
        page.get_by_role("button", name=name, exact=True).last.click()
    expect(page.get_by_role("button", name="d4, queen")).to_be_visible()
