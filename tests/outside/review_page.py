"""Reads a review with python-chess, and uses its page in headless Chromium.

Usage: review_page.py ENGINE CHROMIUM [SCREENSHOT_FOLDER]
"""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

import chess.pgn
from playwright.sync_api import Page, expect, sync_playwright

NAME = "</script><img src=x onerror=alert(1)>"
GAMES = f"""[White "{NAME}"]

1. e4 {{ <b>bold</b> }} e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[White "Second"]
[FEN "4k3/8/8/8/8/8/8/R3K3 b Q - 0 30"]

30... Ke7 31. O-O-O *
"""
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def check_pgn(text: str) -> None:
    game = chess.pgn.read_game(io.StringIO(text))
    assert game and not game.errors and game.headers["White"] == NAME
    nodes = list(game.mainline())
    assert len(nodes) == 7 and all(node.eval() for node in nodes[:6])
    assert chess.pgn.NAG_BLUNDER in nodes[5].nags and len(nodes[4].variations) == 2


def check_page(page: Page) -> None:
    expect(page.locator("h1")).to_contain_text(NAME)
    expect(page.locator("#board use")).to_have_count(32)
    expect(page.locator("#board .heat").first).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#comment")).to_contain_text("<b>bold</b>")
    expect(page.locator("img, b")).to_have_count(0)
    page.click("#next")
    expect(page.locator("#move")).to_have_text("1... e5")
    page.locator("#graph").click(position={"x": 2, "y": 20})
    expect(page.locator("#move")).to_have_text("Start")
    page.select_option("#games", index=1)
    page.keyboard.press("End")
    expect(page.locator("#move")).to_have_text("31. O-O-O")
    page.select_option("#games", index=0)
    page.get_by_role("button", name="Nf6??").click()
    expect(page.locator("#remark")).to_contain_text("allows Qxf7#")
    expect(page.locator("#graph .blunder")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def main(engine: str, chromium: str, screenshots: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        html, oddities = Path(folder, "review.html"), list[str]()
        check_pgn(subprocess.check_output([engine, "review", "-", "--depth=8", "--html", html], input=GAMES, text=True))
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        for width, height in ((1280, 800), (375, 740)):
            page = browser.new_page(viewport={"width": width, "height": height})
            page.on("pageerror", lambda error: oddities.append(str(error)))
            page.on("request", lambda request: oddities.extend({request.url} - {html.as_uri()}))
            page.goto(html.as_uri())
            check_page(page)
            if screenshots:
                page.screenshot(path=Path(screenshots, f"review-{width}.png"))
        assert not oddities, oddities
    print("the review reads back, and its page works")


if __name__ == "__main__":
    main(*sys.argv[1:])
