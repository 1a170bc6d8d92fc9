"""Reads a review and a report's drills with python-chess, and uses both pages in headless Chromium.

Usage: pages.py ENGINE CHROMIUM [SCREENSHOT_FOLDER]
"""

import io
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import chess.pgn
from playwright.sync_api import Page, expect, sync_playwright

NAME = "</script><img src=x onerror=alert(1)>"
GAMES = f"""[White "{NAME}"]

1. e4 {{ <b>bold</b> }} e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[White "Second"]
[FEN "4k3/8/8/8/8/8/8/R3K3 b Q - 0 30"]

30... Ke7 31. O-O-O *
"""
# The player misses a fork as White, and twice a mate as Black.
CAREER = f"""[White "{NAME}"]
[FEN "r3k3/6pp/8/3N4/8/8/6PP/4K3 w - - 0 30"]

30. h3 Kd7 0-1

[Black "{NAME}"]

1. f3 e5 2. g4 Nc6 1-0

[Black "{NAME}"]

1. f3 e5 2. g4 Nc6 3. h4 1-0
"""
SCREENS: list[tuple[int, int, Literal["light", "dark"]]] = [
    (1280, 800, "light"),
    (390, 664, "dark"),
    (667, 375, "light"),
]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# The lowest contrast between any text and what is behind it, as WCAG defines it.
LEAST_CONTRAST = """() => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((part) => part / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
    .reduce((sum, part, index) => sum + part * [0.2126, 0.7152, 0.0722][index], 0.05);
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour.endsWith(", 0)") ? behind(element.parentElement) : colour;
  };
  return Math.min(...[...document.querySelectorAll("h1, h2, p, button, span, td, th, input, select")].map((element) => {
    const [one, other] = [light(getComputedStyle(element).color), light(behind(element))];
    return Math.max(one / other, other / one);
  }));
}"""


def check_review_pgn(text: str) -> None:
    game = chess.pgn.read_game(io.StringIO(text))
    assert game and not game.errors and game.headers["White"] == NAME
    nodes = list(game.mainline())
    assert len(nodes) == 7 and all(node.eval() for node in nodes[:6])
    assert chess.pgn.NAG_BLUNDER in nodes[5].nags and len(nodes[4].variations) == 2


def check_drills_pgn(text: str) -> None:
    stream = io.StringIO(text)
    games = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert not any(game.errors for game in games)
    assert sorted(game.variations[0].san() for game in games) == ["Nc7+", "Qh4#"]


def check_layout(page: Page) -> None:
    for part in ("#frame", "#heading", "#remark", "nav", "#actions"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate("[...document.querySelectorAll('button')].every((it) => it.scrollWidth <= it.clientWidth)")
    assert page.evaluate(LEAST_CONTRAST) >= 4.5
    expect(page.locator("img, b")).to_have_count(0)


def move(page: Page, uci: str, *, flipped: bool = False, drag: bool = False) -> None:
    box = page.locator("#frame").bounding_box()
    assert box
    for name in (uci[:2], uci[2:4]):
        square = 63 - chess.parse_square(name) if flipped else chess.parse_square(name)
        page.mouse.move(
            box["x"] + box["width"] * (square % 8 + 0.5) / 8, box["y"] + box["width"] * (7.5 - square // 8) / 8
        )
        if not drag or name == uci[:2]:
            page.mouse.down()
        if not drag or name != uci[:2]:
            page.mouse.up()


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def expect_piece(page: Page, square: str, role: str) -> None:
    expect(page.locator(f"#board use[data-square={square}]")).to_have_attribute("href", f"#{role}")


def check_review(page: Page) -> None:
    heading = page.locator("#heading")
    expect(page.locator("h1")).to_contain_text(NAME)
    expect(page.locator("#board use")).to_have_count(32)
    expect(page.locator("#summary")).to_contain_text("% accuracy")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#comment")).to_contain_text("<b>bold</b>")
    page.locator("#graph").click(position={"x": 2, "y": 20})
    expect(heading).to_have_text("Start")
    page.select_option("#games", index=1)
    page.keyboard.press("End")
    page.reload()
    expect(heading).to_have_text("31. O-O-O")
    page.select_option("#games", index=0)

    press(page, "Next mistake")
    expect(heading).to_have_text("3... Nf6??")
    expect(page.locator("#remark")).to_contain_text("allows Qxf7#")
    expect(page.locator("#board .arrow")).to_have_attribute("data-move", "h5f7")
    press(page, "Refutation")
    expect(heading).to_have_text("Refutation: 4. Qxf7#")
    expect_piece(page, "f7", "queen")
    page.keyboard.press("Escape")
    press(page, "Better line")
    expect_piece(page, "g8", "knight")
    press(page, "Next move")
    expect(heading).to_contain_text("Better: 4. ")
    press(page, "Back to the game")

    press(page, "Retry")
    expect(page.locator("#board .arrow")).to_have_count(0)
    check_layout(page)
    move(page, "g8f6")
    expect(page.locator("#outlook")).to_contain_text("what was played")
    move(page, "g7g6", drag=True)
    expect(heading).to_have_text("Right: 3... g6")
    # The same with keys alone.
    page.keyboard.press("m")
    page.get_by_role("button", name="Retry").focus()
    for key in ("Enter", "Tab", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("g6\n")
    expect(heading).to_have_text("Right: 3... g6")
    page.keyboard.press("Escape")


def check_report(page: Page) -> None:
    heading = page.locator("#heading")
    expect(page.locator("h1")).to_contain_text(NAME)
    expect(page.locator("#plan")).to_contain_text("too few games")
    for _ in range(2):
        check_layout(page)
        if "Black to move" in page.locator("#remark").inner_text():
            move(page, "d8f6", flipped=True)
            expect(page.locator("#outlook")).to_contain_text("Qf6 is not it")
            move(page, "d8h4", flipped=True, drag=True)
        else:
            move(page, "d5c7")
            page.fill("#typed", "nxa8")
            page.keyboard.press("Enter")
        expect(heading).to_contain_text("Solved: ")
        page.keyboard.press("n")
    page.reload()
    expect(page.locator("#progress")).to_contain_text("1 of 2")
    page.locator(".example").click()
    expect(heading).to_contain_text("2... Nc6")
    press(page, "Better line")
    expect_piece(page, "h4", "queen")


def main(engine: str, chromium: str, screenshots: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        review, report, drills = (Path(folder, name) for name in ("review.html", "report.html", "drills.pgn"))
        reviewed = subprocess.check_output(
            [engine, "review", "-", "--depth=8", "--html", review], input=GAMES, text=True
        )
        check_review_pgn(reviewed)
        outputs = [f"--html={report}", f"--drills={drills}", f"--cache={folder}"]
        subprocess.check_output([engine, "report", "-", "--elo=1200", *outputs], input=CAREER, text=True)
        check_drills_pgn(drills.read_text())

        checks: dict[Path, Callable[[Page], None]] = {review: check_review, report: check_report}
        own, oddities = {html.as_uri() for html in checks}, list[str]()
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        for width, height, scheme in SCREENS:
            for html, check in checks.items():
                page = browser.new_page(viewport={"width": width, "height": height}, color_scheme=scheme)
                page.on("pageerror", lambda error: oddities.append(str(error)))
                page.on("request", lambda request: oddities.extend({request.url.partition("#")[0]} - own))
                page.goto(html.as_uri())
                check(page)
                check_layout(page)
                if screenshots:
                    page.screenshot(path=Path(screenshots, f"{html.stem}-{width}.png"))
        assert not oddities, oddities
    print("the review and the drills read back, and both pages work")


if __name__ == "__main__":
    main(*sys.argv[1:])
