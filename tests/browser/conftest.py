"""Every test runs in each of these browsers, against a server of its own: the app's, or a plain one with the static site."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

import sites as stand_ins
from driver import SITE, Server, StaticServer, User, launch

SCREENS = [("chromium", 1280, 800), ("chromium", 390, 664), ("chromium", 667, 375), ("firefox", 1280, 800)]
# Lichess turns away the name of a headless browser.
AGENT = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0 Safari/537.36"
# Firefox reports these as errors of the page: a request that fails, and the style that Playwright adds for a picture.
NOT_THE_PAGES = ("Cross-Origin Request Blocked", "blocked an inline style")

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def running_sites():
    with stand_ins.serve() as running:
        yield running


@pytest.fixture
def sites(running_sites):
    running_sites.__init__(port=running_sites.port)
    return running_sites


@pytest.fixture(scope="session", params=SCREENS, ids=lambda screen: f"{screen[0]}-{screen[1]}")
def screen(request, running_sites):
    with sync_playwright() as playwright:
        browser = launch(playwright, request.param[0], running_sites.port)
        yield browser, *request.param
        browser.close()


@pytest.fixture
def new_tab(screen):
    """Each tab shares the browser's storage with the others. None may have an error, or ask any other host."""
    browser, name, width, height = screen
    options = {"user_agent": AGENT, "has_touch": width < 1000} if name == "chromium" else {}
    context = browser.new_context(viewport={"width": width, "height": height}, ignore_https_errors=True, **options)
    errors, hosts = [], set()

    def open_tab():
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(f"{error.name} {error.message} {error.stack}"))
        page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        return User(page, f"{name}-{width}", options.get("has_touch", False))

    yield open_tab
    context.close()
    assert not [error for error in errors if not any(text in error for text in NOT_THE_PAGES)]
    assert hosts <= {None, "127.0.0.1", *stand_ins.HOSTS}


@pytest.fixture
def user(new_tab):
    return new_tab()


@pytest.fixture
def start(tmp_path, user):
    """Starts the app on the test's own folder, with these games, and opens it."""
    servers = []

    def start(pgn=None, port=0, tab=user):
        inputs = []
        if pgn:
            inputs.append(tmp_path / "club.pgn")
            inputs[0].write_text(pgn)
        if SITE:
            # A browser keeps its data by port.
            servers.append(StaticServer(Path(SITE).absolute(), servers[-1].port if servers else 0))
        else:
            servers.append(Server(tmp_path / "data", *inputs, port=port))
        tab.visit(servers[-1].address)
        if SITE and inputs:
            tab.page.locator(".adding input[type=file]").set_input_files(inputs)
            expect(tab.page.locator(".report")).to_contain_text("added")
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
