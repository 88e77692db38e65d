"""Setting up, hosting, joining and watching tables, and what is kept with the player."""

from contextlib import closing

from tests.terminals import DOWN, ENTER, ESC, LEFT, RIGHT, UP


def test_options_and_opponents_are_chosen_and_kept_with_the_settings(terminal_player, server):
    terminal = terminal_player.opens()
    terminal.click_on("Cribbage").sees("Skunk line")
    terminal.press(DOWN * 2, LEFT, DOWN, ENTER, "Maud", ENTER, DOWN, ENTER, "7", ENTER)
    terminal.sees("Type a number from 31 to 361")
    terminal.press("\x7f61", ENTER, "p").sees("(?s)Game to 61.*Maud.*Discard two")
    terminal.press("-", "xy").sees("Game over: Maud wins")
    terminal.press(ESC, "s").sees("Cribbage +1 game played, 0 won")
    terminal.press("ry").sees("Cribbage +0 games played")
    terminal.press(ESC, "o", DOWN * 5, RIGHT, UP * 5, ENTER, "Screen-Zoë", ENTER).sees(
        "Name +Screen-Zoë"
    )
    terminal.press(ENTER, "tyro", ENTER).sees("The name tyro is reserved")
    terminal.until(lambda: b"\a" in terminal.output.partition(b"is reserved")[2])
    with closing(server.client(token=terminal_player.token)) as same_player:
        settings = same_player.ok("settings")["settings"]
    assert (settings["speed"], settings["bell"]) == (50, True)
    assert settings["options"] == {"cribbage": {"target": 61}}
    assert settings["opponents"] == {"cribbage": [{"player": "beginner", "label": "Maud"}]}
    terminal.sees("You have logged in elsewhere")
    terminal.press(ENTER).until(lambda: "elsewhere" not in terminal.text)


def test_two_windows_are_two_players_who_can_host_join_talk_and_play_again(terminal_player):
    host = terminal_player.opens()
    host.click_on("Cribbage").sees("Skunk line")
    table = host.press(DOWN * 2, LEFT * 2, "p").sees(r"on nc types: join (\w+)")[1]
    guest = terminal_player.opens()
    guest.sees("Quit")
    guest.press("t").click_on(f"Cribbage at table {table}").sees("Discard two")
    guest.press("t", "Hi, 世界", ENTER)
    host.sees("(?s)Hi,.*世界.*Discard two")
    host.press("12").sees(r"Waiting for guest-\d+")
    guest.press("xy")
    host.sees("Game over: you win!")
    host.press("a").sees(r"\(open\)")
    guest.sees("press A")
    guest.press("a").sees("Discard two")
    host.sees("Discard two")
