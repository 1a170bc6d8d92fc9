"""The Games screen, and downloads from the stand-ins."""

import bz2
import gzip
import lzma
import zipfile
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from games import CAREER, NAME
from sites import LAST_YEAR, SiteGame, games_from


def fetch(user, site, name):
    user.show_sources()
    user.choose(site)
    user.page.get_by_label("User name").fill(name)
    user.button("Fetch").click()


def sees_games(user, count):
    expect(user.page.locator(".score-line strong")).to_have_text(f"{count} game{'s' * (count != 1)}")


def source(user, name=""):
    return user.page.locator(".sources li", has_text=name).last


def test_files_and_text_are_added_listed_and_filtered(start, user):
    start()
    page = user.page
    expect(page.locator(".list")).to_contain_text("Bring your games")
    user.look("welcome")
    drop = """(text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "club.pgn"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    page.evaluate(drop, CAREER + '[White "Nobody"]\n\n1. e5 *\n')
    expect(page.locator(".report")).to_contain_text("31 games added")
    expect(page.locator(".report summary")).to_have_text("1 game skipped or flawed")
    expect(page.get_by_role("checkbox", name=NAME)).to_be_checked()
    user.press("Paste PGN")
    page.get_by_role("textbox", name="PGN").fill("1. d4 d5 2. c4 1/2-1/2")
    user.press("Add")
    sees_games(user, 32)

    for label, value, count in [("Colour", "As Black", 16), ("Speed", "Rapid", 1), ("Result", "Won", 0)]:
        page.get_by_label(label, exact=True).select_option(label=value)
        sees_games(user, count)
    user.follow("Show all games")
    user.look("games")
    page.get_by_label("Opening").select_option("Bishop's Opening")
    user.reload()
    sees_games(user, 1)
    page.locator(".rows a").click()
    expect(user.heading).to_contain_text(NAME)


def test_a_file_in_another_script_is_read_only_once_that_is_settled(start, user, tmp_path):
    start()
    file = tmp_path / "tal.pgn"
    file.write_bytes('[White "Таль, Михаил"]\n[Black "Ботвинник, Михаил"]\n\n1. e4 e6 1-0\n'.encode("windows-1251"))
    user.page.locator(".adding input[type=file]").set_input_files(file)
    user.press("Read it as windows-1251")
    expect(user.page.locator(".rows li")).to_contain_text("Таль, Михаил")
    user.press("Remove tal")
    user.page.locator("dialog").get_by_role("button", name="Remove").click()
    expect(user.page.locator(".list")).to_contain_text("Bring your games")


def test_the_list_is_as_it_was_left_and_all_data_goes_out_and_comes_back(start, user, tmp_path):
    start(CAREER)
    page, backup = user.page, tmp_path / "mine.zip"
    last = page.locator(".rows a").last
    last.click()
    user.wait_for_screen()
    page.go_back()
    expect(last).to_be_in_viewport()

    backup.write_bytes(user.export_all())
    user.press("Remove club")
    page.locator("dialog").get_by_role("button", name="Remove").click()
    expect(page.locator(".list")).to_contain_text("Bring your games")
    page.locator(".backup input").set_input_files(backup)
    expect(user.toast).to_contain_text("Added 31 games")
    sees_games(user, 31)


def test_every_kind_of_archive_is_read(start, user, tmp_path):
    start()
    files = [tmp_path / f"{kind}.pgn.{kind}" for kind in ("gz", "bz2", "xz", "zip", "zst")]
    for file, pack, move in zip(files, (gzip.compress, bz2.compress, lzma.compress), "abc", strict=False):
        file.write_bytes(pack(f"1. {move}4 *".encode()))
    with zipfile.ZipFile(files[3], "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("club.pgn", "1. d4 *")
    # One frame, of one raw block.
    files[4].write_bytes(bytes.fromhex("28b52ffd2007390000") + b"1. e4 *")
    user.page.locator(".adding input[type=file]").set_input_files(files)
    sees_games(user, 5)


def test_a_lichess_download_stops_goes_on_and_later_fetches_only_what_is_new(start, user, sites):
    games = games_from(LAST_YEAR, 300)
    games[290].is_ongoing, games[5].variant = True, "atomic"
    sites.accounts["Ann_B"], sites.stalls_after = games, 260
    server = start()
    fetch(user, "Lichess", "ann_b")
    sees_games(user, 250)
    expect(source(user).locator("progress")).to_be_visible()
    user.look("download")
    user.press("Stop")
    sees_games(user, 259)

    # Another run goes on from the files alone.
    server.kill()
    sites.stalls_after, sites.sent = None, 0
    start()
    fetch(user, "Lichess", "https://lichess.org/@/Ann_B")
    expect(source(user)).to_contain_text("Up to date: 39 new games")
    assert sites.sent == 10 + 40

    games[290].is_ongoing = False
    games.append(SiteGame(LAST_YEAR + timedelta(days=310)))
    user.press("Update")
    expect(source(user)).to_contain_text("Up to date: 2 new games")
    sites.sent = 0
    user.press("Update")
    expect(source(user)).to_contain_text("Up to date: 0 new games")
    assert sites.sent == 1
    sees_games(user, 300)
    assert "%clk" in user.stored("games/lichess-ann_b/")[0]


def test_two_accounts_are_one_person_and_only_open_months_are_fetched_again(start, user, sites):
    sites.accounts["Ann"] = games_from(LAST_YEAR, 2)
    sites.accounts["AnnPlays"] = [*games_from(LAST_YEAR, 3, days_apart=31), SiteGame(datetime.now(UTC))]
    sites.accounts["AnnPlays"].append(SiteGame(LAST_YEAR + timedelta(days=1), "bughouse"))
    start()
    fetch(user, "Lichess", "Ann")
    sees_games(user, 2)
    sites.faults = [500]
    fetch(user, "Chess.com", "AnnPlays")
    expect(source(user)).to_contain_text("Try again in a few minutes")
    user.press("Retry")
    expect(source(user)).to_contain_text("Up to date: 4 new games")
    expect(user.page.locator(".rows .result.won")).to_have_count(6)
    sites.asked.clear()
    source(user).get_by_role("button", name="Update").click()
    expect(source(user)).to_contain_text("Up to date: 0 new games")
    assert [path.partition("/games/")[2] for path in sites.asked] == ["archives", f"{datetime.now(UTC):%Y/%m}"]


def test_each_failure_says_what_to_do(start, user, sites):
    sites.accounts = {"gone": None, "ann": games_from(LAST_YEAR, 6)}
    start()
    for site, name, fault, message in [
        ("Lichess", "nobody", None, "Lichess has no player called “nobody”. Check the spelling"),
        ("Chess.com", "nobody", None, "Chess.com has no player called “nobody”"),
        ("Chess.com", "ann", 403, "download your games on the site and drop the file here"),
        ("Lichess", "gone", None, "That Lichess account is closed"),
        ("Chess.com", "gone", None, "That Chess.com account is closed"),
        ("Chess.com", "ann", "challenge", "Chess.com has turned this browser away"),
        ("Chess.com", "ann", 410, "This account has no games"),
        ("Lichess", "ann", 404, "Export them on the site"),
        ("Lichess", "ann", "broken", "The connection to Lichess failed"),
    ]:
        sites.faults = [fault] if fault else []
        fetch(user, site, name)
        user.page.wait_for_timeout(300)
        expect(source(user, f"{name} on {site}")).to_contain_text(message)
        expect(user.button("Stop")).to_have_count(0)
        assert not sites.faults
    # What came before the connection broke is kept.
    sees_games(user, 3)
    user.look("failures")
    fetch(user, "Lichess", "two words")
    expect(user.toast).to_contain_text("Type a user name")


def test_a_site_that_is_busy_is_left_alone_for_as_long_as_it_asks(start, user, sites):
    sites.accounts["ann"], sites.faults = games_from(LAST_YEAR, 2), [429, 503]
    start()
    # A second passes in a fiftieth of the time, and is counted.
    user.page.evaluate("""() => { const own = setTimeout; window.seconds = 0;
      window.setTimeout = (act, millis) => (millis === 1000 ? own(act, 20, seconds++) : own(act, millis)); }""")
    fetch(user, "Lichess", "ann")
    expect(source(user)).to_contain_text("Lichess asks us to wait")
    expect(source(user)).to_contain_text("Up to date: 2 new games")
    assert user.page.evaluate("seconds") == 60 + 20 and len(sites.asked) == 4
