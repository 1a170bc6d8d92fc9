"""The Review screen, in the app and as an exported page."""

import io
import subprocess

import chess.pgn
from playwright.sync_api import expect

from driver import ENGINE
from games import MATED, NAME, game

SECOND = '[White "Second"]\n[FEN "4k3/8/8/8/8/8/8/R3K3 b Q - 0 30"]\n\n30... Ke7 31. O-O-O *\n'


def go_over_the_game(user, name):
    """All that is the same with an engine and without."""
    page = user.page
    expect(page.locator(".summary")).to_contain_text("% accuracy")
    expect(page.locator(".strip.bottom")).to_contain_text(NAME)
    page.keyboard.press("ArrowRight")
    expect(user.comment).to_contain_text("<b>bold</b>")
    page.locator(".graph").click(position={"x": 2, "y": 20})
    expect(user.heading).to_contain_text(", 1-0")

    user.press("Next mistake")
    expect(user.heading).to_have_text("3... Nf6??")
    expect(user.comment).to_contain_text("allows Qxf7#")
    user.sees_piece("g8", "n")
    expect(user.arrow("blunder")).to_have_attribute("data-move", "g8f6")
    expect(user.arrow("better")).to_have_count(0)
    expect(user.comment).not_to_contain_text("Better was")
    user.look(f"{name}-question")
    user.type_move("3...Ng8-f6")
    expect(user.heading).to_have_text("Your try: 3... Nf6??")
    user.sees_piece("f7", "Q")
    user.press("Try again")
    user.drag("g7g6")
    expect(user.heading).to_have_text("Well found: 3... g6")
    page.keyboard.press("Escape")
    expect(user.arrow("better")).to_have_count(1)
    expect(user.comment).to_contain_text("Better was")
    user.look(f"{name}-answer")
    user.press("Better line")
    user.press("Next move")
    expect(user.comment.locator("[aria-current=true]")).to_contain_text("4. ")
    user.press("Back to game")
    user.press("Next move")
    user.sees_piece("f6", "n")
    user.reload()
    user.sees_piece("f6", "n")
    user.press("Show answer")
    expect(user.arrow("better")).to_have_count(1)


def test_any_move_is_judged_in_the_app(start, user):
    start(game("Black", MATED) + game("White", "1. e4 *", 1, Date="2020.01.01"))
    user.follow("Review")
    go_over_the_game(user, "review")
    user.tap("a7", "a6")
    expect(user.comment).to_contain_text("a6 allows Qxf7#")
    user.sees_piece("f7", "Q")

    user.page.keyboard.press("Home")
    user.type_move("e4")
    expect(user.heading).to_have_text("1. e4")
    user.type_move("b5")
    expect(user.heading).to_contain_text("Your try: 1... b5?")
    user.sees_piece("b5", "B")
    user.page.locator(".tools").get_by_role("link", name="Analyse").click()
    expect(user.page.locator(".notation .variation")).to_have_text("1... b52. Bxb5")


def test_the_opponents_blunder_does_not_give_away_the_answer_to_it(start, user):
    start(game("Black", "1. f3 e5 2. g4 Nc6 1-0") + game("White", "1. e4 *", 1, Date="2020.01.01"))
    user.follow("Review")
    expect(user.page.locator(".summary")).to_contain_text("% accuracy")
    user.press("Next mistake")
    user.press("Previous move")
    expect(user.heading).to_have_text("2. g4??")
    expect(user.comment).not_to_contain_text("Qh4")


def test_an_exported_page_judges_only_what_was_searched(user, tmp_path):
    html = tmp_path / "review.html"
    command = [ENGINE, "review", "-", "--depth=8", "--html", html]
    games = game("Black", MATED) + SECOND.replace("[FEN", f'[Black "{NAME}"]\n[FEN')
    read_back = chess.pgn.read_game(io.StringIO(subprocess.check_output(command, input=games, text=True)))
    nodes = list(read_back.mainline())
    assert not read_back.errors and read_back.headers["Black"] == NAME and all(node.eval() for node in nodes[:6])
    assert chess.pgn.NAG_BLUNDER in nodes[5].nags and len(nodes[4].variations) == 2

    asked = []
    user.page.on("request", lambda request: asked.append(request.url.partition("#")[0]))
    user.visit(html.as_uri())
    go_over_the_game(user, "exported")
    user.tap("a7", "a6")
    expect(user.toast).to_contain_text("a6 was not searched for this page")
    user.sees_piece("a7", "p")
    user.page.get_by_label("Game", exact=True).select_option(index=1)
    expect(user.heading).to_contain_text("Second")
    user.page.keyboard.press("End")
    expect(user.heading).to_contain_text("31. O-O-O")
    assert {address for address in asked if not address.startswith("data:")} <= {html.as_uri()}
