"""The Prepare screen, its repertoires, and a plan as an exported page."""

import subprocess
from datetime import UTC, datetime

from playwright.sync_api import expect

from driver import ENGINE
from games import NAME, game
from sites import games_from

# They always defend the pawn with f6.
DAMIANO = "".join(game("Black", "1. e4 e5 2. Nf3 f6 3. Bc4 Ne7 1-0", day) for day in range(25))
REPERTOIRE = "1. e4 { <b>bold</b> } e5 (1... c5 2. c3) 2. Nf3 *"
PLANNING = 240_000


def sees_tally(user, back, new, known):
    expect(user.page.locator(".tally")).to_have_text(f"{back}to come back{new}new{known}known")


def test_a_plan_finds_their_mistake_and_is_practised_against_their_double(start, user):
    start(DAMIANO)
    page = user.page
    user.follow("Prepare")
    user.look("prepare")
    user.choose("Saved")
    page.get_by_label("Opponent's name").fill(NAME)
    page.get_by_label("Quick").check()
    user.press("Make a plan")
    expect(page.locator(".finding").first).to_contain_text("they would then play 2... f6", timeout=PLANNING)
    expect(page.locator(".plan")).to_contain_text("In 25 of 25 games they played 2... f6")
    expect(page.locator(".tree .theirs").first).to_have_text("1... e5")
    user.look("plan")
    first = page.locator(".finding").first
    first.get_by_role("button", name="Next move").click()
    expect(first.locator(".piece[data-square=f6]")).to_have_attribute("data-piece", "p")

    user.press("Practise it")
    expect(user.heading).to_have_text("Your move")
    user.drag("e2e4")
    expect(user.heading).to_contain_text(". Your move")
    user.look("practise")
    user.press("Play on")
    user.press("Start the game")
    expect(page.locator(".strip.top")).to_contain_text(NAME)
    expect(page.locator(".moves button")).to_have_count(2)


def test_an_opponent_is_fetched_by_name(start, user, sites):
    sites.accounts["Rook_Lifter"] = games_from(datetime(2025, 1, 1, tzinfo=UTC), 3)
    start()
    user.follow("Prepare")
    name = user.page.get_by_label("Opponent's name")
    name.fill("nobody")
    user.press("Make a plan")
    expect(user.page.locator("form [role=status]")).to_contain_text("nobody")
    name.fill("rook_lifter")
    user.page.get_by_role("radiogroup", name="Your colour").get_by_role("radio", name="Black").check()
    user.page.get_by_label("Quick").check()
    user.press("Make a plan")
    expect(user.page.locator(".plan")).to_contain_text("With only 3 games of theirs as White", timeout=PLANNING)


def test_a_repertoire_shows_its_gaps_and_what_is_missed_comes_back(start, user, tmp_path):
    start()
    page = user.page
    user.follow("Prepare")
    for name, text in [("broken.pgn", "1. e4 e5 (1... c5 2. Ke3) *"), ("open games.pgn", REPERTOIRE)]:
        (tmp_path / name).write_text(text)
    page.locator("input[type=file]").set_input_files(tmp_path / "broken.pgn")
    expect(page.locator(".fault")).to_contain_text("Ke3")
    page.locator("input[type=file]").set_input_files(tmp_path / "open games.pgn")
    sees_tally(user, 0, 3, 0)
    expect(page.locator(".gap", has_text="1. e4 e6")).to_have_count(1)

    def reply():
        user.type_move("e4")
        expect(user.heading).to_contain_text(". Your move")
        return "c3" if "c5" in user.heading.inner_text() else "Nf3"

    missed = reply()
    user.type_move("a3")
    expect(user.comment).to_contain_text("a3 is not in your repertoire")
    sees_tally(user, 1, 1, 1)
    user.press("Show move")
    user.look("repertoire")
    user.type_move(missed)
    expect(user.heading).to_have_text("End of the line")
    for _ in range(4):
        user.reload()
        assert reply() == missed
    assert "open games" in user.stored("repertoires")[0]
    user.follow("Prepare")
    user.press("Change")
    page.locator("dialog").get_by_label("Name").fill("King's pawn")
    page.locator("dialog").get_by_label("Your opponents' rating").fill("2200")
    user.look("change-repertoire")
    user.press("Save")
    expect(page.locator(".repertoires li")).to_contain_text("King's pawn2200")
    user.reload()
    expect(page.locator(".repertoires li")).to_have_text(["King's pawn2200ChangeRemove"])
    user.look("repertoires")
    user.press("Remove")
    page.locator("dialog").get_by_role("button", name="Remove").click()
    expect(page.locator(".repertoires li")).to_have_count(0)


def test_a_repertoire_that_faces_black_is_blacks(start, user):
    start()
    user.follow("Prepare")
    user.press("Paste")
    dialog = user.page.locator("dialog")
    dialog.get_by_label("PGN").fill("hello")
    dialog.get_by_role("button", name="Add").click()
    expect(dialog.locator(".fault")).to_have_text("There are no moves in it.")
    dialog.get_by_label("PGN").fill('[Orientation "black"]\n\n1. e4 c5 2. Nf3 d6 *')
    user.look("paste-repertoire")
    dialog.get_by_role("button", name="Add").click()
    expect(user.heading).to_have_text("1. e4. Your move")


def test_a_repertoire_from_the_users_games_mends_their_mistake(start, user):
    start(DAMIANO)
    user.follow("Prepare")
    user.page.get_by_role("radiogroup", name="Its colour").get_by_role("radio", name="Black").check()
    user.press("From my games")
    expect(user.heading).to_have_text("1. e4. Your move")
    user.type_move("e5")
    expect(user.heading).to_have_text("2. Nf3. Your move")
    user.type_move("f6")
    expect(user.comment).to_contain_text("f6 is not in your repertoire")


def test_an_exported_plan_needs_no_engine(user, tmp_path):
    (tmp_path / "rival.pgn").write_text(DAMIANO)
    command = [
        ENGINE,
        "prepare",
        tmp_path / "rival.pgn",
        "--positions=10",
        "--html",
        tmp_path / "plan.html",
    ]
    subprocess.run(command, check=True, capture_output=True)
    user.visit((tmp_path / "plan.html").as_uri())
    expect(user.page.locator(".title")).to_contain_text(NAME)
    user.page.locator(".finding .sequel button").first.click()
    expect(user.page.locator(".finding .piece[data-square=f6]").first).to_have_attribute("data-piece", "p")
    user.look("exported-plan")
    user.choose("Black")
    expect(user.page.locator(".plan")).to_contain_text("What to play as Black")
