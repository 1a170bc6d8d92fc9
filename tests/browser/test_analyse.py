"""The board, and the Analyse screen."""

import re

import pytest
from playwright.sync_api import expect

from driver import SITE


def test_the_board_follows_the_pointer_and_marks_what_matters(start, user):
    start()
    user.follow("Analyse")
    page, marks = user.page, user.page.locator(".board .mark")
    user.tap("g1")
    expect(marks.and_(page.locator(".target"))).to_have_count(2)
    user.tap("d4")
    expect(marks).to_have_count(0)

    page.mouse.move(*user.centre("e2"))
    page.mouse.down()
    x, y = user.centre("c5")
    page.mouse.move(x, y, steps=3)
    held = user.piece("e2").evaluate("(piece) => piece.getBoundingClientRect().toJSON()")
    assert held["left"] < x < held["right"] and held["top"] < y < held["bottom"]
    page.mouse.up()
    expect(user.heading).to_have_text("White to move")

    user.drag("e2e4")
    expect(user.heading).to_have_text("1. e4")
    expect(marks.and_(page.locator(".last"))).to_have_count(2)
    page.evaluate(
        "() => { const own = Element.prototype.animate; window.slides = 0;"
        "Element.prototype.animate = function (...all) { slides++; return own.apply(this, all); }; }"
    )
    user.tap("f7", "f6")
    expect(user.heading).to_contain_text("1... f6")
    assert page.evaluate("slides") == 1
    user.type_move("2.qh5+")
    expect(page.locator(".mark.check")).to_have_attribute("data-square", "e8")

    user.drag("g7g6", is_right_button=True)
    expect(user.arrow("drawn")).to_have_attribute("data-move", "g7g6")
    user.drag("g7g6", is_right_button=True)
    expect(user.arrow("drawn")).to_have_count(0)


def test_people_have_their_results_and_on_a_clock_their_times(start, user):
    start()
    user.follow("Analyse")
    for move in ["e4", "e5", "Nf3", "Qg5"]:
        user.type_move(move)
        expect(user.heading).to_contain_text(move)
    expect(user.page.get_by_role("img", name=re.compile("White wins [7-9][0-9]%"))).to_be_visible()
    times = user.page.locator(".likely .time")
    expect(times).to_have_count(0)
    user.page.get_by_label("Time left on each clock").select_option("180")
    expect(times.first).to_have_text(re.compile(r"[0-9.]+ s"))
    user.look("analyse-on-a-clock")


def test_a_pasted_position_castles_and_promotes(start, user):
    start()
    user.go("analyse")
    user.press("Paste")
    user.page.get_by_label("A FEN, or a game in PGN").fill("4k3/1P6/8/8/8/8/8/4K2R x")
    user.press("Open")
    expect(user.page.locator("dialog .fault")).to_contain_text("Bad FEN")
    user.page.get_by_label("A FEN, or a game in PGN").fill("4k3/1P6/8/8/8/8/8/4K2R w K - 0 40")
    user.press("Open")
    user.sees_piece("b7", "P")
    user.type_move("b8")
    expect(user.toast).to_contain_text("what the pawn becomes")
    user.drag("b7b8")
    user.look("promotion")
    user.press("Knight")
    expect(user.heading).to_contain_text("40. b8=N")
    user.press("Previous move")
    user.drag("e1h1")
    user.sees_piece("f1", "R")
    user.sees_piece("g1", "K")


def test_people_and_the_engine_stand_beside_the_board(start, user):
    start()
    user.go("analyse?moves=e2e4&rating=800")
    page, likeliest = user.page, user.page.locator(".likely .san").first
    expect(likeliest).to_have_text("e5")
    expect(page.locator(".people .touch")).to_contain_text("would touch the pawn on e7")
    expect(page.locator(".board .glow").first).to_have_attribute("data-square", "e7")
    expect(page.locator(".by-rating .chart")).to_have_attribute("aria-label", re.compile(r"c5 from \d+% to \d+%"))
    page.get_by_label("Rating", exact=True).fill("2600")
    expect(likeliest).to_have_text("c5")
    likeliest.click()
    expect(user.heading).to_have_text("1... c5")

    user.go("analyse?moves=e2e4+e7e5+f1c4+b8c6+d1h5+g8f6&rating=1000")
    expect(user.heading).to_have_text("3... Nf6?? Blunder")
    expect(user.comment).to_contain_text("Qxf7# is best")
    expect(user.arrow("engine")).to_have_attribute("data-move", "h5f7")
    expect(page.locator(".engine-line .score").first).to_have_text("#1")
    expect(page.locator(".likely .blunder").first).to_be_attached()
    expect(page.locator(".by-rating .name", has_text="★")).to_have_text("★Qxf7#")
    expect(page.locator(".difficulty")).to_have_text(re.compile(r"Difficulty \d{3,4}"))
    page.locator(".details").evaluate("(details) => details.scrollTo(0, 0)")
    user.look("analyse")
    page.locator(".engine-line").first.click()
    expect(user.comment).to_contain_text("White has won by checkmate")


def test_variations_work_by_keyboard_and_outlast_a_reload(start, user):
    start()
    user.go("analyse")
    keys, notation = user.page.keyboard, user.page.locator(".notation")
    keys.press("/")
    for text, heading in [("e2-e4", "1. e4"), ("1...d5", "1... d5"), ("e4xd5", "2. exd5"), ("Ng8f6", "2... Nf6")]:
        keys.type(f"{text}\n")
        expect(user.heading).to_have_text(heading)
    keys.press("ArrowLeft")
    expect(user.heading).to_have_text("2. exd5")
    keys.type("Qd9\n")
    expect(user.toast).to_contain_text('Unreadable move "Qd9"')
    keys.type("4845\n")
    expect(notation.locator(".variation")).to_have_text("2... Qxd5")
    expect(user.page.get_by_label("Type a move")).to_be_focused()

    user.reload()
    expect(user.heading).to_have_text("2... Qxd5")
    keys.press("ArrowUp")
    expect(user.heading).to_have_text("2... Nf6")
    keys.press("ArrowDown")
    user.press("Make main")
    expect(notation.locator(".variation")).to_have_text("2... Nf6")
    user.press("Delete")
    expect(notation).not_to_contain_text("Qxd5")
    user.follow("Games")
    user.follow("Analyse")
    expect(user.heading).to_have_text("2. exd5")


def test_moves_that_are_typed_at_once_are_played_in_turn(start, user):
    start()
    user.go("analyse")
    user.page.get_by_label("Type a move").evaluate("""(entry) => ["e4", "e6", "Nc3", "Nf6"].forEach((move) => {
      entry.value = move;
      entry.form.requestSubmit();
    })""")
    expect(user.page.locator(".notation")).to_have_text("1. e4e62. Nc3Nf6")


def test_back_undoes_a_deletion_and_a_pasted_game_keeps_its_names(start, user):
    start()
    user.go("analyse")
    user.press("Paste")
    user.page.get_by_role("textbox", name="A FEN, or").fill('[White "Ann"] [Black "Bo"] 1. e4 e5 2. Ke3')
    user.press("Open")
    expect(user.toast).to_contain_text("Line 1: illegal move")
    expect(user.page.locator(".strip.top")).to_contain_text("Ann – Bo")
    user.type_move("Nf3")
    expect(user.heading).to_have_text("2. Nf3")
    user.page.keyboard.press("Escape")
    user.page.keyboard.press("ArrowLeft")
    user.page.keyboard.press("Delete")
    expect(user.page.locator(".notation")).to_have_text("1. e4")
    user.page.go_back()
    expect(user.page.locator(".notation")).to_contain_text("2. Nf3")


@pytest.mark.skipif(bool(SITE), reason="the site has no server to lose")
def test_the_page_says_when_the_server_has_gone_and_goes_on_when_it_is_back(start, user, new_tab):
    server = start()
    user.go("analyse?moves=d2d4")
    server.kill()
    expect(user.page.locator(".banner")).to_contain_text("Touchmove has stopped")
    user.look("gone")
    start(port=server.port, tab=new_tab())
    user.page.bring_to_front()
    expect(user.page.locator(".banner")).to_be_empty()
    expect(user.heading).to_have_text("1. d4")
    assert "token" not in user.page.url


def test_the_popular_wrong_move_is_warned_of(start, user):
    start()
    user.go("analyse?moves=e2e4+e7e5+g1f3+b8c6+f1c4+c6d4&rating=1500")
    expect(user.comment).to_contain_text(re.compile(r"Beware of Nxe5, which \d+% would play: .* Qg5"))
    user.look("trap")
