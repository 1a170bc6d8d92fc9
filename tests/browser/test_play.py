"""The Play screen."""

import re

from playwright.sync_api import expect

# Black has only pawn moves, and White mates with Qa8 or Qe8.
MATE_IN_ONE = "7k/1p4pp/8/8/4Q3/8/5PPP/6K1 w - - 0 30"


def begin(user, *choices, fen=None):
    user.go("play?new=1")
    for name in choices:
        user.choose(name)
    if fen:
        user.choose("A position")
        user.page.get_by_label("FEN or PGN").fill(fen)
        expect(user.page.locator(".preview .piece[data-square]")).not_to_have_count(32)
    user.press("Start the game")


def cut_waits_short(user):
    """On a clock the opponent thinks as a person does, which may take minutes. While `held` is pending it does not move."""
    user.page.evaluate("""() => { const own = setTimeout;
      window.setTimeout = (act, millis) => own(async () => (await window.held, act()), Math.min(millis, 500)); }""")


def sees_plies(user, count):
    expect(user.page.locator(".moves button")).to_have_count(count)


def test_a_first_game_has_hints_a_warning_takeback_a_draw_offer_and_resignation(start, user):
    start()
    user.follow("Play")
    expect(user.page.locator("output:visible")).to_have_text("1500")
    user.page.get_by_label("Warn me before a blunder").check()
    user.choose("An opening")
    user.page.get_by_role("searchbox", name="Opening").fill("sicilian defense")
    expect(user.page.locator(".preview")).to_contain_text("Sicilian Defense · White to move")
    user.look("setup")
    user.press("Start the game")
    expect(user.comment).to_contain_text("rated 1500 in Lichess blitz")

    user.press("Hint")
    expect(user.page.locator(".mark.named")).to_have_count(1)
    expect(user.arrow("better")).to_have_count(0)
    user.press("Hint")
    user.press("Hint")
    expect(user.arrow("better")).to_have_count(1)
    user.tap("f1", "a6")
    expect(user.comment).to_contain_text("Careful: Ba6")
    user.sees_piece("f1", "B")
    user.look("warning")
    user.press("Play it anyway")
    sees_plies(user, 4)
    user.press("Offer draw")
    expect(user.comment).to_contain_text("declines")
    user.press("Take back")
    sees_plies(user, 2)

    user.button("Resign").dblclick()
    expect(user.heading).to_have_text("Your move")
    user.page.wait_for_timeout(400)
    user.press("Yes, resign")
    expect(user.heading).to_have_text("You lost")


def test_a_premove_is_played_as_soon_as_it_may_be(start, user):
    start()
    begin(user, "5+3")
    cut_waits_short(user)
    user.page.evaluate("() => { window.held = new Promise((done) => (window.release = done)); }")
    user.drag("e2e4")
    expect(user.heading).to_have_text("Touchmove is thinking")
    user.drag("g1f3")
    expect(user.page.locator(".mark.premove")).to_have_count(2)
    user.look("premove")
    user.page.evaluate("release()")
    user.sees_piece("f3", "N")
    sees_plies(user, 4)
    expect(user.page.locator(".strip.bottom .clock.running")).to_have_text(re.compile(r"^[45]:\d\d$"))


def test_a_finished_game_is_one_click_from_its_review(start, user):
    start()
    begin(user, "Full strength", fen=MATE_IN_ONE)
    user.type_move("Qe4-e8#")
    expect(user.heading).to_have_text("You won")
    user.look("won")
    user.press("Review")
    expect(user.page.locator(".summary")).to_contain_text("100% accuracy")
    user.follow("Games")
    expect(user.page.locator(".rows li")).to_contain_text("WonYou")


def test_a_flag_falls(start, user):
    start()
    user.go("play")
    user.page.get_by_label("Minutes, and seconds").fill("soon")
    user.press("Start the game")
    expect(user.toast).to_contain_text("such as 5+3")
    user.page.get_by_label("Minutes, and seconds").fill("0.05+0")
    user.press("Start the game")
    user.type_move("d4")
    expect(user.comment).to_contain_text("White has lost on time")


def test_the_hand_moves_only_the_named_piece_and_the_brain_names_one(start, user):
    start()
    begin(user, "Be the hand")
    expect(user.heading).to_have_text(re.compile("Move the pawn on [de]2"))
    user.look("hand")
    user.type_move("Nf3")
    expect(user.toast).to_contain_text("The net has named another piece")
    user.tap("a2")
    expect(user.toast).to_contain_text("The net has named the pawn on")
    named = user.heading.inner_text()[-2:]
    user.tap(named, named[0] + "3")
    sees_plies(user, 2)

    begin(user, "Be the brain", fen=MATE_IN_ONE)
    user.press("Start anew")
    expect(user.heading).to_have_text("Your move: name a piece")
    user.tap("e4")
    expect(user.heading).to_have_text("You won")


def test_a_kill_and_a_second_tab_lose_nothing(start, user, new_tab):
    server = start()
    cut_waits_short(user)
    begin(user, "Black", "10+0")
    sees_plies(user, 1)
    user.type_move("e6")
    sees_plies(user, 3)
    server.kill()
    server = start()
    user.follow("Play")
    sees_plies(user, 3)
    user.sees_piece("e6", "p")

    other = new_tab()
    other.visit(server.address + "#play")
    cut_waits_short(other)
    other.type_move("Ne7")
    sees_plies(other, 5)
    user.page.bring_to_front()
    user.button("Hint").click()
    sees_plies(user, 5)
    [saved] = user.stored("games/played/")
    assert re.search(r"2\.\.\.\sNe7", saved)


def test_the_engine_gives_odds_with_either_colour(start, user):
    start()
    user.follow("Play")
    user.choose("Odds")
    expect(user.page.get_by_role("radio", name="Full strength")).to_be_checked()
    expect(user.page.locator(".preview .piece[data-piece=q]")).to_have_count(0)
    user.look("odds")
    user.press("Start the game")
    user.sees_piece("d1", "Q")
    expect(user.page.locator(".board .piece[data-piece=q]")).to_have_count(0)
    user.type_move("e4")
    expect(user.page.locator(".moves button")).to_have_count(2)
