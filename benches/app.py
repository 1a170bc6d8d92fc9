"""Times the app in Chromium, from what a user does to the frame that shows the result.

Usage: PYTHONPATH=tests/browser TOUCHMOVE=ENGINE app.py INPUT...

The inputs should hold at least 20,000 games.
"""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import chess
from playwright.sync_api import Page, sync_playwright

import sites
from driver import Server, User, launch

STARTS = 5
REVIEWS = 20
MOVES = 100
MOVES_A_GAME = 50
# The time from the next lifting of a button, or else from the page's start, until the selector has ceased to fit and
# fits again.
WATCH = """(selector) => {
  let [began, wasGone] = [0, false];
  addEventListener("pointerup", ({ timeStamp }) => (began = timeStamp), true);
  window.shown = new Promise((done) => {
    const look = () => {
      wasGone ||= !document.querySelector(selector);
      if (wasGone && document.querySelector(selector)) requestAnimationFrame(() => done(performance.now() - began));
    };
    new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
  });
}"""


def time_list(page: Page, server: Server) -> float:
    page.add_init_script(f"({WATCH})('.list .rows a')")
    page.goto(server.address)
    return float(page.evaluate("shown"))


def time_graph(user: User, server: Server, row: int) -> float:
    user.page.goto("about:blank")
    user.visit(server.address)
    user.page.evaluate(WATCH, ".graph polygon")
    user.page.locator(".list .rows a").nth(row).click()
    return float(user.page.evaluate("shown"))


def time_forecasts(user: User, server: Server) -> list[float]:
    """Plays the forecast's own moves, each while the engine is still searching the position before it."""
    times: list[float] = []
    board, chance = chess.Board(), random.Random(1)
    while len(times) < MOVES:
        if not board.move_stack:
            user.page.goto("about:blank")
            user.visit(server.address + "#analyse")
        time.sleep(chance.uniform(0.3, 1.5))
        move = board.push_san(chance.choice(user.page.locator(".likely .san").all_inner_texts()[:2]).rstrip("?!"))
        user.page.evaluate(WATCH, ".people[aria-busy=false]")
        user.drag(move.uci())
        if move.promotion:
            user.button(chess.piece_name(move.promotion).capitalize()).click()
        times.append(float(user.page.evaluate("shown")))
        if board.is_game_over(claim_draw=True) or board.ply() == MOVES_A_GAME:
            board.reset()
    return times


def report(name: str, times: list[float]) -> None:
    print(f"{name}: median {statistics.median(times):.0f} ms, worst of {len(times)} {max(times):.0f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sites.serve() as stand_ins, sync_playwright() as playwright:
        browser = launch(playwright, "chromium", stand_ins.port)
        server, lists = Server(Path(folder), *sys.argv[1:]), []
        try:
            for _ in range(STARTS):
                server.kill()
                page = browser.new_page(viewport={"width": 1280, "height": 800})
                server = Server(Path(folder))
                lists.append(time_list(page, server))
                games = page.locator(".score-line strong").inner_text()
                page.close()
            report(f"The list of {games}, after a start", lists)
            user = User(browser.new_page(viewport={"width": 1280, "height": 800}), "bench")
            report("A review's first graph", [time_graph(user, server, row) for row in range(REVIEWS)])
            report("The forecast, after a move", time_forecasts(user, server))
        finally:
            server.kill()


if __name__ == "__main__":
    main()
