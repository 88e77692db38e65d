"""A game of each, by keys and by the mouse, on a real pseudo-terminal."""

import re

from parlour_protocol.cards import PACK
from tests.terminals import DOWN, ENTER, ESC, LEFT, RIGHT, UP

LAYOUT = {"e4": "Q", "d5": "K", "a1": "R", "h8": "B", "c2": "N"}


def lit_cards(terminal):
    return re.findall(r"║(\w+[♣♦♥♠])", terminal.text)


def play_out(terminal, answers):
    """Presses the keys that go with each caption, to the end. Returns the captions seen."""
    asked, captions = "|".join(["Game over", *answers]), []
    while True:
        terminal.until(lambda: re.search(asked, terminal.caption))
        captions.append(terminal.caption)
        if "Game over" in terminal.caption:
            return captions
        terminal.changes(next(k for c, k in answers.items() if re.search(c, terminal.caption)))


def test_a_deal_of_hearts_is_played_by_keys(terminal_player):
    # Dealt from a new pack, seat 0 holds A 5 9 K of clubs, and the two is on its left.
    terminal = terminal_player.plays(
        "hearts", options={"hands": 1}, setup={"decks": [PACK]}, seed="1"
    )
    terminal.sees("Pass three cards to tyro1")
    terminal.press(" ", RIGHT, " ", " ", ENTER).sees("You must pass three different cards")
    terminal.press(LEFT, LEFT, " ", LEFT, " ", LEFT, " ", LEFT, " ").sees("That is enough cards")
    terminal.press(RIGHT, " ", ENTER).sees("Received from tyro3: .* Press any key")
    assert lit_cards(terminal) == re.findall(r"\w+[♣♦♥♠]", terminal.caption)
    terminal.press("z").sees("Play a club")
    dimmed = set(re.findall(r"┆\w+([♣♦♥♠])", terminal.text))
    assert dimmed - {"♠"} == {"♦", "♥"}
    terminal.click(75, 18).sees("You must follow suit")
    terminal.press(RIGHT).sees("Play a club")
    captions = play_out(terminal, {"^Play|^Lead": " ", "is scored": "z"})
    assert len(captions) == 13 + 2
    totals = terminal.sees(r"Total +(\d+) +(\d+) +(\d+) +(\d+)").groups()
    assert sum(map(int, totals)) in (26, 78)


def test_cribbage_is_played_by_keys_and_each_item_of_the_show_is_lit(terminal_player):
    deck = "2C 5H 4C 5D 6D JS 8D KC TH AH QH 9C 5S".split()  # noqa: SIM905
    table = {"options": {"hands": 1}, "setup": {"decks": [deck]}, "seats": ["me", "beginner"]}
    terminal = terminal_player.plays("cribbage", **table)
    terminal.sees("Discard two to your crib")
    terminal.press("2").until(lambda: lit_cards(terminal) == ["5♦"])
    terminal.press("2", "1").click_on("9♣")
    terminal.sees("Count 6. Play")
    terminal.press("g").sees("You have a card that fits")
    terminal.press("z")
    for count, key in (6, "4"), (26, "2"), (8, "2"):
        terminal.sees(f"Count {count}. Play")
        terminal.press(key)
    terminal.sees("Lead a card")
    terminal.press("1")
    while "your hand" not in terminal.sees("Press any key").string:
        terminal.changes("z")
    items = []
    while "count on" in terminal.caption:
        items.append(sorted(lit_cards(terminal)))
        terminal.changes("\x1b[<0;1;12M" if len(items) % 2 else "z")
    assert (len(items), items[0], items[-1]) == (11, ["5♦", "J♠"], ["J♠"])
    assert terminal.caption == "You peg 21. Press any key."
    play_out(terminal, {"Press any key": "z"})


def test_pairs_is_won_by_letters_and_clicks_and_played_again(terminal_player):
    terminal = terminal_player.plays("pairs", setup={"decks": [sorted(PACK)]})
    terminal.sees("Take two")
    terminal.press("a", "f").until(lambda: "Take" not in terminal.caption and terminal.caption)
    terminal.click_on("─ B ─").sees("Take B with which card")
    terminal.click_on("─ A ─")
    for taken in range(2, 52, 2):
        terminal.sees(f" {taken} taken(?s:.*)Take two")
        terminal.press("Ba")
    terminal.sees("Game over: you win!")
    terminal.press("a").sees(" 0 taken(?s:.*)Take two")
    assert terminal_player.table not in terminal.text


def test_gambler_is_played_by_two_people_at_one_keyboard(terminal_player):
    seats = [{"player": "me", "label": "Ann"}, {"player": "me", "label": "Bob"}, "tyro"]
    terminal = terminal_player.plays("gambler", seats=seats, options={"goal": 400}, seed="2")
    terminal.sees("Ann: Press a key to spin")
    terminal.changes()  # The pointer dances.
    terminal.press("2").sees(r"Ann +\$80 -20 .* \d-\d \d-\d")
    captions = []
    while "Game over" not in terminal.caption:
        standing = terminal.lines[-6:-1]
        terminal.press(ENTER)
        terminal.until(lambda: terminal.caption and terminal.lines[-6:-1] != standing)  # noqa: B023
        captions.append(terminal.caption)
    assert {"Ann: Pres", "Bob: Pres", "Ann: Take", "Bob: Take"} <= {each[:9] for each in captions}


def test_chess_guess_is_solved_with_arrows_vi_keys_emacs_keys_and_the_mouse(terminal_player):
    terminal = terminal_player.plays("chessguess", setup={"layout": LAYOUT})
    terminal.sees("On e4. G guesses")
    terminal.press("gk").sees("On e4. G guesses. Not K")
    terminal.press("GQ").sees("Right: e4(?s:.*)On e4")
    terminal.press(UP, " ").sees("On e5. Attacked by 3 pieces")
    terminal.press("h", "gk").sees("Right: d5(?s:.*)On d5")
    terminal.press("\x0e\x0e", DOWN, "\x02", "gn").sees("Right: c2(?s:.*)On c2")
    terminal.press("b", "\x01", "gr").sees("Right: a1(?s:.*)On a1")
    terminal.click(39, 3).sees("On h8")
    terminal.click_on("♝ B").sees("Game over: you win!")
    assert "1 query, 1 miss" in terminal.text


def test_the_chessboard_is_plain_with_n_until_a_key_says_otherwise(terminal_player):
    terminal = terminal_player.plays("chessguess", "-n")
    terminal.sees("On e4")
    assert terminal.text.count("·") >= 64 - 5
    terminal.press("p").until(lambda: "·" not in terminal.text)
    terminal.press("?").sees("(?s)Tab +a hint.*disguise")
    terminal.press(ESC).sees("On e4")
