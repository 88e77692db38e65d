"""A real `parlour web` process, and the pages that a browser opens on it."""

import os
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.servers import PATIENCE, pipe, start_parlour

AXE = Path(__file__).parent.parent / "clients/node_modules/axe-core/axe.min.js"
# Chromium maps this name to loopback. Its pages are no secure context, as on a home network.
HOST = "parlour.test"
PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}


class Site:
    def __init__(self, server, *flags):
        self.server = server
        self._output, stdout = pipe()
        command = ["web", "--server", server.address, "--port", "0", "--public-name", HOST, *flags]
        with Path(os.devnull).open() as stdin, stdout:
            self.process = start_parlour(command, stdin, stdout, sys.__stderr__)
        self.url = self._output.readline().split()[2]
        self.origin = self.url.replace("127.0.0.1", HOST)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE)
        self._output.close()

    @contextmanager
    def visited_by(self, browser):
        self._browser, self.errors = browser, []
        yield
        for context in browser.contexts:
            context.close()
        assert self.errors == []

    def open(self, path="/", token=None, **options):
        """A page in a new profile: a phone with no animations, unless `options` say otherwise."""
        options = {"viewport": PHONE, "reduced_motion": "reduce", **options}
        if token:
            stored = [{"name": "parlour.token", "value": token}]
            options["storage_state"] = {
                "origins": [{"origin": self.origin, "localStorage": stored}]
            }
        context = self._browser.new_context(base_url=self.origin, **options)
        context.on("weberror", lambda error: self.errors.append(error.error.stack))
        context.on("console", self._note_error)
        page = context.new_page()
        page.goto(path)
        return page

    def sit_down(self, game, page=None, **fields):
        """A new guest's page, at the table that `create` makes of `fields`. `page` is as above."""
        client = self.server.client()
        token = client.ok("login")["token"]
        table = client.ok("create", game=game, **fields)["table"]
        client.close()
        return self.open(f"/t/{table}", token, **(page or {}))

    def _note_error(self, message):
        if message.type == "error" and "WebSocket connection" not in message.text:
            self.errors.append(message.text)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def heading(page, name):
    return page.get_by_role("heading", name=name, exact=True)


def status_becomes(page, text):
    expect(page.locator("#status")).to_have_text(text)


def table_of(page):
    page.wait_for_url("**/t/*")
    return page.url.rpartition("/")[2]


def go(page, path):
    """As a link in the app would. It costs far less than loading the app again."""
    page.evaluate(
        "path => { history.pushState(null, '', path); dispatchEvent(new Event('popstate')) }", path
    )
    expect(page.locator("main")).not_to_have_attribute("inert", "")


def play_to_the_end(client, game, **fields):
    """Makes the first legal move each time, and gives the table."""
    table = client.ok("create", game=game, **fields)["table"]
    while (push := client.until("prompt", "result"))["type"] == "prompt":
        client.act(push)
    return table
