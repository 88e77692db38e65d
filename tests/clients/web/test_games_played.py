"""Each game is played to its end in the browser, by buttons that are found by their names."""

import json
import random
import re
import time

from playwright.sync_api import expect

from parlour_protocol.cards import card_name
from parlour_protocol.games.chessguess import PIECE_NAMES
from tests.authored_games import EXAMPLES
from tests.browsers import DESKTOP, Site, button, go, heading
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


def by_pointer(target):
    target.click(position={"x": 16, "y": 16})


def by_keyboard(target):
    for _ in range(20):
        key = target.evaluate(NEXT_KEY)
        target.page.keyboard.press(key)
        if key == "Enter":
            return
    raise AssertionError(f"No keys lead to {target}")


class Player:
    """A guest with a seat at each of the games, and one page, since each page costs a second."""

    def __init__(self, site, games, **page):
        client = site.server.client()
        token = client.ok("login")["token"]
        client.ok("settings", set={"speed": 0})
        self.tables = {
            game: client.ok("create", game=game, seed="short", **fields)["table"]
            for game, fields in games.items()
        }
        client.close()
        self.messages = []
        self.page = site.open("about:blank", token, **page)
        self.page.on("websocket", self._listen)
        self.page.goto(f"/t/{self.tables[next(iter(games))]}")
        self.page.locator(".tabletop").wait_for()

    def _listen(self, socket):
        for event in "framereceived", "framesent":
            socket.on(event, lambda text: self.messages.append(json.loads(text)))

    def _about(self, table, *types):
        return [m for m in self.messages if m["type"] in types and m["table"] == table]

    def _next_legal(self, table, moves_made):
        """None at the end of the game."""
        deadline = time.monotonic() + PATIENCE
        while True:
            news = {m.get("turn"): m.get("legal") for m in self._about(table, "prompt", "result")}
            if len(news) > moves_made:
                return [*news.values()][-1]
            assert time.monotonic() < deadline, f"Nothing came of move {moves_made}"
            self.page.wait_for_timeout(20)

    def play(self, game, press):
        """Plays to the result, and checks that the page sent just the moves that were meant."""
        table, luck, meant = self.tables[game], random.Random(1), []
        if not self.page.url.endswith(table):
            go(self.page, f"/t/{table}")
        felt = self.page.locator(".tabletop")
        while legal := self._next_legal(table, len(meant)):
            meant.append(SOLUTION[len(meant)] if game == "chessguess" else luck.choice(legal))
            for name in names_to_press(meant[-1]):
                named = re.compile(rf"^{re.escape(name)}\b", re.IGNORECASE)
                press(felt.get_by_role("button", name=named, disabled=False))
        expect(self.page.get_by_role("region", name="Result")).to_be_focused()
        assert [message["action"] for message in self._about(table, "act")] == meant != []


def test_every_game_is_played_to_its_end_by_pointer_on_a_phone(site):
    player = Player(site, SHORT_GAMES)
    for game in SHORT_GAMES:
        player.play(game, by_pointer)


def test_a_game_with_a_hand_a_grid_and_lone_buttons_is_played_by_keyboard(site):
    player = Player(site, {"cribbage": SHORT_GAMES["cribbage"]}, viewport=DESKTOP)
    player.play("cribbage", by_keyboard)


def test_a_game_from_a_file_is_played_at_the_general_table(browser, tmp_path):
    with (
        ServerProcess(tmp_path, "--game-file", EXAMPLES / "liars.py") as server,
        Site(server) as site,
        site.visited_by(browser),
    ):
        Player(site, {"liars": {"options": {"dice": 2}}}).play("liars", by_pointer)


def test_a_puzzle_that_is_given_up_shows_its_answer(site):
    page = site.sit_down("chessguess", setup={"layout": LAYOUT})
    expect(button(page, "d4, a piece in disguise")).to_be_visible()
    button(page, "Menu").click()
    button(page, "Resign").click()
    heading(page, "Resign this game?").wait_for()
    button(page, "Resign").click()
    expect(button(page, "d4, queen")).to_be_visible()
