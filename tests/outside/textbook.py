"""Holds each win and draw that the coach claims in a textbook ending to the tablebases.

Usage: textbook.py ENGINE SYZYGY POSITIONS
"""

import json
import random
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import chess
import chess.syzygy

ENDINGS = ["KPk", "KPk", "KPkp", "KPkp", "KPPk", "KBPk", "KQk", "KRk", "KRRk", "KBBk", "KBNk"]
CLAIM = re.compile(r"^wins by the basic mate|and (wins|draws)\b")


def random_ending(rng: random.Random) -> chess.Board:
    while True:
        board, men = chess.Board(None), rng.choice(ENDINGS)
        squares = rng.sample(chess.SQUARES, len(men))
        if men == "KBPk":
            squares[2:] = [rng.randrange(1, 7) * 8 + 7, rng.choice([45, 46, 53, 54, 55, 61, 62, 63])]
        board.set_piece_map({square: chess.Piece.from_symbol(man) for square, man in zip(squares, men, strict=True)})
        board.turn = rng.choice(chess.COLORS)
        if len(set(squares)) == len(men) and board.is_valid() and not board.is_game_over():
            return board.mirror() if rng.random() < 0.5 else board


def claims(engine: str, board: chess.Board) -> tuple[chess.Move, list[str]]:
    hint = json.loads(subprocess.check_output([engine, "hint", "--fen", board.fen(), "--nodes", "30000", "--json"]))
    return chess.Move.from_uci(hint["move"]["uci"]), [reason for reason in hint["reasons"] if CLAIM.search(reason)]


def main(engine: str, syzygy: str, count: str) -> None:
    rng, checked, wrong = random.Random(1), Counter[str](), 0
    boards = [random_ending(rng) for _ in range(int(count))]
    with chess.syzygy.open_tablebase(syzygy) as tables, ThreadPoolExecutor(2) as pool:
        for board, (move, reasons) in zip(boards, pool.map(lambda board: claims(engine, board), boards), strict=True):
            fen = board.fen()
            board.push(move)
            for reason in reasons:
                checked[" ".join(reason.split()[:3])] += 1
                if -tables.probe_wdl(board) != (0 if "draws" in reason else 2):
                    wrong += 1
                    print(f"{fen}: {move} {reason}")
    print(f"{checked.total()} claims, {wrong} wrong: {dict(checked)}")
    sys.exit(wrong > 0 or not checked)


if __name__ == "__main__":
    main(*sys.argv[1:])
