"""`predict` and `predict_games`."""

import gzip
import io
import json
import multiprocessing
import os
import pickle
import threading
from pathlib import Path

import chess
import chess.variant
import numpy as np
import pandas as pd
import pytest

import touchmove

GAMES = '[White "Ann"] [WhiteElo "900"] [BlackElo "2100"] 1. e4 c5 2. Nf3 *\n\n[White "Bo"] 1. d4 *\n'


def played(moves, board=None):
    board = board or chess.Board()
    for move in moves.split():
        board.push_san(move)
    return board


def moves_in(output):
    return [[(move["uci"], move["probability"]) for move in json.loads(line)["moves"]] for line in output.splitlines()]


@pytest.mark.parametrize("nodes", [0, 9000])
def test_it_gives_the_commands_probabilities_in_order(command, repository, nodes):
    fens = (repository / "benches/positions.fen").read_text().splitlines()
    rows = [{"fen": fen, "elo": 800 + 50 * number, "pool": "chesscom-rapid"} for number, fen in enumerate(fens)]
    expected = command("predict", "--positions=-", f"--nodes={nodes}", text="\n".join(map(json.dumps, rows)))
    assert [list(each.moves.items()) for each in touchmove.predict(iter(rows), nodes=nodes)] == moves_in(expected)


def test_a_board_has_its_history_and_a_rows_own_rating_outranks_the_calls():
    board = played("e4 e5 Nf3")
    rows = [board, {"moves": "1.e4 e5 2. 7163 *"}, {"fen": played("e4"), "moves": ["e5", "Nf3"]}, board.fen()]
    whole, words, mixed, bare, own = touchmove.predict([*rows, {"fen": board, "elo": 2500, "id": (1, 2)}], elo=900)
    assert whole == words == mixed and whole.moves != bare.moves
    assert own.moves == touchmove.predict(board, elo=2500).moves != whole.moves and own.id == (1, 2)
    assert set(whole.moves) == {move.uci() for move in board.legal_moves}
    assert whole.pieces["b8"] == pytest.approx(whole.moves["b8c6"] + whole.moves["b8a6"])


def test_odd_boards_get_their_own_legal_moves():
    boards = [played("e4 -- d4"), played("e4 e5 Nf3 Nf6 Bc4 Bc5", chess.Board(chess960=True)), played("f3 e5 g4 Qh4")]
    forecasts = touchmove.predict(boards)
    assert [set(each.moves) for each in forecasts] == [{move.uci() for move in each.legal_moves} for each in boards]
    assert forecasts[2].ending == "Black has won by checkmate" and forecasts[2].move is None


def test_a_bad_row_gets_an_error_and_the_rest_are_not_lost():
    bad = {
        "bad FEN": "8/8 w",
        "illegal move": {"moves": ["e5"]},
        "a rating from": {"elo": 9},
        "is not a pool": {"pool": "pub"},
        "write it as": {"FEN": chess.STARTING_FEN},
        '"position" is not known': {"position": chess.STARTING_FEN},
        "is missing": {"fen": float("nan"), "elo": 1500},
        "not NoneType": None,
        "variant": chess.variant.AtomicBoard(),
        "": "\ud800",
    }
    first, *errors, last = touchmove.predict([{}, *bad.values(), {}])
    assert first == last and first.move and not first.error
    assert all(cause in each.error and not each.moves for cause, each in zip(bad, errors, strict=True))
    with pytest.raises(ValueError, match="bad FEN"):
        touchmove.predict("8/8 w")
    for arguments in ({"elo": 9}, {"nodes": -1}, {"threads": 0}):
        with pytest.raises(ValueError):
            touchmove.predict([], **arguments)
    with pytest.warns(UserWarning, match='"rating" is not known'):
        touchmove.predict([{"moves": [], "rating": float("inf")}])


def test_a_table_may_have_gaps_and_arrays():
    table = pd.DataFrame({"moves": [np.array(["e4"]), ["d4"]], "elo": pd.array([900, None], dtype="Int64")})
    assert touchmove.predict(table) == touchmove.predict([{"moves": ["e4"], "elo": np.float32(900)}, {"moves": ["d4"]}])


def test_a_tables_row_is_one_position_and_its_column_many():
    table = pd.DataFrame({"fen": [chess.STARTING_FEN] * 2, "moves": ["e4", "d4"], "elo": [900, 2000]})
    assert (
        touchmove.predict(table)
        == list(table.apply(touchmove.predict, axis=1))
        == touchmove.predict(table.itertuples())
    )
    assert len(touchmove.predict(table.fen)) == 2
    with pytest.warns(UserWarning, match="no row gives a position"):
        touchmove.predict(table.rename(columns=str.upper))


def test_games_come_as_text_bytes_or_paths(command):
    Path("games").mkdir()
    Path("games/a.pgn.gz").write_bytes(packed := gzip.compress(GAMES.encode()))
    forecasts = touchmove.predict_games(GAMES)
    assert forecasts == touchmove.predict_games(packed) == touchmove.predict_games(Path("games"))
    assert [list(each.moves.items()) for each in forecasts] == moves_in(command("predict", "games"))
    own = touchmove.predict_games(io.BytesIO(GAMES.encode()), player="ann", encoding="latin-1")
    assert [(each.game, each.ply, each.played) for each in own] == [(1, 0, "e2e4"), (1, 2, "g1f3")]
    with pytest.warns(UserWarning, match="illegal move"):
        touchmove.predict_games(GAMES + '\n[White "Cy"] 1. e5 *')
    with pytest.raises(FileNotFoundError):
        touchmove.predict_games(Path("missing.pgn"))
    with pytest.raises(ValueError, match="pathlib.Path"):
        touchmove.predict_games("games/a.pgn.gz")


def test_other_threads_run_meanwhile():
    """This thread could otherwise count only before the call, and after it."""
    counts, has_begun = 0, threading.Event()
    worker = threading.Thread(target=lambda: (has_begun.set(), touchmove.predict([{}] * 200, threads=1)))
    worker.start()
    has_begun.wait()
    while worker.is_alive():
        worker.join(0.001)
        counts += 1
    assert counts > 20


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
def test_it_works_after_a_fork_and_its_results_pickle():
    rows = [{"moves": ["e4"]}, {"moves": ["e5"]}]
    expected = touchmove.predict(rows), touchmove.predict_games(GAMES)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        calls = pool.apply_async(touchmove.predict, [rows]), pool.apply_async(touchmove.predict_games, [GAMES])
        assert tuple(call.get(120) for call in calls) == expected == pickle.loads(pickle.dumps(expected))
