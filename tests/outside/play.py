"""Plays games through python-chess's UCI client, which rejects illegal moves and logs any oddity.

Usage: play.py ENGINE SYZYGY_FOLDER
"""

import logging
import sys
from logging.handlers import BufferingHandler

import chess
from chess.engine import INFO_ALL, Limit, SimpleEngine

MODES = ("guarded", "strict", "off")
# Ample, so that the node limit ends each search even on a loaded machine.
LIMIT = Limit(white_clock=600, black_clock=600, white_inc=1, black_inc=1, nodes=3000)


def play(path: str, board: chess.Board, white: dict[str, str], black: dict[str, str], ponder: bool) -> chess.Board:
    with SimpleEngine.popen_uci(path) as first, SimpleEngine.popen_uci(path) as second:
        first.configure(white)
        second.configure(black)
        while not board.is_game_over() and not board.is_repetition() and not board.is_fifty_moves():
            result = (first if board.turn else second).play(board, LIMIT, ponder=ponder, info=INFO_ALL)
            assert result.move and result.info["pv"][0] == result.move and "score" in result.info, board.fen()
            board.push(result.move)
    return board


def main(path: str, syzygy: str) -> int:
    complaints = BufferingHandler(capacity=1000)
    complaints.setLevel(logging.WARNING)
    logging.getLogger("chess.engine").addHandler(complaints)
    for number, mode in enumerate(MODES):
        tested = {"HintMode": mode, "SyzygyPath": syzygy, "UCI_ShowWDL": "true"}
        for board in (chess.Board(), chess.Board.from_chess960_pos(100 + 300 * number)):
            play(path, board, tested, {"Threads": "2"}, ponder=board.chess960)
            print(f"{mode}, {'Chess960' if board.chess960 else 'chess'}: {board.result(claim_draw=True)}")
        with SimpleEngine.popen_uci(path) as engine:
            engine.configure(tested)
            lines = engine.analyse(chess.Board("8/8/8/4k3/8/8/8/KR6 w - - 0 1"), Limit(depth=6), multipv=2)
            assert len(lines) == 2 and lines[0]["tbhits"] > 0 and lines[0]["wdl"].white().wins == 1000, lines
    tables = {"SyzygyPath": syzygy}
    assert play(path, chess.Board("8/8/8/4k3/8/8/8/KBN5 w - - 0 1"), tables, tables, ponder=False).is_checkmate()
    print("K+B+N mates with tablebases")
    for record in complaints.buffer:
        print(record.getMessage())
    return int(bool(complaints.buffer))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
