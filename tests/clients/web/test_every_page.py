"""What holds for every page: axe finds no fault in either theme, it fits a phone, it is light."""

import gzip

from playwright.sync_api import expect

from parlour_clients.gateway.static_files import WEB_FOLDER
from tests.browsers import DESKTOP, PHONE, button, go, play_to_the_end, status_becomes

WIDEST_NAME = "W" * 20


def test_every_page_passes_axe_in_both_themes_and_fits_a_phone(site, server, axe):
    client = server.client()
    token = client.ok("login", name=WIDEST_NAME, password="secret")["token"]
    finished = play_to_the_end(client, "cribbage", options={"hands": 1}, seed="e")
    client.ok("resign", table=client.ok("create", game="cribbage", rated=True)["table"])
    waiting = client.ok("create", game="cribbage", seats=["me", "open"])["table"]
    playing = client.ok("create", game="cribbage", clock=3600)["table"]
    client.close()
    page = site.open("/", token)
    schemes = ["light", "dark"]

    def check(shown):
        """All of axe's rules in one theme, and those about colour in the other."""
        expect(page.locator(shown).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
        assert axe(page) == [], page.url
        schemes.reverse()
        page.emulate_media(color_scheme=schemes[0])
        expect(page.locator("html")).to_have_attribute("data-theme", schemes[0])
        assert axe(page, "color-contrast", "link-in-text-block") == [], page.url

    check(".game-card")
    for path, shown in {
        "/new/gambler": "form",
        "/people": ".rows",
        "/leaders/cribbage": ".figures",
        "/leaders/gambler?bots": ".panel",
        f"/players/{WIDEST_NAME}": ".rating",
        "/history": ".rows",
        "/me": "form",
        "/replay": "form",
        "/nowhere": ".dead-end",
        f"/t/{waiting}": ".waiting-room",
        f"/t/{finished}": ".result-card",
    }.items():
        go(page, path)
        check(shown)

    go(page, f"/replay/{finished}?review")
    page.locator(".move-list button").first.click()
    check(".decision")

    go(page, f"/t/{playing}")
    status_becomes(page, "Your turn")
    page.set_viewport_size(DESKTOP)
    button(page, "Hint").click()
    page.locator(".hint-card summary").click()
    check(".move-list")
    page.set_viewport_size(PHONE)
    button(page, "Menu").click()
    check("dialog")


def test_the_whole_client_with_every_game_is_under_200_kb_compressed():
    files = [path.read_bytes() for path in WEB_FOLDER.rglob("*.*")]
    assert 0 < sum(len(gzip.compress(file)) for file in files) < 200_000
