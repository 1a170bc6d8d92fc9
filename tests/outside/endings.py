"""Plays random won endings of four men against the tables' best defence, with and without the `.rtbz` files.

Usage: endings.py ENGINE SYZYGY_FOLDER GAMES [NODES]
"""

import random
import shutil
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import chess
from chess.engine import Limit, SimpleEngine
from chess.syzygy import Tablebase, open_tablebase


def won_positions(tables: Tablebase) -> Iterator[chess.Board]:
    rng = random.Random(1)
    while True:
        board = chess.Board.empty()
        letters = ["K", "k", *rng.choices("QRBNPqrbnp", k=2)]
        board.set_piece_map(dict(zip(rng.sample(chess.SQUARES, 4), map(chess.Piece.from_symbol, letters), strict=True)))
        board.turn = rng.choice(chess.COLORS)
        if board.is_valid() and tables.probe_wdl(board) == 2:
            yield board


def best_defence(tables: Tablebase, board: chess.Board) -> chess.Move:
    def stubbornness(move: chess.Move) -> tuple[int, int]:
        board.push(move)
        result = (-tables.probe_wdl(board), board.halfmove_clock + abs(tables.probe_dtz(board)))
        board.pop()
        return result

    return max(board.legal_moves, key=stubbornness)


def converts(engine: SimpleEngine, tables: Tablebase, start: chess.Board, nodes: int) -> bool:
    board = start.copy()
    while not board.is_game_over() and not board.is_fifty_moves() and not board.is_repetition():
        is_ours = board.turn == start.turn
        move = engine.play(board, Limit(nodes=nodes), game=start.fen()).move if is_ours else best_defence(tables, board)
        assert move
        board.push(move)
    return board.is_checkmate() and board.turn != start.turn


def check_known_cases(engine: SimpleEngine, tables: Tablebase, has_distances: bool) -> None:
    mate = engine.analyse(chess.Board("8/6RQ/8/8/2K5/8/8/2k5 w - - 30 60"), Limit(depth=10))
    assert mate["score"].relative.mate() == 2, mate
    assert converts(engine, tables, chess.Board("3R4/k7/4K3/8/8/8/4n3/8 w - - 0 1"), 100_000)
    if has_distances:
        repeated = chess.Board("8/1q6/8/6k1/8/8/8/3R1K2 b - - 0 1")
        for san in ["Qf3+", "Ke1", "Qe3+", "Kf1", "Kf4", "Rd8", "Qh3+", "Kg1", "Qe3+", "Kf1"]:
            repeated.push_san(san)
        assert converts(engine, tables, repeated, 1000)
        late = chess.Board("8/6k1/8/6BK/2B5/8/8/8 w - - 88 1")
        claims_win = engine.analyse(late, Limit(depth=4))["score"].relative.score(mate_score=30_000) > 10_000
        assert not claims_win or converts(engine, tables, late, 1000)


def main(path: str, folder: str, games: str, nodes: str = "100000") -> int:
    failed = 0
    with open_tablebase(folder) as tables, tempfile.TemporaryDirectory() as results_only:
        for table in Path(folder).glob("*.rtbw"):
            shutil.copy(table, results_only)
        for has_distances in (True, False):
            with SimpleEngine.popen_uci(path) as engine:
                engine.configure({"SyzygyPath": folder if has_distances else results_only, "Hash": 4})
                check_known_cases(engine, tables, has_distances)
                # With distances, no search is needed.
                budget = 1000 if has_distances else int(nodes)
                starts = islice(won_positions(tables), int(games))
                lost = [start.fen() for start in starts if not converts(engine, tables, start, budget)]
            print(
                f"{'with' if has_distances else 'without'} .rtbz: {int(games) - len(lost)} passed, {len(lost)} failed"
            )
            print("".join(f"{fen}\n" for fen in lost), end="", flush=True)
            failed += len(lost)
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
