"""Looking back at a finished game, from the server or from a file."""

import json

from playwright.sync_api import expect

from tests.browsers import DESKTOP, button, go, play_to_the_end, status_becomes, table_of


def test_a_game_is_replayed_reviewed_retried_saved_and_opened_again(site, server):
    client = server.client()
    token = client.ok("login")["token"]
    table = play_to_the_end(client, "cribbage", options={"hands": 1}, seed="e")
    record = client.ok("record", table=table)
    decisions = client.ok("review", table=table)["review"]["decisions"]
    mistakes = [each for each in decisions if each["mistake"] and each["seat"] == 0]
    worst = max(mistakes, key=lambda each: each["cost"])
    moves = len(record["record"]["log"])
    client.close()

    page = site.open("/history", token, viewport=DESKTOP)
    page.get_by_role("link", name="Replay Cribbage").click()
    status_becomes(page, f"Move 0 of {moves}")
    faces = page.locator(".game-box .card:not(.back)")
    expect(faces.nth(11)).to_be_visible()
    page.get_by_label("Open hands").uncheck()
    expect(faces.nth(11)).to_be_hidden()
    page.get_by_role("slider").fill("5")
    button(page, "Next move").click()
    page.keyboard.press("ArrowRight")
    status_becomes(page, f"Move 7 of {moves}")
    page.wait_for_url("**?move=7&seat=0")

    button(page, "Review this game").click()
    expect(page.locator(".slider-marks i")).to_have_count(len(mistakes))
    page.locator(".move-list button").first.click()
    status_becomes(page, f"Move {worst['index']} of {moves}")
    with page.expect_download() as saving:
        button(page, "Save the record").click()
    assert json.loads(saving.value.path().read_text()) == record["record"]
    button(page, "Retry from here").click()
    assert table_of(page) != table
    status_becomes(page, "Your turn")

    def choose(data):
        file = {"name": "game.json", "mimeType": "application/json", "buffer": data}
        page.get_by_label("Record file").set_input_files(file)

    go(page, "/replay")
    text = json.dumps(record, indent=1)
    for data, fault in [
        (text[:-9], "game.json is not a record: it cannot be read as JSON"),
        ("null", "it has no log of moves"),
        (text.replace('"seed": "e"', '"seed": "forged"'), "cannot be replayed"),
        (text.replace('"salts"', f'"{"x" * 70_000}": 0, "salts"'), "over this server's limit"),
    ]:
        choose(data.encode())
        expect(page.locator(".problem")).to_contain_text(fault)
    for encoding in "utf-8-sig", "utf-16":
        choose(text.replace("\n", "\r\n").encode(encoding))
        status_becomes(page, f"Move 0 of {moves}")
        page.go_back()
