"""What only the static site has."""

import json
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from driver import ENGINE, SITE
from games import CAREER, NAME

pytestmark = pytest.mark.skipif(not SITE, reason="SITE names no folder")

MATED = "1. f3 e5 2. g4 Qh4# 0-1"


def command(*arguments, text=None):
    return subprocess.check_output([ENGINE, *arguments], input=text, text=True)


@pytest.fixture
def chromium(screen):
    if screen[1] != "chromium":
        pytest.skip("this needs Chromium's own protocol")


@pytest.fixture
def profile(tmp_path):
    command("profile", "-", "--out", tmp_path / "ann.safetensors", text=CAREER)
    return tmp_path / "ann.safetensors"


def test_it_works_offline_after_one_visit(start, user):
    server = start()
    user.page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    server.kill()
    user.page.goto("about:blank")
    user.visit(server.address + "index.html#analyse?moves=e2e4")
    expect(user.comment).to_contain_text("is best")


def test_it_shows_its_loading_and_can_be_installed(chromium, start, user):
    page, held = user.page, []
    server = start()
    session = page.context.new_cdp_session(page)
    faults = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert [fault["errorId"] for fault in faults] in ([], ["in-incognito"])

    fresh = page.context.browser.new_page(viewport=page.viewport_size)
    fresh.context.route("**/touchmove.bin", lambda route: held.append(route))
    fresh.goto(server.address)
    expect(fresh.locator(".loading progress")).to_be_visible()
    type(user)(fresh, user.label).look("loading")
    while not held:
        fresh.wait_for_timeout(50)
    held[0].abort()
    expect(fresh.locator(".loading")).to_contain_text("Check that you are online")
    fresh.close()


def test_a_full_browser_says_so_and_loses_nothing(chromium, start, user):
    server = start()
    page, origin = user.page, server.address.removesuffix(Path(SITE).name + "/")
    session = page.context.new_cdp_session(page)
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    page.locator(".adding input[type=file]").set_input_files(
        {"name": "club.pgn", "mimeType": "text/plain", "buffer": CAREER.encode()}
    )
    expect(page.locator(".banner")).to_contain_text("not keeping your changes")
    assert NAME in user.stored("games/")[0]
    user.go("study?games=2")
    expect(page.locator(".status")).to_contain_text("From the latest 2")
    expect(page.locator(".overview")).to_contain_text("Overall")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    user.follow("Review")
    expect(page.locator(".banner")).to_be_empty()
    user.reload()
    assert NAME in user.stored("games/")[0]


def test_a_double_made_here_says_what_it_lacks_and_a_profile_can_be_loaded(start, user, profile):
    start(CAREER)
    user.go("study?games=1")
    user.press("Make a double")
    expect(user.page.locator(".news")).to_contain_text("no tuned net")
    user.follow("Play it")
    user.page.locator(".opponent input[type=file]").set_input_files(profile)
    expect(user.page.get_by_label("Double", exact=True).locator("option")).to_have_count(2)
    user.choose("Black")
    user.press("Start the game")
    expect(user.page.locator(".moves button")).to_have_count(1)


def test_the_module_answers_as_the_commands_do(start, user):
    start()
    found = user.page.evaluate(
        """async (pgn) => {
          const engine = await (await import(new URL("engine/touchmove.js", location.href))).load();
          const reason = (call) => call.then(() => "", (error) => `${error.name} ${error.message}`);
          const model = await (await fetch("LICENSE")).blob();
          return JSON.stringify({
            stopped: await reason(engine.hint({}, { depth: 99, signal: AbortSignal.timeout(300) })),
            refusals: await Promise.all([engine.predict("8/8 w"), engine.loadModel(model)].map(reason)),
            forecasts: await engine.predict([{ moves: ["e4"], elo: 900 }, { moves: ["e5"] }], { elo: 2000 }),
            hint: await engine.hint({ moves: ["e4", "e5", "Nf3"] }, { depth: 10 }),
            review: (await engine.review(pgn)).reviews[0],
            rated: (await engine.rate(pgn)).games[0],
            bench: await engine.bench(),
          });
        }""",
        MATED,
    )
    found = json.loads(found)
    assert found["stopped"].startswith("TimeoutError")
    assert "bad FEN" in found["refusals"][0] and "not a Touchmove model" in found["refusals"][1]
    good, bad = found["forecasts"]
    expected = json.loads(command("predict", "--positions", "-", text='{"moves": ["e4"], "elo": 900}'))
    moves = {move["uci"]: move["probability"] for move in expected["moves"]}
    assert {move["uci"]: move["probability"] for move in good["moves"]} == pytest.approx(moves, abs=1e-5)
    assert "illegal move" in bad["error"]
    hint = json.loads(command("hint", "e4", "e5", "Nf3", "--depth=10", "--json"))
    assert all(found["hint"][field] == hint[field] for field in ("move", "score", "pv", "nodes", "reasons"))
    assert found["review"]["pgn"] == command("review", "-", text=MATED)
    assert found["rated"] == json.loads(command("rate", "-", "--json", text=MATED))
    assert good["outcome"] == pytest.approx(expected["outcome"], abs=1e-5)
    assert found["bench"]["nodes"] == int(command("bench").splitlines()[-1].split()[0])
