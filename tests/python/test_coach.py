"""`hint`, `review` and models, and what all the calls share."""

import io
import json
import pickle
import signal
import threading
from pathlib import Path

import chess.pgn
import pytest

import touchmove

MATED = '[White "Ann"] [WhiteElo "1300"] 1. f3 e5 2. g4 Qh4# 0-1'


def test_a_hint_is_the_commands(command):
    hint = touchmove.hint({"moves": ["e4", "e5", "Nf3"]}, elo=1200, plan="develop", depth=8)
    assert hint.json == json.loads(
        command(*["hint", "e4", "e5", "Nf3", "--elo", "1200", "--plan", "develop", "--depth", "8", "--json"])
    )
    assert (hint.move, hint.cp) == (hint.line[0], hint.json["score"]["cp"]) and hint.san in str(hint)
    assert pickle.loads(pickle.dumps(hint)) == hint
    assert touchmove.hint({"moves": "f3 e5 g4"}).mate == 1
    for position, arguments in [({"moves": "f3 e5 g4 Qh4"}, {}), ({}, {"plan": "dance"}), ({}, {"seconds": -1})]:
        with pytest.raises(ValueError):
            touchmove.hint(position, **arguments)


def test_a_review_is_the_commands(command):
    [review] = touchmove.review(MATED)
    assert review.pgn == command("review", "-", text=MATED) and pickle.loads(pickle.dumps(review)) == review
    assert (review.white.blunders, review.moves[2].severity, review.moves[2].refutation) == (1, "blunder", ["d8h4"])
    assert touchmove.review(chess.pgn.read_game(io.StringIO("1. f3 e5 2. g4 Qh4#")))[0].white.blunders == 1
    with pytest.raises(ValueError):
        touchmove.review("hello")


def test_a_rating_is_the_commands(command):
    ratings = touchmove.rate(MATED, player="Ann")
    game, player = map(json.loads, command("rate", "-", "--player", "Ann", "--json", text=MATED).splitlines())
    assert ratings.games[0].white == touchmove.Estimate(**game["white"]) == touchmove.review(MATED)[0].white.played_at
    assert ratings.player.rating == player["rating"] and touchmove.rate(MATED).player is None


def test_a_row_with_a_clock_has_the_commands_times_and_outcome(command):
    row = {"moves": ["e4", "e5"], "elo": 1200, "opponent_elo": 1500, "time_control": "180+2", "clock": 41.5}
    forecast, line = touchmove.predict(row), json.loads(command("predict", "--positions", "-", text=json.dumps(row)))
    assert forecast.outcome == line["outcome"] == touchmove.hint(row, depth=1).outcome
    assert forecast.seconds == pytest.approx({move["uci"]: move["seconds"] for move in line["moves"]}, abs=0.001)
    assert touchmove.predict({"moves": ["e4"]}).seconds == {}


def test_a_profile_loads_forecasts_and_pickles(command):
    command("profile", "-", "--player=Ann", "--out=ann.safetensors", text=MATED)
    expected = json.loads(command("predict", "--positions=-", "--model=ann.safetensors", text="{}"))["moves"][0]
    model = pickle.loads(pickle.dumps(touchmove.Model("ann.safetensors")))
    assert (model.player, model.elo) == ("Ann", 1300)
    assert touchmove.predict({}, model=model).moves[expected["uci"]] == expected["probability"]
    Path("cut").write_bytes(Path("ann.safetensors").read_bytes()[:999])
    for error, call in [
        (ValueError, lambda: touchmove.Model("cut")),
        (FileNotFoundError, lambda: touchmove.Model("missing")),
        (TypeError, lambda: touchmove.predict({}, model="ann.safetensors")),
    ]:
        with pytest.raises(error):
            call()


@pytest.mark.parametrize(
    "hours_of_work",
    [
        lambda: touchmove.predict([{}] * 100_000, nodes=200_000),
        lambda: touchmove.hint({}, depth=99),
        lambda: touchmove.review(f"{MATED}\n\n" * 20_000),
    ],
)
def test_ctrl_c_stops_it(hours_of_work):
    # A shell starts its background jobs with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(1.5, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        hours_of_work()
    assert touchmove.predict({}).move
