"""From the home page to a table, and through a game, alone or in company."""

import re

from playwright.sync_api import expect

from tests.browsers import DESKTOP, button, go, heading, link, status_becomes, table_of

HOSTILE = "<img src=x onerror=alert(1)> <b>&amp;"


def read_until(sock, wanted):
    text = ""
    while wanted not in text:
        piece = sock.recv(4096).decode()
        assert piece, text
        text += piece
    return text


def press(page, control):
    """Reaches it with Tab, as one who has no pointer must."""
    control.wait_for()
    for _ in range(40):
        if control.evaluate("control => control === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def test_a_guest_plays_with_a_hint_resigns_and_plays_again_by_keyboard(site):
    page = site.open()
    press(page, button(page, "Play Cribbage"))
    status_becomes(page, "Your turn")
    first = table_of(page)
    expect(page.locator("#announcements")).to_contain_text("Your turn")

    press(page, button(page, "Hint"))
    expect(page.locator(".game-box .hinted").first).to_be_visible()
    best = page.locator(".hint-card h2 strong").inner_text()
    expect(page.locator("#announcements")).to_contain_text(f"Hint: {best}.")

    press(page, button(page, "Menu"))
    press(page, button(page, "Resign"))
    heading(page, "Resign this game?").wait_for()
    press(page, button(page, "Resign"))
    expect(heading(page, "You resigned")).to_be_visible()
    press(page, button(page, "Play again"))
    status_becomes(page, "Your turn")
    second = table_of(page)
    assert second != first

    page.go_back()
    status_becomes(page, "You resigned")
    page.go_back()
    expect(link(page, "Return")).to_have_attribute("href", f"/t/{second}")
    page.go_forward()
    status_becomes(page, "You resigned")


def test_a_browser_a_person_on_nc_and_a_bot_share_a_table(site, server):
    bot = server.client(name="SpinBot")
    terms = {"seats": ["open", "open", "me"], "options": {"goal": 200}, "seed": "16"}
    table = bot.ok("create", game="gambler", **terms)["table"]  # It ends in three spins.
    nc = server.connect()
    nc.sendall(f"name Nick\njoin {table}\n".encode())
    bot.until("joined")

    page = site.open(f"/t/{table.upper()}", viewport=DESKTOP)
    expect(heading(page, "Nick has a seat for you")).to_be_visible()
    expect(page.locator(".waiting-room")).to_contain_text("Fixed deals · Goal: 200")
    page.get_by_label("Your name").fill(" Webb ")
    button(page, "Take a seat").click()

    read_until(nc, "Webb sits down")
    nc.sendall(f"say {HOSTILE}\n".encode())
    expect(page.locator(".said")).to_have_text(f"Nick {HOSTILE}")
    page.get_by_label("Say something").fill("Good luck")
    page.keyboard.press("Enter")
    read_until(nc, "Webb says: Good luck")

    nc.sendall(b"s\n")
    button(page, "Spin").click()
    bot.act(bot.until("prompt"), "spin")
    result = bot.until("result")
    assert result["players"] == ["Nick", "Webb", "SpinBot"]
    expect(page.locator(".final-score")).to_have_text([str(each) for each in result["scores"]])
    read_until(nc, "Game over")
    page.get_by_label("Say something").fill("Good game")
    page.keyboard.press("Enter")
    read_until(nc, "Good game")
    nc.close()
    bot.close()


def test_a_host_chooses_the_terms_invites_a_friend_and_calls_a_stand_in(site, server):
    page = site.open("/new/cribbage")
    page.get_by_label("Seat 2").select_option("open")
    page.get_by_label("Clock").select_option("300")
    page.get_by_label("Target").fill("61")
    page.get_by_label("Rated").check()
    button(page, "Start").click()
    expect(page.locator(".problem")).to_contain_text("A rated game has the standard options")
    page.get_by_label("Rated").uncheck()
    button(page, "Start").click()
    table = table_of(page)
    expect(page.get_by_label("The link")).to_have_value(f"{site.origin}/t/{table}")
    assert not page.evaluate("isSecureContext")
    button(page, "Copy").click()
    expect(page.get_by_role("status")).to_have_text("The link is copied.")

    friend = server.client(name="Freda")
    page.get_by_label("Invite by name").fill("freda")
    page.keyboard.press("Enter")
    invited = friend.until("invited")
    assert (invited["table"], invited["clock"], invited["options"]["target"]) == (table, 300, 61)
    friend.ok("join", table=table, label="<i>Freda")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"[45]:\d\d"))
    expect(page.locator(".game-box")).to_contain_text("<i>Freda")
    expect(button(page, "Hint")).to_be_hidden()

    friend.close()
    button(page, "Stand-in").click()
    button(page, "Call").click()
    expect(page.locator("#announcements")).to_contain_text("plays for <i>Freda meanwhile")


def test_a_visitor_with_a_stale_link_takes_a_name_talks_watches_and_finds_an_opponent(site, server):
    other = server.client(name="Otto")
    page = site.open("/t/nowhere", token="lapsed")
    expect(heading(page, "No such table")).to_be_visible()
    expect(page.locator(".notice")).to_contain_text("you are a new guest")
    link(page, "Sign in").click()
    page.get_by_label("Name", exact=True).fill("otto")
    button(page, "Continue").click()
    expect(page.locator(".problem")).to_contain_text("held by somebody who is connected")
    page.get_by_label("Name", exact=True).fill("Vera")
    page.get_by_label("Password").fill("her own")
    button(page, "Continue").click()
    expect(heading(page, "Vera")).to_be_visible()

    other.ok("tell", player="Vera", text=HOSTILE)
    expect(page.get_by_text(f"Otto: {HOSTILE}")).to_be_visible()
    button(page, "Reply").click()
    page.keyboard.insert_text("Hello")
    page.keyboard.press("Enter")
    assert other.until("told")["text"] == "Hello"

    table = other.ok("create", game="pairs", seed="watched")["table"]
    go(page, "/")
    page.locator(f"a[href='/t/{table}']").click()
    status_becomes(page, "Waiting for Otto")
    other.act(other.until("prompt"))
    expect(page.locator(".status-line small")).to_contain_text("Otto takes")

    link(page, "All games").click()
    button(page, "Find an opponent for Gambler").click()
    button(page, "Stop").wait_for()
    sought = other.ok("seek", game="gambler")["table"]
    assert table_of(page) == sought

    other.ok("login", name="Vera", password="her own")
    assert sought in [each["table"] for each in other.ok("tables", mine=True)["tables"]]
    other.close()
