"""Whatever happens to the connection, the player comes back to the same turn."""

from playwright.sync_api import expect

from tests.browsers import Site, button, status_becomes
from tests.servers import ServerProcess

# Notes each socket that the page opens, and lets a test cut it or leave it hanging.
NOTE_SOCKETS = """
  window.sockets = [];
  window.WebSocket = class extends WebSocket {
    constructor(url) { super(url); sockets.push(this); }
  };
  undefined;
"""
WAKE = "document.dispatchEvent(new Event('visibilitychange'))"
# Each of the first four spins simply passes the turn on.
SPIN = {"seats": ["me", "me"], "seed": "16"}


def spin(page):
    """Waits until the turn has passed to the other seat."""
    status_becomes(page, "Your turn")
    plates = page.locator(".game-box .plate")
    before = plates.all_text_contents()
    button(page, "Spin").click()
    expect(plates).not_to_have_text(before)


def test_the_turn_survives_a_reload_a_drop_a_sleep_and_a_restart(browser, tmp_path):
    def plays_on():
        expect(page.locator(".banner")).to_be_empty()
        spin(page)

    server = ServerProcess(tmp_path, "--no-bots")
    with Site(server) as site, site.visited_by(browser):
        with server:
            page = site.sit_down("gambler", **SPIN)
            plays_on()
            status_becomes(page, "Your turn")
            plates = page.locator(".game-box .plate").all_text_contents()
            page.clock.install()
            page.add_init_script(NOTE_SOCKETS)
            page.reload()
            expect(page.locator(".game-box .plate")).to_have_text(plates)

            page.evaluate("sockets[0].close()")
            page.wait_for_function("() => sockets.length === 2")
            plays_on()

            # A phone that wakes may have a socket that looks open, and carries nothing.
            page.evaluate(f"sockets[1].send = () => {{}}; {WAKE}")
            page.clock.fast_forward(5000)
            page.wait_for_function("() => sockets.length === 3")
            plays_on()

        expect(page.locator(".banner")).to_have_text("The game server is down. Trying again…")
        with ServerProcess(tmp_path, "--no-bots", port=server.port):
            plays_on()
            page.close()


def test_a_second_tab_takes_over_and_the_first_waits_to_be_asked(site):
    first = site.sit_down("gambler", **SPIN)
    status_becomes(first, "Your turn")
    first.evaluate(NOTE_SOCKETS)
    first.clock.install()
    second = first.context.new_page()
    second.goto(first.url)
    spin(second)
    expect(first.locator(".banner")).to_contain_text("another tab")
    first.evaluate("dispatchEvent(new Event('online'))")
    first.clock.fast_forward(60_000)
    assert first.evaluate("sockets.length") == 0

    button(first, "Play here").click()
    expect(second.locator(".banner")).to_contain_text("another tab")
    expect(first.locator(".game-box .plate")).to_have_text(
        second.locator(".game-box .plate").all_text_contents()
    )

    button(first, "Menu").click()
    first.get_by_label("Play forced moves").check()
    button(first, "Close").click()
    first.get_by_role("button", name="Buy 3").click()  # Then there is nothing to do but spin.
    expect(first.locator(".transcript")).to_contain_text("The wheel stops at fortune teller.")
