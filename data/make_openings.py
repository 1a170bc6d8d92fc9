"""Makes the table of openings' names from Lichess's, whose columns are `eco`, `name` and `pgn`.

Usage: make_openings.py NAMES.tsv > src/review/openings.tsv

A row has the ECO code, the name, how many plies it shares with the row before, and its other moves in numeric notation.
"""

import csv
import os
import sys
from pathlib import Path

import chess


def numeric(move: chess.Move) -> str:
    squares = (move.from_square, move.to_square)
    digits = "".join(f"{chess.square_file(square) + 1}{chess.square_rank(square) + 1}" for square in squares)
    return digits + (str(chess.QUEEN + 1 - move.promotion) if move.promotion else "")


def moves_of(text: str) -> list[str]:
    board = chess.Board()
    return [numeric(board.push_san(word)) for word in text.split() if not word.endswith(".")]


def main(path: str) -> None:
    with Path(path).open(encoding="utf-8", newline="") as text:
        rows = sorted((moves_of(row["pgn"]), row["eco"], row["name"]) for row in csv.DictReader(text, delimiter="\t"))
    last: list[str] = []
    for moves, code, name in rows:
        shared = len(os.path.commonprefix([last, moves]))
        print(code, name, shared, " ".join(moves[shared:]), sep="\t")
        last = moves


if __name__ == "__main__":
    main(*sys.argv[1:])
