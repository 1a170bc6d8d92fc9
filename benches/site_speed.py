"""Measures the static site in Chromium, served by a plain server on this machine.

Usage: PYTHONPATH=tests/browser TOUCHMOVE=ENGINE site_speed.py FOLDER GAMES.pgn
"""

import gzip
import statistics
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, expect, sync_playwright

import sites
from app import WATCH, report
from driver import ENGINE, StaticServer, User, launch

RUNS = 5
BENCH = """async () => {
  const engine = await (await import(new URL("engine/touchmove.js", location.href))).load();
  return engine.bench();
}"""
# The browser reports each task that holds the page's thread for over 50 ms.
LONG_TASKS = """window.longTasks = [];
new PerformanceObserver((list) => longTasks.push(...list.getEntries().map(({ duration }) => duration)))
  .observe({ type: "longtask", buffered: true });"""


def time_first(browser: Browser, address: str, selector: str) -> float:
    """With nothing cached."""
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(f"({WATCH})('{selector}')")
        page.goto(address + "#analyse")
        return float(page.evaluate("shown"))


def compare_speed(browser: Browser, address: str) -> None:
    speeds: dict[str, list[float]] = {"binary": [], "site": [], "first": []}
    for _ in range(RUNS):
        nodes, _, speed, _ = subprocess.check_output([ENGINE, "bench"], text=True).splitlines()[-1].split()
        speeds["binary"].append(float(speed))
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(address + "manifest.json")
            found = page.evaluate(BENCH)
        speeds["site"].append(1000 * found["nodes"] / found["millis"])
        speeds["first"].append(1000 * found["nodes"] / found["firstMillis"])
    binary, site, first = map(statistics.median, speeds.values())
    print(f"bench, the first time: {first:.0f} nodes a second: {first / binary:.2f}")
    print(
        f"bench: {found['nodes']} nodes against {nodes}, at {site:.0f} a second against {binary:.0f}: {site / binary:.2f}"
    )


def long_tasks(browser: Browser, address: str, games: str) -> list[float]:
    """While it loads, takes in games, searches, reviews and studies."""
    page = browser.new_page()
    page.add_init_script(LONG_TASKS)
    user = User(page, "bench")
    user.visit(address)
    page.locator(".adding input[type=file]").set_input_files(games)
    expect(page.locator(".report")).to_contain_text("added", timeout=300_000)
    for place in ("analyse?moves=e2e4", "review", "study"):
        user.go(place)
        page.wait_for_timeout(10_000)
    return list(page.evaluate("longTasks"))


def main(folder: Path, games: str) -> None:
    files = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    packed = sum(min(len(file), len(gzip.compress(file))) for file in files)
    print(f"{sum(map(len, files)) / 1e6:.2f} MB as it stands, and {packed / 1e6:.2f} MB with every file compressed")
    server = StaticServer(folder)
    with sites.serve() as stand_ins, sync_playwright() as playwright:
        browser = launch(playwright, "chromium", stand_ins.port)
        for name, selector in [("forecast", ".people[aria-busy=false]"), ("engine's move", ".board .arrow.engine")]:
            report(f"The first {name}", [time_first(browser, server.address, selector) for _ in range(RUNS)])
        compare_speed(browser, server.address)
        print("Tasks of over 50 ms on the page's thread:", long_tasks(browser, server.address, games))


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), sys.argv[2])
