"""The Study screen and its drills, in the app and as an exported page."""

import io
import json
import subprocess
from pathlib import Path

import chess.pgn
from playwright.sync_api import expect

from driver import ENGINE
from games import CAREER, NAME

DAY = 24 * 3600 * 1000


def sees_tally(user, due, new, solved):
    expect(user.page.locator(".tally")).to_have_text(f"{due}due{new}new{solved}solved")


def open_drill(user, side):
    user.go("drill")
    for chip in user.page.locator(".chips button").all():
        chip.click()
        if side in user.heading.inner_text():
            return
    raise AssertionError(f"no drill for {side}")


def solve_the_fork(user):
    user.tap("d5", "c7")
    expect(user.comment).to_contain_text("Go on")
    user.type_move("Nc7xa8")
    expect(user.heading).to_have_text("Solved")


def study_career(start, user):
    start(CAREER)
    user.follow("Study")
    expect(user.page.locator(".status")).to_contain_text("From the latest 31 of 31 games")


def test_a_study_leads_to_its_games_and_makes_a_double(start, user):
    study_career(start, user)
    page = user.page
    expect(page.locator(".lesson").first).to_contain_text("in the opening")
    expect(page.locator(".differences")).to_contain_text("Worse. You go wrong more often by leaving material hanging")
    expect(page.locator(".first-mistake").first).to_contain_text("Qxe5+")
    expect(page.locator(".trend .value")).to_have_count(2)
    expect(page.locator(".overview")).to_contain_text("You ran short of time")
    user.look("study")
    page.locator(".example", has_text="Qxe5+").first.click()
    expect(user.heading).to_have_text("3. Qxe5+??")
    user.follow("Study")
    page.locator(".opening", has_text="Bishop's Opening").click()
    expect(page.locator(".rows li")).to_have_count(1)

    user.follow("Study")
    user.press("Make a double")
    user.follow("Play it")
    user.choose("Black")
    user.press("Start the game")
    expect(page.locator(".strip.top")).to_contain_text(NAME)
    expect(page.locator(".moves button")).to_have_count(1)


def test_drills_hint_refute_and_come_back(start, user):
    study_career(start, user)
    sees_tally(user, 0, 2, 0)
    open_drill(user, "Black")
    user.press("Hint")
    expect(user.comment).to_contain_text("Move the queen on d8")
    user.look("drill")
    user.drag("d8g5")
    expect(user.heading).to_have_text("Not 2... Qg5")
    user.press("Try again")
    user.tap("d8", "h4")
    expect(user.heading).to_have_text("Solved, after a miss")

    # A double tap does nothing more, and neither the button nor the focus moves.
    go_on = user.button("Next drill")
    place = go_on.bounding_box()
    go_on.dblclick()
    expect(user.heading).to_have_text("White to move")
    expect(go_on).to_be_focused()
    assert go_on.bounding_box() == place
    solve_the_fork(user)
    expect(user.comment.locator(".line")).to_contain_text("30. Nc7+")
    expect(user.page.locator(".about")).to_contain_text("It comes back tomorrow")
    user.look("solved")
    user.follow("your game as White")
    expect(user.heading).to_have_text("30. h3??")

    [progress] = map(json.loads, user.stored("drills.json"))
    assert sorted(card["streak"] for card in progress["cards"].values()) == [0, 1]
    user.page.evaluate("(day) => { const now = Date.now; Date.now = () => now() + day; }", DAY)
    # The fork is in the oldest game, and comes back although the study no longer reaches it.
    user.go("study?games=25")
    sees_tally(user, 2, 0, 0)
    open_drill(user, "White")
    solve_the_fork(user)
    expect(user.page.locator(".about")).to_contain_text("It comes back in 3 days")


def test_a_drill_accepts_whatever_the_judge_finds_as_good(start, user):
    study_career(start, user)
    open_drill(user, "White")
    # No second move is as good in a drill this clear, so the judge is asked about the first in its place.
    user.page.evaluate("""() => { const own = JSON.stringify;
      JSON.stringify = (value) => own(value)?.replace('["h2h4"]', '["d5c7"]'); }""")
    user.tap("h2", "h4")
    expect(user.heading).to_have_text("Solved")
    expect(user.comment).to_contain_text("h4 is as good")


def test_an_exported_report_keeps_the_progress_of_a_released_one(user, tmp_path):
    html, drills = tmp_path / "report.html", tmp_path / "drills.pgn"
    command = [ENGINE, "report", "-", f"--html={html}", f"--drills={drills}", f"--cache={tmp_path}"]
    subprocess.check_output(command, input=CAREER, text=True)
    stream = io.StringIO(drills.read_text())
    chapters = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert not any(chapter.errors for chapter in chapters)
    assert sorted(chapter.variations[0].san() for chapter in chapters) == ["Nc7+", "Qh4#"]

    user.visit(html.as_uri())
    expect(user.page.locator(".title")).to_contain_text(NAME)
    released = json.loads(Path("tests/fixtures/drill-progress-v0.json").read_text())
    user.page.evaluate("(items) => Object.assign(localStorage, items) && null", released)
    user.reload()
    sees_tally(user, 1, 0, 1)
    user.look("exported-study")
    user.page.locator(".example", has_text="Qxe5+").first.click()
    expect(user.heading).to_have_text("3. Qxe5+??")
    user.press("Show answer")
    expect(user.arrow("better")).to_have_count(1)
    expect(user.page.locator(".summary")).to_contain_text("Not reviewed")
    user.look("exported-example")

    user.follow("Study")
    user.follow("Start the drills")
    expect(user.heading).to_have_text("White to move")
    solve_the_fork(user)
    user.follow("Back to the study")
    user.reload()
    sees_tally(user, 0, 0, 2)
    open_drill(user, "Black")
    user.tap("d8", "f6")
    expect(user.comment).to_contain_text("not searched for this page")
    user.follow("Back to the study")
    sees_tally(user, 0, 0, 2)
