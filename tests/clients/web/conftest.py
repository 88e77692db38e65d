"""One real Chromium for all of a worker's tests, and a gateway in front of the shared server."""

import asyncio
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browsers import AXE, HOST, Site
from tests.servers import PATIENCE

# The headless shell is the same engine, and opens a page for less than half the CPU time.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
    # These only save CPU time.
    "--in-process-gpu",
    "--js-flags=--no-opt",
]


def require(found, what):
    if not found:
        stop = pytest.fail if os.environ.get("PARLOUR_REQUIRE_BROWSER") else pytest.skip
        stop(f"The browser's tests need {what}.")


@pytest.fixture(scope="session")
def chromium():
    """Playwright leaves its asyncio loop marked as running, which other tests must not see."""
    path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    with sync_playwright() as playwright:
        path = path or playwright.chromium.executable_path
        require(Path(path).exists(), "Chromium: put it on PATH, or `playwright install chromium`")
        expect.set_options(timeout=PATIENCE * 1000 / 3)
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield browser, loop
        asyncio._set_running_loop(loop)
        browser.close()


@pytest.fixture
def browser(chromium):
    browser, loop = chromium
    asyncio._set_running_loop(loop)
    yield browser
    asyncio._set_running_loop(None)


@pytest.fixture(scope="session")
def shared_site(chromium, server):
    with Site(server) as site:
        yield site


@pytest.fixture
def site(shared_site, browser):
    """Opens pages. The test fails if any of them throws, or breaks the security policy."""
    with shared_site.visited_by(browser):
        yield shared_site


@pytest.fixture
def axe():
    """Gives what axe-core finds wrong with a page, as it is now."""
    require(AXE.exists(), "axe-core: run `npm install` in clients/")

    def violations(page, *only):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        options = {"resultTypes": ["violations"]} | ({"runOnly": list(only)} if only else {})
        found = page.evaluate("async (o) => (await axe.run(o)).violations", options)
        return [(v["id"], n["html"], n["failureSummary"]) for v in found for n in v["nodes"]]

    return violations
