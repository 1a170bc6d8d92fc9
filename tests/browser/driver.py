"""Runs `touchmove app` or serves the static site, and works the pages as a person would. The benchmarks use it too."""

import base64
import io
import os
import shutil
import subprocess
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import chess
from playwright.sync_api import Browser, Locator, Page, Playwright, ProxySettings, expect

ENGINE = os.environ.get("TOUCHMOVE", "target/release/touchmove")
# The folder of the static site, if that is to be tested in the place of the app.
SITE = os.environ.get("SITE")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Longer than the page takes two presses for a double tap.
BETWEEN_PRESSES = 380
# Whatever has text of its own and is less than 4.5 to 1 against what is behind it, as WCAG defines it.
FAINT_TEXT = """() => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((part) => part / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
    .reduce((sum, part, index) => sum + part * [0.2126, 0.7152, 0.0722][index], 0.05);
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour.startsWith("rgba") ? behind(element.parentElement) : colour;
  };
  const hasText = (element) => [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  return [...document.querySelectorAll("body :not(svg *, script, noscript, option)")].filter(hasText).filter((element) => {
    const [one, other] = [light(getComputedStyle(element).color), light(behind(element))];
    return Math.max(one / other, other / one) < 4.5;
  }).map((element) => element.outerHTML);
}"""
CLIPPED = """[...document.querySelectorAll("html, main, .details, .actions button, .choice, .tools > *")]
  .filter((element) => element.scrollWidth > element.clientWidth + 1)
  .concat([...document.querySelectorAll("[type=range]")].filter((slider) => slider.checkVisibility() && slider.offsetWidth < 48))
  .map((element) => element.outerHTML.slice(0, 99))"""

NEXT_SAVED_FILE = """() => { window.saved = new Promise((done) => {
  URL.createObjectURL = (blob) => {
    const reader = Object.assign(new FileReader(), { onload: () => done(reader.result.split(",")[1]) });
    reader.readAsDataURL(blob);
    return "";
  };
  HTMLAnchorElement.prototype.click = () => {};
}); }"""


class Server:
    def __init__(self, data: Path, *inputs: str | Path, port: int = 0) -> None:
        command = [ENGINE, "app", "--no-open", f"--port={port}", f"--data={data}", *inputs]
        self.data, self.process = data, subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        with self.process.stdout as output:
            self.address = output.readline().strip()
        self.port = urlsplit(self.address).port or 0

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


class StaticServer:
    """Python's own, which adds no header. The site is in a folder below its root."""

    def __init__(self, site: Path, port: int = 0) -> None:
        self.server = ThreadingHTTPServer(("127.0.0.1", port), partial(QuietHandler, directory=site.parent))
        self.port = self.server.server_port
        self.address = f"http://127.0.0.1:{self.port}/{site.name}/"
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()

    def kill(self) -> None:
        self.server.shutdown()
        self.server.server_close()


def launch(playwright: Playwright, name: str, proxy_port: int) -> Browser:
    """All that is not for this machine goes to the proxy, so no test can reach a real site."""
    path = os.environ.get(name.upper()) or shutil.which(name)
    if name == "chromium":
        proxy: ProxySettings = {"server": f"http://127.0.0.1:{proxy_port}", "bypass": "127.0.0.1"}
        return playwright.chromium.launch(executable_path=path, args=QUIET, proxy=proxy)
    # Firefox as Mozilla builds it ignores Playwright's own setting for a proxy.
    prefs: dict[str, str | float | bool] = {"network.proxy.type": 1, "network.proxy.failover_direct": False}
    for scheme in ("http", "ssl"):
        prefs |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": proxy_port}
    # It would otherwise allow no stand-in's certificate for a site on its list.
    prefs["network.stricttransportsecurity.preloadlist"] = False
    return playwright.firefox.launch(channel="moz-firefox", executable_path=path, firefox_user_prefs=prefs)


class User:
    def __init__(self, page: Page, label: str, has_touch: bool = False) -> None:
        self.page, self.label, self.has_touch = page, label, has_touch
        self.comment, self.heading = page.locator(".comment"), page.locator(".comment h2")
        self.toast = page.locator(".toast")

    def visit(self, address: str) -> None:
        self.page.goto(address)
        self.wait_for_screen()

    def go(self, place: str) -> None:
        self.page.evaluate(
            "(hash) => new Promise((done) => { addEventListener('hashchange', () => done()); location.hash = hash; })",
            place,
        )
        self.wait_for_screen()

    def reload(self) -> None:
        self.page.wait_for_timeout(BETWEEN_PRESSES)
        self.page.reload()
        self.wait_for_screen()

    def wait_for_screen(self) -> None:
        expect(self.page.locator("main")).to_have_attribute("aria-busy", "false")

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name: str) -> None:
        self.button(name).click()
        self.page.wait_for_timeout(BETWEEN_PRESSES)

    def follow(self, name: str) -> None:
        self.page.get_by_role("link", name=name).first.click()
        self.page.wait_for_timeout(100)
        self.wait_for_screen()

    def choose(self, name: str) -> None:
        self.page.get_by_role("radio", name=name).check()

    def show_sources(self) -> None:
        if self.page.locator(".toggle[aria-expanded=false]").is_visible():
            self.press("Add and manage games")

    def export_all(self) -> bytes:
        self.follow("Games")
        self.show_sources()
        self.page.evaluate(NEXT_SAVED_FILE)
        self.button("Export all").click()
        return base64.b64decode(self.page.evaluate("saved"))

    def stored(self, prefix: str) -> list[str]:
        """The text of the user's files whose names begin so."""
        with zipfile.ZipFile(io.BytesIO(self.export_all())) as backup:
            return [backup.read(name).decode() for name in backup.namelist() if name.startswith(prefix)]

    def type_move(self, text: str) -> None:
        entry = self.page.get_by_label("Type a move")
        entry.fill(text)
        entry.press("Enter")

    def centre(self, name: str) -> tuple[float, float]:
        box = self.page.locator(".board > .diagram").bounding_box()
        assert box
        is_flipped = self.page.locator(".board .coordinates text").first.text_content() == "h"
        square = 63 - chess.parse_square(name) if is_flipped else chess.parse_square(name)
        return box["x"] + box["width"] * (square % 8 + 0.5) / 8, box["y"] + box["width"] * (7.5 - square // 8) / 8

    def tap(self, *squares: str) -> None:
        for square in squares:
            (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(*self.centre(square))

    def drag(self, uci: str, *, is_right_button: bool = False) -> None:
        self.page.mouse.move(*self.centre(uci[:2]))
        self.page.mouse.down(button="right" if is_right_button else "left")
        self.page.mouse.move(*self.centre(uci[2:4]), steps=3)
        self.page.mouse.up(button="right" if is_right_button else "left")

    def piece(self, square: str) -> Locator:
        return self.page.locator(f".board .piece[data-square={square}]")

    def sees_piece(self, square: str, letter: str) -> None:
        expect(self.piece(square)).to_have_attribute("data-piece", letter)

    def arrow(self, kind: str) -> Locator:
        return self.page.locator(f".board .arrow.{kind}")

    def look(self, name: str) -> None:
        """Checks the layout and the contrast in both themes, and keeps pictures if SCREENSHOTS names a folder."""
        if self.page.locator(".stage").count():
            for part in (".board", ".comment", ".controls", ".actions:not(:empty)"):
                for element in self.page.locator(part).all():
                    expect(element).to_be_in_viewport(ratio=0.99)
        assert not (clipped := self.page.evaluate(CLIPPED)), clipped
        # Names and comments in the tests' games have markup.
        expect(self.page.locator("img, b")).to_have_count(0)
        for theme in ("dark", "light"):
            self.page.evaluate("(theme) => document.documentElement.dataset.theme = theme", theme)
            assert not (faint := self.page.evaluate(FAINT_TEXT)), faint
            if folder := os.environ.get("SCREENSHOTS"):
                self.page.screenshot(path=Path(folder, f"{name}-{self.label}-{theme}.png"), caret="initial")
